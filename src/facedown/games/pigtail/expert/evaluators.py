"""Picks the source of move values: a solution in memory, a tablebase on disk, or the network."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from facedown.games.pigtail.expert import network
from facedown.games.pigtail.solver.lookup import Solved
from facedown.games.pigtail.solver.positions import Positions, Values
from facedown.games.pigtail.solver.tablebase import Tablebase

MOST_RANKS_IN_MEMORY = 6  # 0.3 s and 35 MB. One more takes four times both.


class Evaluator(NamedTuple):
    """A source of move values for one size of pack."""

    ranks: int
    exact: bool
    moves: Callable[[Positions], Values]  # The value of each move.


def evaluator_for(ranks: int) -> Evaluator:
    if ranks <= MOST_RANKS_IN_MEMORY:
        solved = _solved_in_memory(ranks)
    elif (tablebase := Tablebase(ranks, whole=True)).has(4 * ranks):
        solved = Solved(ranks, tablebase.read)
    else:
        return distilled(ranks)
    return Evaluator(ranks, True, solved.moves)


def distilled(ranks: int) -> Evaluator:
    """The network, which was trained on exact values (knowledge distillation)."""
    return Evaluator(ranks, False, partial(network.predict, ranks=ranks))


@cache
def _solved_in_memory(ranks: int) -> Solved:
    from facedown.games.pigtail.solver.solve_all import solve_in_memory

    return Solved(ranks, solve_in_memory(ranks).__getitem__)
