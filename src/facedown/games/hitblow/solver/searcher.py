"""Runs the search's kernels on every core, and reads the decision tree out of them."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import wait
from typing import TypeVar

import numpy as np

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.rules import Codes
from facedown.games.hitblow.solver.search import ANY, follow, rate_and_shortlist, search
from facedown.games.hitblow.solver.steps import GUESS_BITS, GUESS_MASK
from facedown.games.hitblow.solver.table import Numbers, answer_list, rows, spell, tabulate
from facedown.games.hitblow.solver.transposition_table import UNSOLVED, new_transposition_table
from facedown.games.hitblow.solver.workspace import (
    EVERY_GUESS,
    GUESS,
    SIXTEENTHS,
    SIZE,
    START,
    TOTAL,
    WIDTH,
    Workspace,
    new_workspace,
)
from facedown.games.hitblow.tree import Tree, label
from facedown.kit.expert import ThreadPool, cores

Item = TypeVar("Item")
Path = tuple[int, ...]  # The guesses that lead to a set of secrets.

_FEWEST_TABLE_BITS, _MOST_TABLE_BITS = 12, 24  # Up to 256 MB.
_POLL_SECONDS = 0.1  # How often progress is reported and the deadline checked.


class OutOfTime(Exception):
    pass


class Searcher:
    """A whole game's tables, which all threads share, and a workspace for each thread."""

    def __init__(self, codes: Codes, tries: int, pool: ThreadPool) -> None:
        everything = rows(codes, Candidates(codes, ()))
        self.count = len(everything)
        self.secrets = np.arange(self.count, dtype=np.int64)
        self.table = tabulate(everything, self.count)
        self.deadline = float("inf")
        self.on_poll: Callable[[], None] = lambda: None
        self._codes, self._tries, self._pool = codes, tries, pool
        self._labels = [label(*answer) for answer in answer_list(codes.length)]
        bits = min(max(3 * self.count.bit_length() - 15, _FEWEST_TABLE_BITS), _MOST_TABLE_BITS)
        self._transpositions = new_transposition_table(bits)
        self._stop = np.zeros(1, np.int64)
        self._threads, self._thread = cores(), threading.local()

    def search(
        self, secrets: Numbers, path: Path, limit: int, width: int, guess: int = ANY
    ) -> tuple[int, int]:
        """The least total below the limit and its guess, or else a lower bound and UNSOLVED."""
        workspace, depth = self._workspace(path, width), len(path)
        found = search(workspace, secrets, limit, self._tries - depth, depth, guess)
        if self._stop[0]:
            raise OutOfTime
        return found

    def shortlist(self, secrets: Numbers, path: Path, limit: int, width: int) -> dict[int, float]:
        """The guesses that may beat the limit, with their parts' likely total, lowest first."""
        workspace, depth = self._workspace(path, width), len(path)
        count = rate_and_shortlist(workspace, secrets, limit, depth)
        items = sorted(workspace.shortlist[depth, :count].tolist())
        return {item & GUESS_MASK: (item >> GUESS_BITS) / SIXTEENTHS for item in items}

    def in_parallel(self, work: Callable[[Item], None], items: Iterable[Item]) -> None:
        """Do the work for each item. At the deadline, end it all and raise OutOfTime."""
        queue = deque(items)

        def take_items() -> None:  # A future for each item would cost more than most items do.
            while True:
                try:
                    item = queue.popleft()
                except IndexError:
                    return
                work(item)

        waiting = {self._pool.submit(take_items) for _ in range(min(self._threads, len(queue)))}
        try:
            while waiting:
                self.on_poll()
                if time.monotonic() > self.deadline:
                    raise OutOfTime
                finished, waiting = wait(waiting, _POLL_SECONDS)
                for future in finished:
                    future.result()
        finally:  # Also on Ctrl-C.
            if waiting:
                self._stop[0] = 1
                wait(waiting)
                self._stop[0] = 0

    def tree(
        self, secrets: Numbers, path: Path, total: int, width: int, guess: int
    ) -> tuple[Tree, int]:
        """The tree of a search's result, and its total, which may turn out lower."""
        if len(secrets) <= 2:
            return self._smallest_tree(guess, secrets), total
        # Most sets are still in the transposition table. A narrow search may not find an evicted
        # result again, but a wider one will.
        while self.search(secrets, path, total + 1, width, guess)[1] == UNSOLVED:
            width = min(2 * width, EVERY_GUESS)
        workspace, depth = self._workspace(path, width), len(path)
        divided, parts = workspace.secrets[depth], workspace.parts[depth].tolist()
        after, total = {}, len(secrets)
        for answer in range(1, self.table.kinds):
            if size := parts[SIZE][answer]:
                inner = divided[parts[START][answer] :][:size]
                after[answer], more = self.tree(
                    inner, (*path, guess), parts[TOTAL][answer], width, parts[GUESS][answer]
                )
                total += more
        return self.join(guess, after), total

    def join(self, guess: int, after: dict[int, Tree]) -> Tree:
        tree = Tree(guess=spell(self._codes, self.table.guesses[guess]))
        if after:
            tree["after"] = {self._labels[answer]: branch for answer, branch in after.items()}
        return tree

    def _smallest_tree(self, guess: int, secrets: Numbers) -> Tree:
        others = [secret for secret in secrets.tolist() if secret != guess]
        return self.join(guess, {self.table.answers[s, guess]: self.join(s, {}) for s in others})

    def _workspace(self, path: Path, width: int) -> Workspace:
        """This thread's workspace, with the symmetries that are left after these guesses."""
        thread = self._thread
        if not hasattr(thread, "workspace"):
            thread.workspace = new_workspace(self.table, self._transpositions, self._stop)
            thread.workspace.renaming_count[0] = thread.workspace.renamings.shape[1]
            thread.path = ()
        workspace: Workspace = thread.workspace
        workspace.counters[WIDTH] = width
        for depth, guess in enumerate(path):
            if path[: depth + 1] != thread.path[: depth + 1]:
                follow(workspace, guess, depth)
        thread.path = path
        return workspace
