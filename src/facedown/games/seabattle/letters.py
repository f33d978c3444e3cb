"""Columns and cells as a person reads them. The notation is Latin in every language."""

import re

from facedown.core.language import current_language
from facedown.games.seabattle.grid import COLUMNS, NAMES, Cell

# Russian players skip Ё and Й. Their Е looks like E and is another column, so a board that is
# typed at in Russian letters must be labelled in them.
_RUSSIAN = dict(zip(COLUMNS, "АБВГДЕЖЗИКЛМНОП", strict=True))
_COLUMN = re.compile(rf"\b[{COLUMNS}](?=[0-9])")


def columns(size: int) -> list[str]:
    return list(_RUSSIAN.values() if current_language() == "ru" else COLUMNS)[:size]


def shown(notation: str) -> str:
    """A cell, a ship or a fleet in the reader's letters. Typed back, it means the same."""
    if current_language() != "ru":
        return notation
    return _COLUMN.sub(lambda column: _RUSSIAN[column[0]], notation)


def cell_name(cell: Cell) -> str:
    return shown(NAMES[cell])
