"""Finds ever better trees by successive halving, for sets too large to try every guess.

Many guesses are compared by a quick search of their parts. The best of them are compared by a
slower one, and so on, until one guess gets the full *effort*. The parts are searched in the same
way, down to small sets, where the effort sets the width of the branch and bound.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from math import sqrt

import numpy as np

from facedown.games.hitblow.solver.searcher import Path, Searcher
from facedown.games.hitblow.solver.table import Numbers, split
from facedown.games.hitblow.solver.transposition_table import UNSOLVED
from facedown.games.hitblow.solver.workspace import IMPOSSIBLE
from facedown.games.hitblow.tree import Tree

_GROWTH = 3  # Each level of effort compares this many times as many guesses.
_FIRST_WIDTH = 2
_SMALL = 8  # A set is small if it has at most so many secrets for each kind of answer.
# A guess is dropped if it is too far behind the best. An estimate's error grows as the set's size,
# and a search's as the root of that.
_ESTIMATE_MARGIN = 0.01  # For each level of effort.
_SEARCH_MARGIN = 0.75
_LISTED = 8  # The shortlist is this many times too long, as many of its guesses are alike.
_PARALLEL_DEPTH = 2  # The sets after so many guesses are shared among the threads.


@dataclass(slots=True)
class Node:
    """The best way found for a set, and what is known of the guesses that were compared for it."""

    total: int = IMPOSSIBLE
    guess: int = UNSOLVED
    width: int = 0  # Of the branch and bound that found the way, or 0 if it goes through `parts`.
    effort: int = -1  # The most that was spent in full.
    parts: dict[int, dict[int, "Node"]] = field(default_factory=dict)  # By guess and answer.
    totals: dict[tuple[int, int], int] = field(default_factory=dict)  # By guess and effort.

    def part(self, guess: int, answer: int) -> "Node":
        return self.parts.setdefault(guess, defaultdict(Node))[answer]

    def total_with(self, guess: int, size: int) -> int:
        return min(size + sum(part.total for part in self.parts[guess].values()), IMPOSSIBLE)

    def consider(self, guess: int, size: int) -> None:
        self.keep(self.total_with(guess, size), guess, width=0)

    def keep(self, total: int, guess: int, width: int) -> None:
        if guess != UNSOLVED and total < self.total:
            self.total, self.guess, self.width = total, guess, width


def race(
    searcher: Searcher, node: Node, secrets: Numbers, path: Path, guesses: list[int], effort: int
) -> None:
    """Improve the node by comparing these guesses, ever fewer of them with ever more effort."""
    for level in range(effort + 1):
        fresh = [guess for guess in guesses if (guess, level) not in node.totals]
        _evaluate(searcher, node, secrets, path, fresh, level)
        ranked = sorted((node.totals[guess, level], guess) for guess in guesses)
        cutoff = ranked[0][0] + _SEARCH_MARGIN * sqrt(len(secrets))
        kept = ranked[: _GROWTH ** max(effort - level - 1, 0)]
        guesses = [guess for total, guess in kept if total <= cutoff]


def tree_of(searcher: Searcher, node: Node, secrets: Numbers, path: Path) -> tuple[Tree, int]:
    """The node's best way as a tree, and its total."""
    if node.width:
        return searcher.tree(secrets, path, node.total, node.width, node.guess)
    guess, after, total = node.guess, {}, len(secrets)
    for answer, inner in split(searcher.table, secrets, guess).items():
        after[answer], more = tree_of(searcher, node.part(guess, answer), inner, (*path, guess))
        total += more
    return searcher.join(guess, after), total


def _evaluate(
    searcher: Searcher, node: Node, secrets: Numbers, path: Path, guesses: list[int], effort: int
) -> None:
    """Note each guess's total when its parts are searched with this effort."""
    jobs = [
        (node.part(guess, answer), inner, (*path, guess))
        for guess in guesses
        for answer, inner in split(searcher.table, secrets, guess).items()
    ]
    try:
        if len(path) + 1 == _PARALLEL_DEPTH:
            jobs.sort(key=lambda job: -len(job[1]))  # So that no thread ends with a long one.
            searcher.in_parallel(lambda job: _improve(searcher, *job, effort), jobs)
        else:
            for job in jobs:
                _improve(searcher, *job, effort)
    finally:  # What was gained before the time ran out counts too.
        for guess in guesses:
            node.consider(guess, len(secrets))
    for guess in guesses:
        node.totals[guess, effort] = node.total_with(guess, len(secrets))


def _improve(searcher: Searcher, node: Node, secrets: Numbers, path: Path, effort: int) -> None:
    if node.effort >= effort:
        return
    if len(secrets) <= _SMALL * searcher.table.kinds:
        width = _FIRST_WIDTH * _GROWTH**effort
        node.keep(*searcher.search(secrets, path, node.total, width), width)
    else:
        race(searcher, node, secrets, path, _promising(searcher, secrets, path, effort), effort)
        if len(path) >= _PARALLEL_DEPTH:  # There are too many sets this deep to keep them all.
            node.parts = {g: parts for g, parts in node.parts.items() if g == node.guess}
    node.effort = effort


def _promising(searcher: Searcher, secrets: Numbers, path: Path, effort: int) -> list[int]:
    """The guesses with the best estimates. Those whose parts have equal sizes count as one."""
    most = _GROWTH**effort
    estimates = searcher.shortlist(secrets, path, IMPOSSIBLE, _LISTED * most)
    cutoff = min(estimates.values()) + _ESTIMATE_MARGIN * (effort + 1) * len(secrets)
    by_sizes: dict[bytes, int] = {}
    for guess, estimate in estimates.items():
        if estimate > cutoff or len(by_sizes) == most:
            break
        by_sizes.setdefault(np.bincount(searcher.table.answers[secrets, guess]).tobytes(), guess)
    return list(by_sizes.values())
