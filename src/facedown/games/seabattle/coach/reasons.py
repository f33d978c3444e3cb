"""Why a shot is good or poor: a fact that can be checked on the board, and then the chances."""

from facedown.games.seabattle import grid
from facedown.games.seabattle.coach import kinds
from facedown.games.seabattle.coach.evaluation import Evaluation
from facedown.games.seabattle.coach.knowledge import Knowledge
from facedown.games.seabattle.grid import Cell
from facedown.games.seabattle.notation import cell_name, shown
from facedown.kit.text import _, ngettext

Sentences = tuple[str | None, str]  # The fact, if there is one, and the chances.


def praise(board: Knowledge, found: Evaluation, cell: Cell) -> Sentences:
    if not found.exact:
        chance = _("No cell was clearly likelier than {cell}, at {chance}.")
    elif found.chances[cell] == 1:
        chance = _("{cell} was a sure hit.")
    elif len(found.best) == 1:
        chance = _("{cell} had the best chance of a hit: {chance}.")
    else:
        chance = _("No cell had a better chance of a hit than {cell}: {chance}.")
    return _strength(board, cell), chance.format(cell=cell_name(cell), chance=found.say(cell))


def as_the_expert(board: Knowledge, found: Evaluation, cell: Cell) -> Sentences:
    """For one of the expert's shots that is not the likeliest."""
    aim = None
    if board.sea.touching:
        aim = _("The expert searches along evenly spaced diagonals, which leave a ship no gap.")
    elif found.exact:
        aim = _("The expert allows for people's habits, such as keeping ships to the edges.")
    best = found.nearest_best(board, cell)
    chances = _("The expert also shoots at {cell}, with {chance} against {better} at {best}.")
    return aim, _compare(chances, found, cell, best)


def blame(board: Knowledge, found: Evaluation, cell: Cell, best: Cell) -> tuple[str, Sentences]:
    """The kind of mistake, and its explanation."""
    too_near = None if board.sea.touching else _too_near(board, cell)
    if empty := too_near or _no_room(board, found, cell):
        chance = _("The chance of a hit at {best} was {chance}.")
        kind = kinds.TOO_NEAR if too_near else kinds.NO_ROOM
        return kind, (empty, chance.format(best=cell_name(best), chance=found.say(best)))
    chances = _("The chance of a hit was {chance} at {cell}, and {better} at {best}.")
    chances = _compare(chances, found, cell, best)
    facts = (explain(board, cell, best) for explain in (_missed_follow_up, _fewer_ways, _crowding))
    return _kind_of_poor_chance(board, cell, best), (next(filter(None, facts), None), chances)


def _compare(message: str, found: Evaluation, cell: Cell, best: Cell) -> str:
    return message.format(
        cell=cell_name(cell),
        chance=found.say(cell, best),
        best=cell_name(best),
        better=found.say(best, cell),
    )


def _kind_of_poor_chance(board: Knowledge, cell: Cell, best: Cell) -> str:
    if board.wound_beside(best) is None:
        return kinds.UNLIKELY_CELL
    return kinds.LEFT_WOUNDED if board.wound_beside(cell) is None else kinds.WRONG_DIRECTION


def _strength(board: Knowledge, cell: Cell) -> str | None:
    wound = board.wound_beside(cell)
    if wound is not None and all(ship.cells >> cell & 1 for ship in board.places_over(wound)):
        message = _("The ship that was hit at {hit} had to go on to {cell}.")
        return message.format(hit=cell_name(wound), cell=cell_name(cell))
    if line := board.line_ending_at(cell):
        return _("The shot continued the line of the hits at {line}.").format(line=shown(line.name))
    if wound is not None:
        return _("The shot followed up the hit at {hit}.").format(hit=cell_name(wound))
    if (longest := board.afloat[0]) == 1:
        cells = board.unknown.bit_count()
        return ngettext(
            "Only ships of length 1 were left, with {count} cell to hide in.",
            "Only ships of length 1 were left, with {count} cells to hide in.",
            cells,
        ).format(count=cells)
    ways = sum(ship.length == longest for ship in board.places_over(cell))
    if not ways:
        return None
    return ngettext(
        "The longest ship afloat had {count} way to lie there.",
        "The longest ship afloat had {count} ways to lie there.",
        ways,
    ).format(count=ways)


def _no_room(board: Knowledge, found: Evaluation, cell: Cell) -> str | None:
    name = cell_name(cell)
    if not board.places_over(cell):
        return _("No ship still afloat fits at {cell}.").format(cell=name)
    if found.chances[cell] or not found.exact:
        return None
    if len(board.afloat) == 1:
        message = _("The last ship was already hit at {hit}, and could not also lie at {cell}.")
        return message.format(hit=cell_name(next(grid.each(board.wounds))), cell=name)
    message = _("One ship would fit at {cell}, but no whole fleet with a ship there would.")
    return message.format(cell=name)


def _too_near(board: Knowledge, cell: Cell) -> str | None:
    name = cell_name(cell)
    for wreck in board.wrecks:
        if wreck.halo >> cell & 1:
            message = _("{cell} touches the sunk ship at {ship}, and ships may not touch.")
            return message.format(cell=name, ship=shown(wreck.name))
    if line := board.line_beside(cell):
        message = _("{cell} is off the line of the hits at {line}, and ships may not touch.")
        return message.format(cell=name, line=shown(line.name))
    for hit in grid.each(grid.corners(1 << cell) & board.wounds):
        message = _("{cell} is at a corner of the hit at {hit}, where no ship may lie.")
        return message.format(cell=name, hit=cell_name(hit))
    return None


def _missed_follow_up(board: Knowledge, cell: Cell, best: Cell) -> str | None:
    """How the shot failed to follow up a hit that the best shot follows up."""
    if (wound := board.wound_beside(best)) is None:
        return None
    if board.wound_beside(cell) is None:
        if any(ship.cells >> wound & 1 for ship in board.places_over(cell)):
            message = _("{cell} is not next to the hit at {hit}, so that ship may not reach it.")
        else:
            message = _("The ship that was hit at {hit} was left unfinished.")
        return message.format(cell=cell_name(cell), hit=cell_name(wound))
    line = board.line_beside(cell)
    if line and line == board.line_ending_at(best) and not board.line_ending_at(cell):
        message = _("{cell} is off the line of the hits at {line}.")
        return message.format(cell=cell_name(cell), line=shown(line.name))
    return None


def _fewer_ways(board: Knowledge, cell: Cell, best: Cell) -> str | None:
    here, there = board.places_over(cell), board.places_over(best)
    names = {"cell": cell_name(cell), "best": cell_name(best)}
    if (wound := board.wound_beside(best)) is not None:
        if wound != board.wound_beside(cell):
            return None
        fewer, more = (sum(x.cells >> wound & 1 for x in ships) for ships in (here, there))
        message = ngettext(
            "The ship that was hit at {hit} had {count} way to lie over {best}, "
            "and only {fewer} over {cell}.",
            "The ship that was hit at {hit} had {count} ways to lie over {best}, "
            "and only {fewer} over {cell}.",
            more,
        ).format(hit=cell_name(wound), count=more, fewer=fewer, **names)
        return message if fewer < more else None
    longest = max(ship.length for ship in there)
    if all(ship.length < longest for ship in here):
        message = _("A ship of length {length} could still lie at {best}, but not at {cell}.")
        return message.format(length=longest, **names)
    if len(here) < len(there):
        return ngettext(
            "A ship had {count} way to lie over {best}, and only {fewer} over {cell}.",
            "A ship had {count} ways to lie over {best}, and only {fewer} over {cell}.",
            len(there),
        ).format(count=len(there), fewer=len(here), **names)
    return None


def _crowding(board: Knowledge, cell: Cell, best: Cell) -> str | None:
    """Why cells by an edge or by cleared water do better than their ways suggest."""
    if board.sea.touching or board.wounds or len(board.afloat) == 1:
        return None
    more, fewer = (
        (grid.around(1 << x) & board.unknown & ~(1 << x)).bit_count() for x in (cell, best)
    )
    if more <= fewer:
        return None
    return ngettext(
        "A ship at {cell} would leave the others less room: it touches {count} cell where they "
        "could be, and {best} touches {fewer}.",
        "A ship at {cell} would leave the others less room: it touches {count} cells where they "
        "could be, and {best} touches {fewer}.",
        more,
    ).format(cell=cell_name(cell), best=cell_name(best), count=more, fewer=fewer)
