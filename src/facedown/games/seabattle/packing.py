"""Whether ships can be fitted on a board at all, and how: rectangle packing by backtracking.

Ships that may not touch are given a margin on the right and below, and so is the board. Either
way the question is then whether rectangles fit a square without overlapping. That is hard in
general, so the search has a limit, and says when it has run into it.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from facedown.games.seabattle import grid, rules
from facedown.games.seabattle.grid import ACROSS, DOWN, Cells
from facedown.games.seabattle.rules import Fleet, Lengths, Sea

# Work is counted in positions and not in seconds, so every machine accepts the same fleets.
FULL_EFFORT = 20_000
_SHORT_TRY = 300


class Packing(NamedTuple):
    ships: Fleet | None  # A place for each ship that was not placed yet.
    impossible: bool = False  # Proved so. With no ships and no proof, the search gave up.


class _OutOfEffort(Exception):
    pass


def pack(sea: Sea, placed: Fleet = (), effort: int = FULL_EFFORT) -> Packing:
    return _pack(sea, placed, effort)  # `lru_cache` keys default and given arguments apart.


@lru_cache(maxsize=512)
def _pack(sea: Sea, placed: Fleet, effort: int) -> Packing:
    search = _Search(sea)
    lengths = rules.unplaced(sea, placed)
    free = grid.square(sea.size + search.margin)
    for ship in placed:
        free &= ~(_shape(ship.length, ship.heading, search.margin) << ship.bow)
    if not _colours_allow(free, lengths, search.margin):
        return Packing(None, impossible=True)

    # Randomised restarts: one bad early choice can stall a search, so many short tries in shuffled
    # orders come first. A long one then reuses all the dead ends that they found.
    short_tries = effort * 3 // 4 // _SHORT_TRY
    for attempt, allowance in enumerate([_SHORT_TRY] * short_tries + [effort // 4]):
        search.allowance = allowance
        search.rng = Random(attempt) if 0 < attempt < short_tries else None
        try:
            ships = search.fill(free, lengths, _area(lengths, search.margin))
        except _OutOfEffort:
            continue
        return Packing(ships, impossible=ships is None)
    return Packing(None)


class _Search:
    """Backtracking with memoised dead ends. The first free cell starts a ship, or is water."""

    def __init__(self, sea: Sea) -> None:
        self.margin = 0 if sea.touching else 1
        self.allowance = 0
        self.rng: Random | None = None
        self.dead_ends: set[tuple[Cells, Lengths]] = set()

    def fill(self, free: Cells, lengths: Lengths, area: int) -> Fleet | None:
        if not lengths:
            return ()
        free = _usable(free, lengths[-1], self.margin)
        if free.bit_count() < area or (free, lengths) in self.dead_ends:
            return None
        self.allowance -= 1
        if self.allowance < 0:
            raise _OutOfEffort
        if self._has_room(free, lengths):
            bow = next(grid.each(free))
            for length, heading in self._choices(lengths):
                shape = _shape(length, heading, self.margin) << bow
                if shape & free == shape:
                    place = lengths.index(length)
                    rest = lengths[:place] + lengths[place + 1 :]
                    ships = self.fill(free ^ shape, rest, area - shape.bit_count())
                    if ships is not None:
                        return (grid.ship_at(bow, length, heading), *ships)
            if (ships := self.fill(free ^ 1 << bow, lengths, area)) is not None:
                return ships
        self.dead_ends.add((free, lengths))
        return None

    def _has_room(self, free: Cells, lengths: Lengths) -> bool:
        """Whether the long ships still have enough of the cells that they can use."""
        area = 0
        for length, count in Counter(lengths).items():
            area += count * (length + self.margin) * (1 + self.margin)
            if length > lengths[-1] and _usable(free, length, self.margin).bit_count() < area:
                return False
        if not self.margin:
            return True
        # With its margin, a ship covers some cells of every second row and column, wherever it is.
        needed = sum((length + 1) // 2 for length in lengths)
        return all((free & colour).bit_count() >= needed for colour in _lattices())

    def _choices(self, lengths: Lengths) -> list[tuple[int, int]]:
        choices = [
            (length, heading)
            for length in dict.fromkeys(lengths)
            for heading in ((ACROSS, DOWN) if length > 1 else (ACROSS,))
        ]
        if (rng := self.rng) is not None:
            # Long ships still tend to go first, as short ones are needed to fill the last gaps.
            choices.sort(key=lambda choice: -choice[0] * (1 + rng.random()))
        return choices


def _area(lengths: Lengths, margin: int) -> int:
    return sum(length + margin for length in lengths) * (1 + margin)


@cache
def _shape(length: int, heading: int, margin: int) -> Cells:
    line = sum(1 << (step * heading) for step in range(length + margin))
    return line | line << (margin * (ACROSS + DOWN - heading))


def _usable(free: Cells, length: int, margin: int) -> Cells:
    """The free cells that some ship of this length could cover."""
    usable = 0
    for heading, sideways in ((ACROSS, margin * DOWN), (DOWN, margin * ACROSS)):
        cells = free & free >> sideways
        for shift in _doublings(length + margin):
            cells &= cells >> shift * heading
        for shift in _doublings(length + margin):
            cells |= cells << shift * heading
        usable |= cells | cells << sideways
    return usable


@cache
def _doublings(span: int) -> tuple[int, ...]:
    """The fewest shifts that stretch one cell over a span."""
    return () if span == 1 else (*_doublings((span + 1) // 2), span // 2)


@cache
def _lattices() -> tuple[Cells, ...]:
    evens = sum(1 << (row * DOWN + col) for row in range(0, 16, 2) for col in range(0, 16, 2))
    return evens, evens << ACROSS, evens << DOWN, evens << (ACROSS + DOWN)


def _colours_allow(free: Cells, lengths: Lengths, margin: int) -> bool:
    """A colouring argument: with the diagonals in k colours, k cells in a line take one of each."""
    for colours in {length + margin for length in lengths}:
        needed = sum((length + margin) // colours for length in lengths) * (1 + margin)
        if min(_count_colours(free, colours)) < needed:
            return False
    return True


def _count_colours(free: Cells, colours: int) -> Iterator[int]:
    counts = Counter(sum(divmod(cell, DOWN)) % colours for cell in grid.each(free))
    return (counts[colour] for colour in range(colours))
