"""The puzzles' themes. Each is a way of counting that a person can do on the board.

A theme only proposes its shots. The exact count of whole fleets says whether they are the best.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache, reduce
from operator import and_, or_
from typing import NamedTuple

from facedown.games.seabattle import grid, rules
from facedown.games.seabattle.coach.knowledge import Knowledge, cells_of
from facedown.games.seabattle.grid import Cells, Ship
from facedown.kit.puzzles import Difficulty
from facedown.kit.text import N_

LAST_SHIP = "last-ship"
WOUNDED_SHIP = "wounded-ship"
SURE_HIT = "sure-hit"
FEWEST_SHOTS = "fewest-shots"

LABELS = {
    LAST_SHIP: N_("Where the last ship must be"),
    WOUNDED_SHIP: N_("Which way the wounded ship lies"),
    SURE_HIT: N_("The shot that cannot miss"),
    FEWEST_SHOTS: N_("Search with the fewest shots"),
}

# Past these, counting is a chore.
_MOST_WAYS = 14
_MOST_AFLOAT = 4
_MOST_SHOTS = 5
_MOST_RIGHT = 0.6  # A larger share of right cells would be found by guessing.


class Idea(NamedTuple):
    """What a theme's way of counting makes of a board."""

    theme: str
    difficulty: Difficulty
    shots: Cells  # The ones that it finds.
    ways: Sequence[Ship] = ()  # The places that it counts, if they are those of one ship.
    search: Cells = 0  # One shortest search, for FEWEST_SHOTS.


def idea_in(board: Knowledge) -> Idea | None:
    if len(board.afloat) > _MOST_AFLOAT or board.afloat[0] == 1:
        return None
    if board.wounds:
        return _wounded_ship(board)
    if len(board.afloat) > 1:
        return _sure_hit(board)
    if not 1 < len(board.places) <= _MOST_WAYS:
        return None
    return _fewest_shots(board) or _last_ship(board)


def _last_ship(board: Knowledge) -> Idea | None:
    shots = _most_covered(board.places, board.open)
    if shots.bit_count() > _MOST_RIGHT * board.unknown.bit_count():
        return None
    return Idea(LAST_SHIP, _graded(len(board.places), easy=4, medium=8), shots, board.places)


def _fewest_shots(board: Knowledge) -> Idea | None:
    """It is a puzzle only if one of the likeliest cells is in no shortest search."""
    searches = _shortest_searches(board.places)
    count, shots = searches[0].bit_count(), reduce(or_, searches)
    if not 1 < count <= _MOST_SHOTS or shots.bit_count() > _MOST_RIGHT * board.unknown.bit_count():
        return None
    if not _most_covered(board.places, board.open) & ~shots:
        return None
    return Idea(FEWEST_SHOTS, _graded(count, easy=2, medium=3), shots, board.places, min(searches))


def _wounded_ship(board: Knowledge) -> Idea | None:
    ways = [ship for ship in board.places if ship.cells & board.wounds]
    shots = _most_covered(ways, board.open)
    sides = grid.beside(board.wounds) & board.open
    if board.wounds.bit_count() > 1 or len(ways) > _MOST_WAYS or not sides & ~shots:
        return None
    if len({ship.length for ship in ways}) > 1:
        difficulty = Difficulty.HARD
    else:
        difficulty = Difficulty.EASY if len(ways) <= 2 else Difficulty.MEDIUM
    return Idea(WOUNDED_SHIP, difficulty, shots, ways)


def _sure_hit(board: Knowledge) -> Idea | None:
    """Every way of one ship crosses a cell, or every way of the longest two together does."""
    ways = {n: [x for x in board.places if x.length == n] for n in board.afloat}
    for ships in ways.values():
        if shots := reduce(and_, (ship.cells for ship in ships)):
            return Idea(SURE_HIT, _graded(len(ships), easy=1, medium=_MOST_WAYS), shots, ships)
    longest, second = (ways[length] for length in board.afloat[:2])
    if len(second) > _MOST_WAYS:
        return None
    pairs = {
        ship.cells | another.cells
        for ship in longest
        for another in second
        if not another.cells & rules.claimed(board.sea, (ship,))
    }
    # Two ships with only two places need no thought.
    shots = reduce(and_, pairs) if len(pairs) > 1 else 0
    return Idea(SURE_HIT, Difficulty.HARD, shots) if shots else None


def _most_covered(ships: Sequence[Ship], among: Cells) -> Cells:
    ways = Counter(cell for ship in ships for cell in grid.each(ship.cells & among))
    most = max(ways.values())
    return sum(1 << cell for cell, count in ways.items() if count == most)


def _shortest_searches(places: Sequence[Ship]) -> list[Cells]:
    """Minimum hitting sets of the places, with at least one for each cell that is in any."""

    @cache
    def shortest(left: tuple[Cells, ...]) -> Cells:
        if not left:
            return 0
        return min((starting_at(1 << x, left) for x in grid.each(left[0])), key=int.bit_count)

    def starting_at(shot: Cells, left: tuple[Cells, ...]) -> Cells:
        return shot | shortest(tuple(cells for cells in left if not cells & shot))

    every = tuple(ship.cells for ship in places)
    searches = [starting_at(1 << cell, every) for cell in grid.each(cells_of(places))]
    return [search for search in searches if search.bit_count() == shortest(every).bit_count()]


def _graded(count: int, *, easy: int, medium: int) -> Difficulty:
    if count <= easy:
        return Difficulty.EASY
    return Difficulty.MEDIUM if count <= medium else Difficulty.HARD
