"""What a Sea Battle puzzle asks, and why its shots are right."""

from itertools import chain

from facedown.games.seabattle import grid
from facedown.games.seabattle.coach import evaluation, reasons
from facedown.games.seabattle.coach.knowledge import Knowledge
from facedown.games.seabattle.coach.puzzle_themes import FEWEST_SHOTS, SURE_HIT, WOUNDED_SHIP, Idea
from facedown.games.seabattle.grid import CELLS, Cell, Cells
from facedown.games.seabattle.notation import cell_name
from facedown.kit.coach import Grid
from facedown.kit.text import _, join_list, join_sentences, ngettext


def task(board: Knowledge, idea: Idea | None) -> str:
    afloat = _("Lengths afloat: {list}.").format(list=join_list(board.afloat))
    if board.sea.touching:
        rule = _("Ships may touch, but not overlap.")
    else:
        rule = _("Ships may not touch, even at a corner.")
    if idea and idea.theme == FEWEST_SHOTS:
        aim = ngettext(
            "With {count} well-chosen shot you are sure to hit the ship. Fire it.",
            "With {count} well-chosen shots you are sure to hit the ship. Fire one of them.",
            count := idea.search.bit_count(),
        ).format(count=count)
    elif idea and idea.theme == SURE_HIT:
        aim = _("Fire a shot that cannot miss.")
    else:
        aim = _("Fire where a hit is likeliest, if all fleets that fit are equally likely.")
    return join_sentences([aim, afloat, rule])


def explain(board: Knowledge, idea: Idea | None, tempting: Cell) -> str:
    return join_sentences([idea and _method(board, idea), refute(board, idea, tempting)])


def _method(board: Knowledge, idea: Idea) -> str:
    """How the right shots are found."""
    if not idea.ways:
        message = _(
            "Each ship alone could lie elsewhere. But the ships of lengths {first} and {second} "
            "must both fit, and every way to place them covers {cells}."
        )
        first, second = board.afloat[:2]
        return message.format(first=first, second=second, cells=_listed(idea.shots))
    count = len(idea.ways)
    if idea.theme == WOUNDED_SHIP:
        ways = ngettext(
            "The ship that was hit at {hit} has {count} way to lie.",
            "The ship that was hit at {hit} has {count} ways to lie.",
            count,
        ).format(hit=_listed(board.wounds), count=count)
    else:
        ways = ngettext(
            "A ship of length {length} still has {count} way to lie.",
            "A ship of length {length} still has {count} ways to lie.",
            count,
        ).format(length=idea.ways[0].length, count=count)
    if idea.search:
        message = _(
            "Shots at {cells} leave it nowhere to hide. The likeliest cell is not always the best."
        )
    elif all(ship.cells & idea.shots == idea.shots for ship in idea.ways):
        message = _("It must cover {cells}.")
    else:
        message = _("They overlap most at {cells}.")
    return join_sentences([ways, message.format(cells=_listed(idea.search or idea.shots))])


def refute(board: Knowledge, idea: Idea | None, cell: Cell) -> str:
    if idea and (count := idea.search.bit_count()):
        message = _("A search that starts at {cell} may take {more} shots, and not {count}.")
        return message.format(cell=cell_name(cell), more=count + 1, count=count)
    found = evaluation.evaluate(board)
    return join_sentences(reasons.blame(board, found, cell, found.nearest_best(board, cell))[1])


def picture(board: Knowledge, idea: Idea | None) -> Grid:
    """The figures that the task asks about."""
    found = evaluation.picture(board, evaluation.evaluate(board))
    if idea and (count := idea.search.bit_count()):
        found["caption"] = _("The most shots needed, by where the search starts")
        for square in chain.from_iterable(found["cells"]):
            if square["move"]:
                is_right = idea.shots >> CELLS[square["move"]] & 1
                square["share"], square["text"] = float(is_right), str(count + 1 - is_right)
    return found


def _listed(cells: Cells) -> str:
    return join_list(map(cell_name, grid.each(cells)))
