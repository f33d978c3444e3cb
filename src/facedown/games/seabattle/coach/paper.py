"""Help with a game on paper: the player enters each of their shots, and the answer to it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random

from facedown.games.seabattle import grid, rules
from facedown.games.seabattle.coach import entries, hints
from facedown.games.seabattle.coach.clues import Clue, ConsistencyCheck, struck
from facedown.games.seabattle.coach.knowledge import Knowledge, cells_of
from facedown.games.seabattle.grid import DOWN, Cell, Ship
from facedown.games.seabattle.notation import cell_name, shown
from facedown.games.seabattle.rules import HIT, MISS, OPEN, SUNK, Sea
from facedown.kit import BadPosition, UnreadableMove
from facedown.kit.coach import Blank, Page, conflict_among
from facedown.kit.text import _, join_list, ngettext, pgettext

_MARKS = {"miss": MISS, "hit": HIT, "sunk": SUNK}


def typing_help(sea: Sea) -> list[str]:
    lines = [
        _("Enter each of your own shots in order, with its answer: E5 miss, E5 hit or E5 sunk."),
        _("The answer can also be m, h or s, or мимо, ранил or убил."),
    ]
    if sea.touching:
        lines.append(_("If you are told which ship sank, add its length: E5 sunk 3."))
    return lines


def page(sea: Sea, typed: Sequence[str]) -> Page:
    clues = entries.read(sea, typed)
    lines, check = [entries.tell(clue) for clue in clues], ConsistencyCheck(sea, clues)
    sinkings = [index for index, clue in enumerate(clues) if clue.answer == "sunk"]
    afloat = len(sea.lengths) - len(sinkings)
    if afloat <= 0 and check.may_fit(whole := clues[: sinkings[len(sea.lengths) - 1] + 1]):
        if len(whole) < len(clues):
            raise UnreadableMove(_("The whole fleet is sunk, so there is no shot to add."))
        summary = ngettext(
            "The whole fleet is sunk, in {count} shot.",
            "The whole fleet is sunk, in {count} shots.",
            len(clues),
        )
        return Page(lines=lines, summary=summary.format(count=len(clues)), blanks=[], solved=True)
    if afloat > 0 and check.may_fit(clues):
        board = _board(sea, clues, check.placements(clues))
        try:
            hint = hints.for_shot(board, Random(len(clues)))
        except BadPosition:
            pass  # The count has found the proof that the quick search gave up on.
        else:
            blanks = _blanks(sea, board, hint.move)
            return Page(lines=lines, summary=_standing(board, afloat), blanks=blanks, hint=hint)
    # The first contradiction is the one to show, since later entries may only follow from it.
    end = bisect_left(range(len(clues)), True, key=lambda end: not check.may_fit(clues[:end]))
    conflict = conflict_among(clues[:end], check.may_fit)
    summary = _explain_conflict(sea, check, [clues[index] for index in conflict])
    return Page(lines=lines, summary=summary, blanks=[], conflict=conflict)


def _board(sea: Sea, clues: list[Clue], placements: list[Ship]) -> Knowledge:
    unsettled = [clue.cell for clue in clues if clue.answer == "sunk"]
    wrecks: list[Ship] = []
    # Settling one wreck takes its cells and its length from the others, which may settle them.
    while wreck := _only_placement(unsettled, placements):
        wrecks.append(wreck)
        unsettled = [cell for cell in unsettled if not wreck.cells >> cell & 1]
        taken, left = rules.claimed(sea, [wreck]), rules.unplaced(sea, wrecks)
        placements = [ship for ship in placements if ship.length in left and not ship.cells & taken]
    marks = {clue.cell: _MARKS[clue.answer] for clue in clues}
    marks |= dict.fromkeys(grid.each(cells_of(wrecks)), SUNK)
    target = tuple(
        "".join(marks.get(row * DOWN + column, OPEN) for column in range(sea.size))
        for row in range(sea.size)
    )
    hit = struck(clues)
    places = tuple(ship for ship in placements if ship.cells & ~hit)
    doubtful = tuple(ship for ship in placements if not ship.cells & ~hit)
    return Knowledge(sea, target, tuple(wrecks), places, doubtful)


def _only_placement(cells: list[Cell], placements: list[Ship]) -> Ship | None:
    for cell in cells:
        over = [ship for ship in placements if ship.cells >> cell & 1]
        if len(over) == 1:
            return over[0]
    return None


def _standing(board: Knowledge, afloat: int) -> str:
    if board.doubtful:
        message = ngettext("{count} ship is afloat.", "{count} ships are afloat.", afloat)
    else:
        message = ngettext(
            "{count} ship is afloat, of length {lengths}.",
            "{count} ships are afloat, of lengths {lengths}.",
            afloat,
        )
    return message.format(count=afloat, lengths=join_list(board.afloat))


def _blanks(sea: Sea, board: Knowledge, cell: str) -> list[Blank]:
    answers = {"miss": _("Miss"), "hit": pgettext("answer to a shot", "Hit"), "sunk": _("Sunk")}
    if sea.touching:
        message = _("Length {length}: sunk")
        answers |= {f"sunk {length}": message.format(length=length) for length in board.afloat}
    return [Blank(_("Shot"), shown(cell)), Blank(_("Answer"), "miss", answers)]


def _explain_conflict(sea: Sea, check: ConsistencyCheck, clues: list[Clue]) -> str:
    """What is wrong with clues that cannot all be true."""
    for one, another in combinations(clues, 2):
        if one.cell == another.cell:
            return _("{cell} has been given two answers.").format(cell=cell_name(one.cell))
    hit, placements = struck(clues), check.placements(clues)
    for cell in () if sea.touching else grid.each(hit):
        for corner in grid.each(grid.corners(1 << cell) & hit):
            message = _("The hits at {cell} and {other} meet at a corner, but ships may not touch.")
            return message.format(cell=cell_name(cell), other=cell_name(corner))
    sunk: Counter[int] = Counter()
    for clue in reversed(clues):
        lengths = {ship.length for ship in placements if ship.cells >> clue.cell & 1}
        if clue.answer != "miss" and not lengths:
            return _why_no_ship(sea, clue, clues)
        if clue.answer == "sunk" and len(lengths) == 1:
            sunk.update(lengths)
    for length in sunk - Counter(sea.lengths):
        message = _("More ships of length {length} are sunk than the fleet has.")
        return message.format(length=length)
    for length in Counter(sea.lengths) - Counter(ship.length for ship in placements):
        message = _("These marks leave too little room for the ships of length {length}.")
        return message.format(length=length)
    return _("The ships cannot all be placed so that they fit these marks.")


def _why_no_ship(sea: Sea, clue: Clue, clues: list[Clue]) -> str:
    """Why no ship can lie on a struck cell."""
    name, near = cell_name(clue.cell), grid.beside(1 << clue.cell)
    for earlier in () if sea.touching else clues[: clues.index(clue)]:
        if earlier.answer == "sunk" and near >> earlier.cell & 1:
            message = _("{cell} touches the sunk ship at {ship}, and ships may not touch.")
            return message.format(cell=name, ship=cell_name(earlier.cell))
    if clue.answer == "sunk":
        return _("No ship of this fleet can have been sunk at {cell}.").format(cell=name)
    message = _("The ship at {cell} was hit and did not sink, but it has no way to go on.")
    return message.format(cell=name)
