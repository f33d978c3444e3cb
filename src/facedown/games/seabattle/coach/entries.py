"""Reads the entries of a game played elsewhere, each a shot and its answer, and writes them."""

import re
from collections.abc import Sequence

from facedown.games.seabattle import faults, notation
from facedown.games.seabattle.coach.clues import Clue
from facedown.games.seabattle.grid import Cell
from facedown.games.seabattle.notation import cell_name
from facedown.games.seabattle.rules import Answer, Sea
from facedown.kit import IllegalMove, UnreadableMove
from facedown.kit.text import W_, Words, _, fold, quote

_ANSWERS = Words[Answer](
    {"miss": W_("miss missed m"), "hit": W_("hit h"), "sunk": W_("sunk sank sink s")},
    always={
        "miss": "o мимо промах aigua はずれ ハズレ 外れ 未中 未命中 没中",
        "hit": "x ранил ранен ранила попал попала tocat 命中 当たり あたり 击中",
        "sunk": "# убил убит убила потопил потоплен enfonsat 撃沈 沈没 击沉",
    },
)
_GAP = "[ ,:;=、–—-]*"
_ENTRY = re.compile(
    rf"(?P<cell>\w[ ,-]?[0-9]{{1,3}}|[0-9]{{1,3}}[ ,-]?\w){_GAP}"
    rf"(?P<word>[^\W\d]+|#){_GAP}(?P<length>[0-9]{{1,2}})?[.!。]*"
)


def read(sea: Sea, entries: Sequence[str]) -> list[Clue]:
    """A second, different answer for a cell is accepted here, and shown later as a conflict."""
    clues: list[Clue] = []
    shot = 0
    for entry in entries:
        cell, answer, length = _read_one(sea, entry)
        if any((clue.cell, clue.answer) == (cell, answer) for clue in clues):
            raise UnreadableMove(_("You have already shot at {cell}.").format(cell=cell_name(cell)))
        shot |= 1 << cell
        clues.append(Clue(cell, answer, length, shot))
    return clues


def tell(clue: Clue) -> str:
    told = {"miss": _("{cell}: miss"), "hit": _("{cell}: hit"), "sunk": _("{cell}: sunk")}
    message = _("{cell}: sunk, length {length}") if clue.length else told[clue.answer]
    return message.format(cell=cell_name(clue.cell), length=clue.length)


def _read_one(sea: Sea, entry: str) -> tuple[Cell, Answer, int | None]:
    found = _ENTRY.fullmatch(fold(entry))
    try:
        cell = None if found is None else notation.read_cell(found["cell"], sea.size)
    except IllegalMove as error:
        raise UnreadableMove(str(error)) from None
    answer = None if found is None else _ANSWERS.get(found["word"])
    if found is None or cell is None or answer is None:
        message = _("{text} is not a shot. Type a cell and miss, hit or sunk, such as E5 miss.")
        raise UnreadableMove(message.format(text=quote(entry.strip())))
    if found["length"] is None:
        return cell, answer, None
    if answer != "sunk":
        raise UnreadableMove(_("A length is given only for a sunk ship."))
    if fault := faults.of_length(sea, (), length := int(found["length"])):
        raise UnreadableMove(fault)
    return cell, answer, length
