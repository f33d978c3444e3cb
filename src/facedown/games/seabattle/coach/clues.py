"""Answers to shots as constraints on the fleet, so that any subset of them can be checked.

A clue keeps the cells that had been shot at by then. Leaving a clue out doubts its answer, and not
that its shot was fired, so fewer clues never fit worse than more.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from facedown.games.seabattle import grid
from facedown.games.seabattle.coach.knowledge import keeps_clear
from facedown.games.seabattle.grid import Cell, Cells, Ship
from facedown.games.seabattle.rules import Answer, Sea

_WORK = 30_000  # A search gives up after testing so many sets of placements.

Choices = int  # A set of placements, with a bit for each.


class Clue(NamedTuple):
    """One shot and its answer."""

    cell: Cell
    answer: Answer
    length: int | None  # The sunk ship's, if it was told.
    shot: Cells  # This cell and all before it.


class _OutOfWork(Exception):
    pass


class ConsistencyCheck:
    """Finds by backtracking whether some fleet gives these answers.

    It is built once for a game's clues, and then asked about many subsets of them.
    """

    def __init__(self, sea: Sea, clues: Sequence[Clue]) -> None:
        self._sea = sea
        self._ships = [
            ship
            for length in dict.fromkeys(sea.lengths)
            for ship in grid.placements(sea.size, length)
        ]
        self._of_length: Counter[int] = Counter()
        self._over: Counter[Cell] = Counter()
        for index, ship in enumerate(self._ships):
            self._of_length[ship.length] |= 1 << index
            for cell in grid.each(ship.cells):
                self._over[cell] |= 1 << index
        self._denied = {clue: self._denied_by(clue) for clue in clues}
        self._clashes: dict[int, Choices] = {}
        self._work = 0

    def placements(self, clues: Sequence[Clue]) -> list[Ship]:
        """Where a ship, taken alone, would give these answers."""
        return [self._ships[index] for index in grid.each(self._allowed(clues))]

    def may_fit(self, clues: Sequence[Clue]) -> bool:
        """False only with proof that no fleet fits."""
        if len({clue.cell for clue in clues}) < len(clues):
            return False
        self._work = _WORK
        try:
            return self._fits(self._allowed(clues), struck(clues), Counter(self._sea.lengths))
        except _OutOfWork:
            return True

    def _allowed(self, clues: Sequence[Clue]) -> Choices:
        allowed = (1 << len(self._ships)) - 1
        for clue in clues:
            allowed &= ~self._denied[clue]
        return allowed

    def _denied_by(self, clue: Clue) -> Choices:
        if clue.answer == "miss":
            return self._over[clue.cell]
        near = self._covering(grid.around(1 << clue.cell))
        return sum(1 << x for x in grid.each(near) if not self._agrees(self._ships[x], clue))

    def _agrees(self, ship: Ship, clue: Clue) -> bool:
        if not ship.cells >> clue.cell & 1:
            return keeps_clear(self._sea, ship, 1 << clue.cell)
        sinks = not ship.cells & ~clue.shot
        return sinks == (clue.answer == "sunk") and clue.length in (None, ship.length)

    def _covering(self, cells: Cells) -> Choices:
        placements = 0
        for cell in grid.each(cells):
            placements |= self._over[cell]
        return placements

    def _fits(self, free: Choices, uncovered: Cells, left: Counter[int]) -> bool:
        """Covers the struck cell with the fewest placements first, then places the other ships."""
        needs = [(free & self._of_length[length], ships) for length, ships in left.items() if ships]
        self._spend(len(needs) + uncovered.bit_count() + 1)
        if uncovered.bit_count() > sum(length * ships for length, ships in left.items()):
            return False
        if any(placements.bit_count() < ships for placements, ships in needs):
            return False
        if not needs:
            return True
        ways = [free & self._over[cell] for cell in grid.each(uncovered)]
        for index in grid.each(
            min(ways or [placements for placements, _ in needs], key=int.bit_count)
        ):
            ship = self._ships[index]
            left[ship.length] -= 1
            spent = 0 if left[ship.length] else self._of_length[ship.length]
            if self._fits(free & ~self._clashing(index) & ~spent, uncovered & ~ship.cells, left):
                return True
            left[ship.length] += 1
            free &= ~(1 << index)  # No fleet uses it, so equal ships need not try it again.
        return False

    def _clashing(self, index: int) -> Choices:
        if index not in self._clashes:
            ship = self._ships[index]
            self._clashes[index] = self._covering(ship.cells if self._sea.touching else ship.halo)
        return self._clashes[index]

    def _spend(self, work: int) -> None:
        self._work -= work
        if self._work < 0:
            raise _OutOfWork


def struck(clues: Sequence[Clue]) -> Cells:
    return sum({1 << clue.cell for clue in clues if clue.answer != "miss"})
