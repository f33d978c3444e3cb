"""Solves a whole game on every core, and gives the strategy as a decision tree.

Successive halving finds ever better trees, and then the proof tries every guess against the best.
If the time runs short, the rest of it goes to raising the lower bound in steps.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from math import inf, log2
from typing import NamedTuple

import numpy as np

from facedown.games.hitblow.rules import Codes
from facedown.games.hitblow.solver.halving import Node, race, tree_of
from facedown.games.hitblow.solver.proof import Proof
from facedown.games.hitblow.solver.searcher import OutOfTime, Searcher
from facedown.games.hitblow.solver.table import Table
from facedown.games.hitblow.solver.workspace import IMPOSSIBLE
from facedown.games.hitblow.tree import Tree
from facedown.kit.expert import ThreadPool

MOST_CODES = 60_480  # Six of nine without repeats. The table has a byte for each pair: 3.7 GB.
_MOST_EFFORT = 8
_SHARE_FOR_BOUND = 0.25  # Of the time.
_BOUND_STEPS = 64  # From the first bound to the best total.


class Outcome(NamedTuple):
    tree: Tree | None
    total: int  # The tree's, or IMPOSSIBLE.
    least: int  # No strategy has a lower total.


class Status(NamedTuple):
    proving: bool
    total: int
    done: float  # The share of the time, or else of this phase.


def solve(
    codes: Codes,
    tries: int,
    report: Callable[[Status], None] = lambda status: None,
    seconds: float = inf,
    goal: int = 0,
) -> Outcome:
    """The best strategy within the tries. It stops early at a total of `goal`, or on time."""
    start = time.monotonic()

    def show(proving: bool, done: float) -> None:
        if 0 < seconds < inf:
            done = min((time.monotonic() - start) / seconds, 1)
        report(Status(proving, min(root.total_with(o, searcher.count) for o in openings), done))

    with ThreadPool("solver") as pool:
        searcher, root = Searcher(codes, tries, pool), Node()
        openings = _openings(searcher.table)
        proof = Proof(searcher, root, openings)
        effort, most_effort = 0, _worthwhile_effort(searcher.count)
        searcher.on_poll = lambda: show(False, effort / (most_effort + 1))
        race(searcher, root, searcher.secrets, (), openings[:1], effort)  # So that there is a tree.

        searcher.deadline = start + seconds * (1 - _SHARE_FOR_BOUND)
        with suppress(OutOfTime):
            while effort <= most_effort and root.total > goal:
                race(searcher, root, searcher.secrets, (), openings, effort)
                effort += 1
            shortfall = max(proof.shortfall(), 1)
            searcher.on_poll = lambda: show(True, max(1 - proof.shortfall() / shortfall, 0))
            proof.raise_to(root.total, unless=goal)

        searcher.deadline = start + seconds
        searcher.on_poll = lambda: show(True, 1)
        step = max((root.total - proof.least()) // _BOUND_STEPS, 1)
        with suppress(OutOfTime):
            while max(proof.least(), goal) < root.total:
                proof.raise_to(proof.least() + step)

        if root.total == IMPOSSIBLE:
            return Outcome(None, IMPOSSIBLE, proof.least())
        return Outcome(*tree_of(searcher, root, searcher.secrets, ()), proof.least())


def _openings(table: Table) -> list[int]:
    """One first guess for each pattern of repeats, with the most even split first."""
    guesses = table.guesses
    repeats = np.sort((guesses[:, :, None] == guesses[:, None]).sum(axis=2))
    patterns = repeats @ 10 ** np.arange(guesses.shape[1])
    firsts: list[int] = np.unique(patterns, return_index=True)[1].tolist()
    return sorted(firsts, key=lambda first: (np.bincount(table.answers[first]) ** 2).sum())


def _worthwhile_effort(count: int) -> int:
    """A better tree shortens the proof, which in a small game is short anyway."""
    return min(max(int(2 * log2(count / 1000)), 0), _MOST_EFFORT)
