"""All the arrays that one thread searches with, allocated once."""

from typing import NamedTuple

import numpy as np

from facedown.games.hitblow.solver.bounds import Merits, Scratch
from facedown.games.hitblow.solver.symmetry import all_renamings
from facedown.games.hitblow.solver.table import Bytes, Numbers, Table

DEEPEST = 32  # Guesses in a row. No game here needs half as many.
ANSWERS = 32  # Room for the 27 answers to a code of length 6.
EVERY_GUESS = 1 << 20  # As a width.
NO_LIMIT = 1 << 20  # As a number of tries.
IMPOSSIBLE = 1 << 24  # As a total.

WIDTH, WORK_LEFT, VISITS = range(3)  # Indices into `counters`.
START, SIZE, KEY, TOTAL, GUESS, ORDER = range(6)  # The rows of `parts` at each depth.

_SEEN_SLOTS = 1 << 14


class Workspace(NamedTuple):
    """One thread's search state. It holds every array, so the kernels allocate nothing."""

    table: Table
    transpositions: Numbers
    stop: Numbers  # One item, which another thread may set.
    counters: Numbers
    keys: Numbers  # The Zobrist key of each secret.
    likely: Numbers  # By a set's size: roughly its total, in sixteenths.
    scratch: Scratch
    seen: Numbers  # Signatures of the splits that are on the shortlist being made.
    # The rest have a row for each depth.
    secrets: Numbers
    parts: Numbers
    merits: Merits
    shortlist: Numbers
    renamings: Bytes
    renaming_count: Numbers


def new_workspace(table: Table, transpositions: Numbers, stop: Numbers) -> Workspace:
    secrets, (guesses, length) = len(table.answers) - 1, table.guesses.shape
    sizes = np.arange(secrets + 1)
    # A fit to solved sets of four places. It only orders guesses, so no proof rests on it.
    mean = np.where(sizes > 1, 1.2 + 0.3 * np.log2(np.maximum(sizes, 1)), 1)
    return Workspace(
        table,
        transpositions,
        stop,
        counters=np.array([EVERY_GUESS, np.iinfo(np.int64).max, 0], np.int64),
        keys=np.random.default_rng(0).integers(-(2**63), 2**63, secrets, np.int64),
        likely=np.rint(16 * sizes * mean).astype(np.int64),
        scratch=Scratch(*(np.empty(guesses, kind) for kind in (np.uint8, np.uint8, np.int16))),  # type: ignore[arg-type]
        seen=np.zeros(_SEEN_SLOTS, np.int64),
        secrets=np.empty((DEEPEST, secrets), np.int64),
        parts=np.empty((DEEPEST, ORDER + 1, ANSWERS), np.int64),
        merits=np.empty((DEEPEST, guesses), np.int16),
        shortlist=np.empty((DEEPEST, guesses), np.int64),
        renamings=np.tile(all_renamings(length), (DEEPEST + 1, 1, 1)),
        renaming_count=np.zeros(DEEPEST + 1, np.int64),
    )
