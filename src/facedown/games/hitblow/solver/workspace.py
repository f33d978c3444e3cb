"""All the arrays that one thread searches with, allocated once."""

from typing import NamedTuple

import numpy as np

from facedown.games.hitblow.solver.bounds import Scores, Scratch
from facedown.games.hitblow.solver.symmetry import all_renamings
from facedown.games.hitblow.solver.table import FOUND, GROUP, Bytes, Numbers, Table, answer_list

DEEPEST = 32  # Guesses in a row. No game here needs half as many.
ANSWERS = 32  # Room for the 27 answers to a code of length 6.
EVERY_GUESS = 1 << 20  # As a width.
NO_LIMIT = 1 << 20  # As a number of tries.
IMPOSSIBLE = 1 << 24  # As a total.

WIDTH, WORK_LEFT, VISITS = range(3)  # Indices into `counters`.
START, SIZE, KEY, TOTAL, GUESS, ORDER = range(6)  # The rows of `parts` at each depth.

SIXTEENTHS = 16  # Likely totals are whole numbers of these.
_SEEN_SLOTS = 1 << 14


class Workspace(NamedTuple):
    """One thread's search state. It holds every array, so the kernels allocate nothing."""

    table: Table
    transpositions: Numbers
    stop: Numbers  # One item, which another thread may set.
    counters: Numbers
    keys: Numbers  # The Zobrist key of each secret.
    likely: Scores  # [answer, size]: roughly the total of such a part, in sixteenths.
    scratch: Scratch
    seen: Numbers  # Signatures of the splits that are on the shortlist being made.
    # The rest have a row for each depth.
    secrets: Numbers
    parts: Numbers
    merits: Scores
    shortlist: Numbers
    renamings: Bytes
    renaming_count: Numbers


def new_workspace(table: Table, transpositions: Numbers, stop: Numbers) -> Workspace:
    secrets, (guesses, length) = len(table.answers) - 1, table.guesses.shape
    return Workspace(
        table,
        transpositions,
        stop,
        counters=np.array([EVERY_GUESS, np.iinfo(np.int64).max, 0], np.int64),
        keys=np.random.default_rng(0).integers(-(2**63), 2**63, secrets, np.int64),
        likely=_likely_totals(secrets, length),
        scratch=Scratch(
            tallies=np.empty((GROUP, guesses), np.uint8),
            sizes=np.empty((GROUP, guesses), np.uint16),
            estimates=np.empty(guesses, np.int32),
        ),
        seen=np.zeros(_SEEN_SLOTS, np.int64),
        secrets=np.empty((DEEPEST, secrets), np.int64),
        parts=np.empty((DEEPEST, ORDER + 1, ANSWERS), np.int64),
        merits=np.empty((DEEPEST, guesses), np.int32),
        shortlist=np.empty((DEEPEST, guesses), np.int64),
        renamings=np.tile(all_renamings(length), (DEEPEST + 1, 1, 1)),
        renaming_count=np.zeros(DEEPEST + 1, np.int64),
    )


def _likely_totals(secrets: int, length: int) -> Scores:
    """A fit to solved sets. It only orders guesses, so no proof rests on it."""
    sizes, answers = np.arange(secrets + 1), answer_list(length)
    # Secrets that share nearly all their symbols with a guess are alike, and harder to tell apart.
    missing = length - np.sum(answers, axis=1, keepdims=True)
    hardness = np.select([missing == 0, missing == 1], [2, 1.3], 1)
    doublings = np.log2(1 + hardness * np.maximum(sizes - 2, 0) / (0.47 * len(answers)))
    totals = np.maximum(2 * sizes - 1, 0) + sizes * 1.2 * doublings / np.log2(len(answers))
    totals[FOUND] = 0
    likely: Scores = np.rint(SIXTEENTHS * totals).astype(np.int32)
    return likely
