"""Cells, ships and their names. A set of cells is a bitboard: an integer with a bit for each."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

COLUMNS = "ABCDEFGHIJKLMNO"
LARGEST = len(COLUMNS)

# A cell is `row * DOWN + column` on every board. Rows are longer than any board with its margin,
# so a set that is shifted sideways never wraps into the next row.
ACROSS, DOWN = 1, LARGEST + 2

Cell = int
Cells = int

NAMES = {
    row * DOWN + column: f"{letter}{row + 1}"
    for row in range(LARGEST)
    for column, letter in enumerate(COLUMNS)
}
CELLS = {name: cell for cell, name in NAMES.items()}


class Ship(NamedTuple):
    """A ship in one place on the board. A place where a ship might be is called a placement."""

    name: str  # "A1-A4", or "D6".
    bow: Cell  # Its top or left end.
    length: int
    heading: int  # ACROSS or DOWN.
    cells: Cells
    halo: Cells  # Its cells, and all that touch them.


@cache
def ship_at(bow: Cell, length: int, heading: int) -> Ship:
    stern = bow + (length - 1) * heading
    cells = sum(1 << cell for cell in range(bow, stern + 1, heading))
    if length == 1:
        return Ship(NAMES[bow], bow, 1, ACROSS, cells, around(cells))
    return Ship(f"{NAMES[bow]}-{NAMES[stern]}", bow, length, heading, cells, around(cells))


def ship_between(one: Cell, another: Cell) -> Ship | None:
    """The ship with these ends, if they are in line."""
    bow, stern = sorted((one, another))
    if bow // DOWN == stern // DOWN:
        return ship_at(bow, stern - bow + 1, ACROSS)
    if bow % DOWN == stern % DOWN:
        return ship_at(bow, (stern - bow) // DOWN + 1, DOWN)
    return None


@cache
def ship_named(name: str) -> Ship:
    ends = name.split("-")
    ship = ship_between(CELLS[ends[0]], CELLS[ends[-1]])
    assert ship is not None, f"{name} is not in the notation"
    return ship


def ships_named(names: str) -> tuple[Ship, ...]:
    return tuple(map(ship_named, names.split()))


def gap(one: Cell, another: Cell) -> int:
    """How many steps from side to side lead from one cell to another."""
    return abs(one // DOWN - another // DOWN) + abs(one % DOWN - another % DOWN)


def room(size: int, bow: Cell, heading: int) -> int:
    """How many cells there are from a bow to the edge of the board."""
    return size - (bow % DOWN if heading == ACROSS else bow // DOWN)


@cache
def placements(size: int, length: int) -> tuple[Ship, ...]:
    """Every place for a ship on an empty board."""
    return tuple(
        ship_at(bow, length, heading)
        for bow in each(square(size))
        for heading in ((ACROSS, DOWN) if length > 1 else (ACROSS,))
        if room(size, bow, heading) >= length
    )


@cache
def square(size: int) -> Cells:
    return sum(((1 << size) - 1) << (row * DOWN) for row in range(size))


def each(cells: Cells) -> Iterator[Cell]:
    """The cells of a set, in reading order."""
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


@lru_cache(maxsize=1024)
def names_of(cells: Cells) -> tuple[str, ...]:
    return tuple(NAMES[cell] for cell in each(cells))


def along(cells: Cells, heading: int) -> Cells:
    """The cells one step before or after these. Some may be off the board."""
    return cells << heading | cells >> heading


def beside(cells: Cells) -> Cells:
    return along(cells, ACROSS) | along(cells, DOWN)


def corners(cells: Cells) -> Cells:
    return along(along(cells, ACROSS), DOWN)


def around(cells: Cells) -> Cells:
    return cells | beside(cells) | corners(cells)


def runs(cells: Cells, heading: int) -> Iterator[Cells]:
    """The unbroken lines in a set."""
    for first in each(cells & ~(cells << heading)):
        run, bit = 0, 1 << first
        while bit & cells:
            run, bit = run | bit, bit << heading
        yield run


def groups(cells: Cells) -> Iterator[Cells]:
    """The connected components of a set, by flood fill from side to side."""
    while cells:
        group = cells & -cells
        while more := beside(group) & cells & ~group:
            group |= more
        yield group
        cells ^= group


def marked(rows: Sequence[str], mark: str) -> Cells:
    """The cells that show a mark, on a board written as one string a row."""
    lowest_first = "".join([row.ljust(DOWN) for row in rows]).encode().translate(_as_bit(mark))
    return int(lowest_first[::-1], base=2)


@cache
def _as_bit(mark: str) -> bytes:
    """A table for `translate`, which turns this mark into the digit 1 and all else into 0."""
    return b"".join(b"1" if code == ord(mark) else b"0" for code in range(256))
