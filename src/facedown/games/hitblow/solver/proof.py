"""Raises the lower bound by trying every guess. When it meets the best total, that is proven."""

from dataclasses import dataclass

from facedown.games.hitblow.solver.halving import Node
from facedown.games.hitblow.solver.searcher import Searcher
from facedown.games.hitblow.solver.table import Numbers, split
from facedown.games.hitblow.solver.transposition_table import UNSOLVED
from facedown.games.hitblow.solver.workspace import EVERY_GUESS, IMPOSSIBLE


@dataclass
class _Part:
    """The secrets that give one answer to an opening."""

    secrets: Numbers
    best: Node
    least: int

    @property
    def gap(self) -> int:
        return self.best.total - self.least


class Proof:
    """A lower bound for each part of each opening. Better ways that it finds go into the nodes."""

    def __init__(self, searcher: Searcher, root: Node, openings: list[int]) -> None:
        self._searcher, self._root = searcher, root
        self._parts: dict[int, list[_Part]] = {}
        for first in openings:
            parts = split(searcher.table, searcher.secrets, first)
            answers = sorted(parts, key=lambda answer: len(parts[answer]))
            self._parts[first] = [self._new_part(first, a, parts[a]) for a in answers]
            root.consider(first, searcher.count)

    def least(self) -> int:
        """No strategy has a lower total."""
        return min(map(self._least, self._parts))

    def shortfall(self) -> int:
        """How far all the openings' bounds together are from the best total."""
        return sum(max(self._root.total - self._least(first), 0) for first in self._parts)

    def raise_to(self, goal: int, unless: int = 0) -> None:
        """Show that no strategy totals less than the goal, or else find the best one.

        The last steps to a part's true total cost by far the most, so all parts close the same
        share of their gaps. What one cannot give is asked of the others. It stops if it finds a
        total as low as `unless`.
        """
        for first in sorted(self._parts, key=lambda first: self._root.total_with(first, 0)):
            parts = self._parts[first]
            while self._needed(first, goal):
                for index, part in enumerate(parts):
                    if part.gap and (needed := self._needed(first, goal)):
                        share = -(-needed * part.gap // sum(rest.gap for rest in parts[index:]))
                        self._search(first, part, part.least + min(share, part.gap))
                    if self._root.total <= unless:
                        return

    def _search(self, first: int, part: _Part, limit: int) -> None:
        """Try the second guesses in parallel, each against the best total so far."""
        searcher, path = self._searcher, (first,)
        seconds = searcher.shortlist(part.secrets, path, limit, EVERY_GUESS)
        results = [(limit, UNSOLVED)]

        def attempt(second: int) -> None:
            best = min(results)[0]
            found = searcher.search(part.secrets, path, best, EVERY_GUESS, second)
            if found[0] < best:
                results.append(found)

        try:
            searcher.in_parallel(attempt, seconds)
        finally:  # What was gained before the time ran out counts too.
            total, second = min(results)
            part.best.keep(total, second, EVERY_GUESS)
            self._root.consider(first, searcher.count)
        part.least = total

    def _new_part(self, first: int, answer: int, secrets: Numbers) -> _Part:
        """A search that must beat 0 stops at the first bound, which is exact for a tiny set."""
        best = self._root.part(first, answer)
        least, guess = self._searcher.search(secrets, (first,), 0, EVERY_GUESS)
        best.keep(least, guess, EVERY_GUESS)
        return _Part(secrets, best, least)

    def _needed(self, first: int, goal: int) -> int:
        return max(min(goal, self._root.total) - self._least(first), 0)

    def _least(self, first: int) -> int:
        least = self._searcher.count + sum(part.least for part in self._parts[first])
        return min(least, IMPOSSIBLE)
