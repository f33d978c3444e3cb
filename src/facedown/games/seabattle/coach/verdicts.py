"""Verdicts for Sea Battle: a shot's loss and luck, both in the chance of a hit."""

from facedown.games.seabattle import grid, rules
from facedown.games.seabattle.coach import evaluation, reasons
from facedown.games.seabattle.coach.knowledge import (
    Knowledge,
    can_make_room_for_singles,
    share_struck,
)
from facedown.games.seabattle.game import View
from facedown.games.seabattle.grid import NAMES, Cell
from facedown.games.seabattle.rules import MISS, Fleet, Sea
from facedown.kit.coach import Verdict
from facedown.kit.text import _, join_sentences, ngettext


def for_fleet(sea: Sea, fleet: Fleet) -> Verdict:
    why = _("A fleet is not graded: how well it hides depends on who hunts it.")
    if can_make_room_for_singles(sea):
        longer = rules.claimed(sea, (ship for ship in fleet if ship.length > 1))
        water = (grid.square(sea.size) & ~longer).bit_count()
        room = ngettext(
            "This one leaves the ships of length 1 with {count} cell to hide in.",
            "This one leaves the ships of length 1 with {count} cells to hide in.",
            water,
        )
        why = join_sentences([why, room.format(count=water)])
    return Verdict(best=None, loss=None, exact=True, why=why, standing=0.0)


def for_shot(board: Knowledge, cell: Cell) -> Verdict:
    found = evaluation.for_judging(board, cell)
    if found.is_too_rough(cell):
        why = _("The board is too crowded to estimate the chances, so the shot is not graded.")
        return Verdict(best=None, loss=None, exact=False, why=why, standing=share_struck(board))
    best, kind, loss = cell, None, found.loss(cell)
    if not loss:
        sentences = reasons.praise(board, found, cell)
    elif evaluation.is_planned(board, found, cell):
        loss, sentences = 0.0, reasons.as_the_expert(board, found, cell)
    else:
        best = found.nearest_best(board, cell)
        kind, sentences = reasons.blame(board, found, cell, best)
    return Verdict(
        best=NAMES[best],
        loss=loss,
        exact=found.exact,
        why=join_sentences(sentences),
        kind=kind,
        standing=share_struck(board),
        picture=evaluation.picture(board, found),
    )


def luck(board: Knowledge, cell: Cell, after: View) -> float:
    """The result of a shot (1 for a hit, 0 for a miss), less its chance of a hit."""
    missed = grid.marked(after["target"], MISS) >> cell & 1
    return (1 - missed) - evaluation.for_judging(board, cell).chances[cell]
