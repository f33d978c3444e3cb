"""The rules of Sea Battle: where ships may lie, and what a shot does."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from facedown.games.seabattle import grid
from facedown.games.seabattle.grid import DOWN, Cell, Cells, Ship
from facedown.kit import Seat, other

OPEN, MISS, HIT, SUNK = ".", "o", "x", "#"

Answer = Literal["miss", "hit", "sunk"]
Fleet = tuple[Ship, ...]
Lengths = tuple[int, ...]


class Sea(NamedTuple):
    """The options of a game."""

    size: int
    lengths: Lengths  # Longest first.
    touching: bool
    extra_shot: bool


class Waters(NamedTuple):
    """One seat's board. Only `fleet` and `hulls` are secret."""

    fleet: tuple[str, ...]  # The names of its ships.
    hulls: Cells  # The cells of its ships that are not hit yet.
    marks: tuple[str, ...]  # One string a row, kept up to date because every view needs it.
    afloat: Lengths
    sunk: tuple[str, ...] = ()
    empty: Cells = 0  # Not shot at, but beside a sunk ship that nothing may touch.
    shots: int = 0


class Shot(NamedTuple):
    seat: Seat
    cell: Cell
    answer: Answer


class Battle(NamedTuple):
    """The whole state of a game. It is immutable: each rule returns a new one."""

    sea: Sea
    waters: tuple[Waters, Waters]
    last: Shot | None = None
    winner: Seat | None = None


def new_battle(sea: Sea) -> Battle:
    """The game before any ship is placed."""
    waters = Waters((), 0, (OPEN * sea.size,) * sea.size, sea.lengths)
    return Battle(sea, (waters, waters))


def claimed(sea: Sea, ships: Iterable[Ship]) -> Cells:
    """The cells that these ships deny to any other."""
    cells = 0
    for ship in ships:
        cells |= ship.cells if sea.touching else ship.halo
    return cells


def free_placements(sea: Sea, placed: Iterable[Ship], length: int) -> list[Ship]:
    taken = claimed(sea, placed)
    return [ship for ship in grid.placements(sea.size, length) if not ship.cells & taken]


def unplaced(sea: Sea, placed: Iterable[Ship]) -> Lengths:
    lengths = list(sea.lengths)
    for ship in placed:
        lengths.remove(ship.length)
    return tuple(lengths)


def in_order(ships: Iterable[Ship]) -> Fleet:
    return tuple(sorted(ships, key=lambda ship: (-ship.length, ship.bow, ship.heading)))


def hide_fleet(battle: Battle, seat: Seat, fleet: Fleet) -> Battle:
    hulls = sum(ship.cells for ship in fleet)
    waters = battle.waters[seat]._replace(fleet=tuple(ship.name for ship in fleet), hulls=hulls)
    return battle._replace(waters=_with(battle, seat, waters))


def hits(battle: Battle, seat: Seat, cell: Cell) -> bool:
    return bool(battle.waters[other(seat)].hulls >> cell & 1)


def sinks(battle: Battle, seat: Seat, cell: Cell) -> bool:
    waters = battle.waters[other(seat)]
    return _ship_in(waters, cell).cells & waters.hulls == 1 << cell


def mark_miss(battle: Battle, seat: Seat, cell: Cell) -> Battle:
    return _shoot(battle, Shot(seat, cell, "miss"), battle.waters[other(seat)], MISS)


def mark_hit(battle: Battle, seat: Seat, cell: Cell) -> Battle:
    return _shoot(battle, Shot(seat, cell, "hit"), battle.waters[other(seat)], HIT)


def mark_sunk(battle: Battle, seat: Seat, cell: Cell) -> Battle:
    waters = battle.waters[other(seat)]
    ship = _ship_in(waters, cell)
    marks, afloat, empty = waters.marks, list(waters.afloat), waters.empty
    afloat.remove(ship.length)
    for part in grid.each(ship.cells):
        marks = _mark(marks, part, SUNK)
    if not battle.sea.touching:
        empty |= ship.halo & grid.marked(marks, OPEN)
    sunk = (*waters.sunk, ship.name)
    waters = waters._replace(marks=marks, afloat=tuple(afloat), sunk=sunk, empty=empty)
    return _shoot(battle, Shot(seat, cell, "sunk"), waters, SUNK)


def fleet_is_sunk(battle: Battle, shooter: Seat) -> bool:
    return not battle.waters[other(shooter)].afloat


def scores(battle: Battle) -> tuple[int, int]:
    return battle.waters[1].shots, battle.waters[0].shots


def _ship_in(waters: Waters, cell: Cell) -> Ship:
    return next(ship for ship in map(grid.ship_named, waters.fleet) if ship.cells >> cell & 1)


def _shoot(battle: Battle, shot: Shot, waters: Waters, mark: str) -> Battle:
    rest = ~(1 << shot.cell)
    after = Waters(
        waters.fleet,
        waters.hulls & rest,
        _mark(waters.marks, shot.cell, mark),
        waters.afloat,
        waters.sunk,
        waters.empty & rest,
        waters.shots + 1,
    )
    return Battle(battle.sea, _with(battle, other(shot.seat), after), shot)


def _mark(marks: tuple[str, ...], cell: Cell, mark: str) -> tuple[str, ...]:
    row, column = divmod(cell, DOWN)
    rows = list(marks)
    rows[row] = rows[row][:column] + mark + rows[row][column + 1 :]
    return tuple(rows)


def _with(battle: Battle, seat: Seat, waters: Waters) -> tuple[Waters, Waters]:
    return (waters, battle.waters[1]) if seat == 0 else (battle.waters[0], waters)
