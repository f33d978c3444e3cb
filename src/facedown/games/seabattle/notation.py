"""Sea Battle moves, as people type them and as records keep them."""

import re
from collections.abc import Iterable

from facedown.games.seabattle import grid, rules
from facedown.games.seabattle.grid import COLUMNS, DOWN, NAMES, Cell, Ship
from facedown.games.seabattle.rules import Fleet
from facedown.kit import IllegalMove, UnreadableMove
from facedown.kit.text import _, current_language, fold, quote

# Russian players skip Ё and Й. Their Е looks like E and is another column, so a board that is
# typed at in Russian letters must be labelled in them.
_RUSSIAN = dict(zip(COLUMNS, "АБВГДЕЖЗИКЛМНОП", strict=True))
_COLUMN = re.compile(rf"\b[{COLUMNS}](?=[0-9])")

_COLUMN_OF = {
    letter: column
    for alphabet in ("abcdefghijklmnopqrstuvwxyz", "абвгдежзиклмнопрстуфхцчшщ")
    for column, letter in enumerate(alphabet)
}
_LETTER = f"[{''.join(_COLUMN_OF)}]"
_NUMBER = "[0-9]{1,3}(?![0-9])"
_CELL = f"(?:{_LETTER} ?{_NUMBER}|{_NUMBER} ?{_LETTER})"
# Word processors and Japanese keyboards put other dashes in place of a hyphen.
_SHIP = re.compile(f"({_CELL})(?: ?[-‐‑‒–—−ー~〜:] ?({_CELL}))?(?:[ ,;、]+|$)")
_ONE_CELL = re.compile(f"({_LETTER})[ ,-]?({_NUMBER})|({_NUMBER})[ ,-]?({_LETTER})")


def columns(size: int) -> list[str]:
    return list(_RUSSIAN.values() if current_language() == "ru" else COLUMNS)[:size]


def shown(notation: str) -> str:
    """A cell, a ship or a fleet in the reader's letters. Typed back, it means the same."""
    if current_language() != "ru":
        return notation
    return _COLUMN.sub(lambda column: _RUSSIAN[column[0]], notation)


def cell_name(cell: Cell) -> str:
    return shown(NAMES[cell])


def write_fleet(ships: Iterable[Ship]) -> str:
    """Longest ships first, and those of one length in reading order."""
    return " ".join(ship.name for ship in rules.in_order(ships))


def read_cell(typed: str, size: int) -> Cell | None:
    """The cell that folded text names, if it names one. Raises IllegalMove if off the board."""
    found = _ONE_CELL.fullmatch(typed)
    if found is None:
        return None
    letter, number = found[1] or found[4], int(found[2] or found[3])
    if _COLUMN_OF[letter] >= size or not 1 <= number <= size:
        message = _("{cell} is off the board, which runs from A1 to {last}.")
        cell, last = shown(f"{letter.upper()}{number}"), shown(f"{COLUMNS[size - 1]}{size}")
        raise IllegalMove(message.format(cell=cell, last=last))
    return (number - 1) * DOWN + _COLUMN_OF[letter]


def read_ships(typed: str, size: int) -> Fleet | None:
    """The ships that folded text lists, if that is all it does."""
    ends: list[tuple[str, str]] = []
    position = 0
    while position < len(typed):
        found = _SHIP.match(typed, position)
        if found is None:
            return None
        ends.append((found[1], found[2] or found[1]))
        position = found.end()
    return tuple(_read_ship(first, last, size) for first, last in ends) or None


def parse(text: str, size: int, *, placing: bool) -> str:
    typed = fold(text)
    if (cell := read_cell(typed, size)) is not None:
        return NAMES[cell]
    if (ships := read_ships(typed, size)) is not None:
        return write_fleet(ships)
    if placing and typed:
        message = _("{text} is not a fleet. List every ship, such as A1-A4 C1-C3 E5.")
    elif placing:
        message = _("List every ship, such as A1-A4 C1-C3 E5.")
    elif typed:
        message = _("{text} is not a cell. Type a column and a row, such as E5.")
    else:
        message = _("Type a column and a row, such as E5.")
    raise UnreadableMove(message.format(text=quote(text.strip())))


def _read_ship(first: str, last: str, size: int) -> Ship:
    bow, stern = read_cell(first, size), read_cell(last, size)
    assert bow is not None
    assert stern is not None
    ship = grid.ship_between(bow, stern)
    if ship is None:
        message = _("A ship lies in one row or one column, but {first} and {last} do not.")
        raise IllegalMove(message.format(first=cell_name(bow), last=cell_name(stern)))
    return ship
