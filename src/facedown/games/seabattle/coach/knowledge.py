"""All that a shooter knows of the enemy's board, and the plain facts that follow from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from facedown.games.seabattle import grid, rules
from facedown.games.seabattle.game import SeaBattle, View
from facedown.games.seabattle.grid import ACROSS, DOWN, Cell, Cells, Ship
from facedown.games.seabattle.rules import HIT, MISS, OPEN, SUNK, Fleet, Lengths, Sea
from facedown.kit import ViewContext, other


@dataclass(frozen=True)
class Knowledge:
    """The enemy's board as a shooter knows it. It is hashable, so evaluations are cached by it."""

    sea: Sea
    target: tuple[str, ...]
    wrecks: Fleet  # The sunk ships whose places are known.
    places: tuple[Ship, ...]  # Where a ship afloat could lie, taken alone.
    # On paper, where ships touch: the places that the other sunk ships may have had.
    doubtful: tuple[Ship, ...] = ()

    @cached_property
    def open(self) -> Cells:
        return grid.marked(self.target, OPEN)

    @cached_property
    def unknown(self) -> Cells:
        """The open cells at which some ship afloat fits."""
        return cells_of(self.places) & self.open

    @cached_property
    def wounds(self) -> Cells:
        """The hits that are surely on ships afloat."""
        return grid.marked(self.target, HIT) & ~cells_of(self.doubtful)

    @cached_property
    def afloat(self) -> Lengths:
        """Longest first. A doubtful wreck's length is still among them."""
        return rules.unplaced(self.sea, self.wrecks)

    def places_over(self, cell: Cell) -> list[Ship]:
        return [ship for ship in self.places if ship.cells >> cell & 1]

    def wound_beside(self, cell: Cell) -> Cell | None:
        return next(grid.each(grid.beside(1 << cell) & self.wounds), None)

    def line_ending_at(self, cell: Cell) -> Ship | None:
        """Two or more hits in a line, which a shot at this cell would lengthen."""
        return next((x for x in self.lines if grid.along(x.cells, x.heading) >> cell & 1), None)

    def line_beside(self, cell: Cell) -> Ship | None:
        """Two or more hits in a line, with this cell against their side."""
        sides = ((x, grid.along(x.cells, ACROSS + DOWN - x.heading)) for x in self.lines)
        return next((line for line, cells in sides if cells >> cell & 1), None)

    @cached_property
    def lines(self) -> list[Ship]:
        return [
            grid.ship_at(next(grid.each(run)), run.bit_count(), heading)
            for heading in (ACROSS, DOWN)
            for run in grid.runs(self.wounds, heading)
            if run.bit_count() > 1
        ]


def seen_in(context: ViewContext[SeaBattle, View]) -> Knowledge:
    """A view names each sunk ship, so it says more than the marks where ships touch."""
    assert context.seat is not None
    sunk = context.view["fleets"][other(context.seat)]["ships"]
    return of_marks(context.game.sea, context.view["target"], sunk)


def of_marks(sea: Sea, target: Sequence[str], sunk: Iterable[str]) -> Knowledge:
    wrecks = tuple(map(grid.ship_named, sunk))
    hit = grid.marked(target, HIT)
    closed = grid.marked(target, MISS) | rules.claimed(sea, wrecks)
    places = (
        ship
        for length in dict.fromkeys(rules.unplaced(sea, wrecks))
        for ship in grid.placements(sea.size, length)
        if not ship.cells & closed and ship.cells & ~hit and keeps_clear(sea, ship, hit)
    )
    return Knowledge(sea, tuple(target), wrecks, tuple(places))


def keeps_clear(sea: Sea, ship: Ship, struck: Cells) -> bool:
    """Whether a ship is far enough from the struck cells that are not its own."""
    return sea.touching or not ship.halo & ~ship.cells & struck


def cells_of(ships: Iterable[Ship]) -> Cells:
    cells = 0
    for ship in ships:
        cells |= ship.cells
    return cells


def can_make_room_for_singles(sea: Sea) -> bool:
    """Whether the longer ships, once sunk, narrow the search for ships of length 1."""
    return not sea.touching and sea.lengths[0] > sea.lengths[-1] == 1


def share_struck(board: Knowledge) -> float:
    return sum(row.count(HIT) + row.count(SUNK) for row in board.target) / sum(board.sea.lengths)
