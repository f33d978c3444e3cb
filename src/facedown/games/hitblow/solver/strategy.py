"""Solves a whole game on every core, and gives the strategy as a decision tree.

The search widens iteratively. Narrow passes, which try only the most promising guesses at each set,
give ever better trees. A last pass tries every guess, which proves the best tree optimal.
"""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, NotRequired, TypedDict

import numpy as np

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.rules import Code, Codes
from facedown.games.hitblow.solver.search import ANY, bound_and_shortlist, follow, search
from facedown.games.hitblow.solver.steps import GUESS_MASK
from facedown.games.hitblow.solver.table import Numbers, answer_list, rows, spell, split, tabulate
from facedown.games.hitblow.solver.transposition_table import UNSOLVED, new_transposition_table
from facedown.games.hitblow.solver.workspace import (
    EVERY_GUESS,
    IMPOSSIBLE,
    WIDTH,
    Workspace,
    new_workspace,
)
from facedown.kit.expert import ThreadPool

MOST_CODES = 10_000  # The tables grow with the square of this, to 400 MB.
# Each narrow pass's width, and the number of codes from which it repays its time.
_NARROW_PASSES = ((1, 0), (4, 2000), (16, 4000), (64, 4000))
_MOST_TABLE_BITS = 24  # 256 MB.
_POLL_SECONDS = 0.1  # How often progress is reported and the deadline checked.


class Tree(TypedDict):
    """A strategy: a guess, and the strategy after each answer that does not end the game."""

    guess: Code
    after: NotRequired[dict[str, "Tree"]]  # By `label`. Left out when the guess is surely right.


def label(hits: int, near: int) -> str:
    return f"{hits},{near}"


def branches(tree: Tree) -> Iterator[Tree]:
    return iter(tree.get("after", {}).values())


def worst(tree: Tree) -> int:
    """The most guesses that a strategy can take."""
    return 1 + max(map(worst, branches(tree)), default=0)


class Outcome(NamedTuple):
    tree: Tree | None
    total: int  # The tree's, or IMPOSSIBLE.
    least: int  # No strategy has a lower total.


class Status(NamedTuple):
    proving: bool
    total: int
    done: int  # Of this pass, in secrets that were dealt with under each first guess.
    size: int


@dataclass
class _Part:
    """The secrets that give one answer to a first guess."""

    secrets: Numbers
    least: int
    total: int = IMPOSSIBLE
    tree: Tree | None = None


class _OutOfTime(Exception):
    pass


def solve(
    codes: Codes,
    tries: int,
    report: Callable[[Status], None] = lambda status: None,
    seconds: float | None = None,
    goal: int = 0,
    threads: int | None = None,
) -> Outcome:
    """The best strategy within the tries. It stops early at a total of `goal`, or on time."""
    deadline = time.monotonic() + (float("inf") if seconds is None else seconds)
    with ThreadPool("solver", threads) as pool:
        solver = _Solver(codes, tries, pool, report)
        widths = [width for width, least in _NARROW_PASSES if solver.count >= least]
        try:
            with suppress(_OutOfTime):
                for width in (*widths, EVERY_GUESS):
                    solver.run_pass(width, goal)
                    solver.deadline = deadline  # Only now, so that there is a tree to show.
        finally:
            solver.stop[0] = 1  # Also on Ctrl-C, or the pool would wait for its threads.
    return solver.outcome()


class _Solver:
    """The best tree and the lower bound found so far under each first guess."""

    def __init__(
        self, codes: Codes, tries: int, pool: ThreadPool, report: Callable[[Status], None]
    ) -> None:
        self.codes, self.tries, self.pool, self.report = codes, tries, pool, report
        everything = rows(codes, Candidates(codes, ()))
        self.count = len(everything)
        self.table = tabulate(everything, self.count)
        self.labels = [label(*answer) for answer in answer_list(codes.length)]
        self.transpositions = new_transposition_table(
            min(2 * self.count.bit_length() - 2, _MOST_TABLE_BITS)
        )
        self.stop = np.zeros(1, np.int64)
        self.deadline = float("inf")
        self.workspaces = threading.local()
        self.width, self.done = EVERY_GUESS, 0
        secrets = np.arange(self.count, dtype=np.int64)
        self.openings = {
            first: {
                answer: _Part(
                    inner,
                    self._bound_and_shortlist(inner, 0, first)[0] if tries > 1 else IMPOSSIBLE,
                )
                for answer, inner in split(self.table, secrets, first).items()
            }
            for first in self._bound_and_shortlist(secrets, IMPOSSIBLE)[1]
        }

    def outcome(self) -> Outcome:
        first = min(self.openings, key=self._total)
        total, least = self._total(first), min(map(self._least, self.openings))
        if total == IMPOSSIBLE:
            return Outcome(None, total, least)
        parts = self.openings[first].items()
        after = {self.labels[answer]: part.tree for answer, part in parts if part.tree}
        return Outcome(Tree(guess=self._spell(first), after=after), total, least)

    def run_pass(self, width: int, goal: int) -> None:
        self.width = width
        for index, first in enumerate(sorted(self.openings, key=self._total)):
            self.done = index * self.count
            for part in sorted(self.openings[first].values(), key=lambda part: len(part.secrets)):
                slack = self._best() - self._least(first)
                if slack <= 0 or self._best() <= goal:
                    break
                limit = part.total
                if self._best() < IMPOSSIBLE:
                    limit = min(limit, part.least + slack)
                if part.least < limit:
                    self._improve(first, part, limit)
                self.done += len(part.secrets)

    def _improve(self, first: int, part: _Part, limit: int) -> None:
        """Try the second guesses in parallel, each against the best total so far."""
        results = [(limit, UNSOLVED)]

        def attempt(second: int) -> None:
            if not self.stop[0]:
                workspace, best = self._workspace(first), min(results)[0]
                found = search(workspace, part.secrets, best, self.tries - 1, 1, second)
                if found[0] < best:
                    results.append(found)

        seconds = self._bound_and_shortlist(part.secrets, limit, first)[1][: self.width]
        waiting = {self.pool.submit(attempt, second) for second in seconds or [ANY]}
        while waiting:
            share = len(part.secrets) * (len(seconds) - len(waiting)) // max(len(seconds), 1)
            size = self.count * len(self.openings)
            proving = self.width == EVERY_GUESS
            self.report(Status(proving, self._best(), self.done + max(share, 0), size))
            if time.monotonic() > self.deadline:
                raise _OutOfTime
            finished, waiting = wait(waiting, _POLL_SECONDS)
            for future in finished:
                future.result()
        total, second = min(results)
        if second != UNSOLVED:
            tree, built = self._build_tree(self._workspace(first), part.secrets, second, 1)
            if built < part.total:
                part.tree, part.total = tree, built
        if self.width == EVERY_GUESS:
            part.least = total

    def _build_tree(
        self, workspace: Workspace, secrets: Numbers, guess: int, depth: int
    ) -> tuple[Tree, int]:
        """The tree under a guess, and its total. Most sets are in the transposition table."""
        tree, total = Tree(guess=self._spell(guess)), len(secrets)
        if len(secrets) > 1:
            tree["after"] = {}
            for answer, inner in split(self.table, secrets, guess).items():
                best = int(inner[0])
                if len(inner) > 2:
                    follow(workspace, guess, depth)
                    _, best = search(
                        workspace, inner, IMPOSSIBLE, self.tries - depth - 1, depth + 1, ANY
                    )
                if best == UNSOLVED:  # A narrow search may not find an evicted entry again.
                    return tree, IMPOSSIBLE
                tree["after"][self.labels[answer]], more = self._build_tree(
                    workspace, inner, best, depth + 1
                )
                total += more
        return tree, min(total, IMPOSSIBLE)

    def _bound_and_shortlist(
        self, secrets: Numbers, limit: int, *path: int
    ) -> tuple[int, list[int]]:
        workspace = self._workspace(*path)
        least, count = bound_and_shortlist(workspace, secrets, limit, len(path))
        return least, (np.sort(workspace.shortlist[len(path), :count]) & GUESS_MASK).tolist()

    def _workspace(self, *path: int) -> Workspace:
        """This thread's workspace, set to the position after these guesses."""
        if not hasattr(self.workspaces, "own"):
            self.workspaces.own = new_workspace(self.table, self.transpositions, self.stop)
        workspace: Workspace = self.workspaces.own
        workspace.counters[WIDTH] = self.width
        workspace.renaming_count[0] = workspace.renamings.shape[1]
        for depth, guess in enumerate(path):
            follow(workspace, guess, depth)
        return workspace

    def _best(self) -> int:
        return min(map(self._total, self.openings))

    def _total(self, first: int) -> int:
        return min(self.count + sum(p.total for p in self.openings[first].values()), IMPOSSIBLE)

    def _least(self, first: int) -> int:
        return min(self.count + sum(p.least for p in self.openings[first].values()), IMPOSSIBLE)

    def _spell(self, guess: int) -> str:
        return spell(self.codes, self.table.guesses[guess])
