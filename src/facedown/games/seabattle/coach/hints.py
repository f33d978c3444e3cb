"""Hints for Sea Battle: a nudge, then the facts, then a fleet or a shot."""

from random import Random

from facedown.games.seabattle import grid, notation
from facedown.games.seabattle.coach import evaluation
from facedown.games.seabattle.coach.knowledge import Knowledge, can_make_room_for_singles
from facedown.games.seabattle.grid import NAMES, Cell
from facedown.games.seabattle.notation import cell_name, shown
from facedown.games.seabattle.rules import Sea
from facedown.games.seabattle.solver import hiding
from facedown.kit.coach import Hint
from facedown.kit.text import _, join_sentences, ngettext


def for_fleet(sea: Sea, rng: Random) -> Hint:
    if can_make_room_for_singles(sea):
        nudge = _("Which of your ships will be the hardest to find?")
        reason = _(
            "A ship of length 1 is found only by luck. Crowd the longer ships together, so that "
            "sinking them clears little water, and leave the rest of the board to the small ones."
        )
    else:
        nudge = _("Where would you shoot first, if this were the enemy's board?")
        reason = _(
            "A shooter learns from any pattern. Use the edges as readily as the middle, and keep "
            "ships apart, so that the shots around one do not find another."
        )
    fleet = notation.write_fleet(hiding.hide(sea, rng))
    return Hint(nudge=nudge, reason=reason, move=fleet, exact=False)


def for_shot(board: Knowledge, rng: Random) -> Hint:
    found = evaluation.evaluate(board)
    highest = found.highest()
    cell = rng.choice([x for x in highest if board.wound_beside(x) is not None] or highest)
    nudge, facts = _finish(board, cell) or _search(board)
    best = _("The best chance of a hit is {chance}.").format(chance=found.say(cell))
    return Hint(
        nudge=nudge,
        reason=join_sentences([facts, best]),
        picture=evaluation.picture(board, found),
        move=NAMES[cell],
        exact=found.exact,
    )


def _finish(board: Knowledge, cell: Cell) -> tuple[str, str] | None:
    if line := board.line_ending_at(cell):
        facts = (
            _("The hits at {line} lie in a line, so they may well be one ship that goes on.")
            if board.sea.touching
            else _("The hits at {line} are one ship, and it must go on along their line.")
        )
        return _("What do your hits say about how a ship lies?"), facts.format(
            line=shown(line.name)
        )
    if (wound := board.wound_beside(cell)) is None:
        return None
    ways = len(board.places_over(wound))
    facts = ngettext(
        "The ship that was hit at {hit} has {count} way to lie.",
        "The ship that was hit at {hit} has {count} ways to lie.",
        ways,
    ).format(hit=cell_name(wound), count=ways)
    return _("A ship is wounded. Where does it have most room to go on?"), facts


def _search(board: Knowledge) -> tuple[str, str]:
    longest = max(ship.length for ship in board.places)
    if longest == 1:
        cells = board.unknown.bit_count()
        facts = ngettext(
            "Only ships of length 1 are left, with {count} cell to hide in.",
            "Only ships of length 1 are left, with {count} cells to hide in.",
            cells,
        ).format(count=cells)
        return _("Which cells can you rule out without a shot?"), facts
    if board.open == grid.square(board.sea.size):
        facts = (
            _("A ship has more ways to lie over the middle than over a corner.")
            if board.sea.touching
            else _(
                "A ship has more ways to lie over the middle, but one along an edge leaves more "
                "room for the others."
            )
        )
        return _("Even on an empty board, are all cells equally likely?"), facts
    ways = sum(ship.length == longest for ship in board.places)
    facts = ngettext(
        "A ship of length {length} still has {count} way to lie.",
        "A ship of length {length} still has {count} ways to lie.",
        ways,
    ).format(length=longest, count=ways)
    return _("Where is there still room for the longest ship afloat?"), facts
