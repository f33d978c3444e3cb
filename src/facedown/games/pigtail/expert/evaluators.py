"""Where move values come from: a kept table, a solution on the spot, or the network."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from facedown.games.pigtail.expert import network
from facedown.games.pigtail.solver.lookup import Solved
from facedown.games.pigtail.solver.positions import Positions, Values
from facedown.games.pigtail.solver.tablebase import Tablebase

MOST_RANKS_ON_THE_SPOT = 6  # 0.3 s and 35 MB. One more takes four times both.


class Evaluator(NamedTuple):
    ranks: int
    exact: bool
    moves: Callable[[Positions], Values]  # The value of each move.


def evaluator_for(ranks: int) -> Evaluator:
    if ranks <= MOST_RANKS_ON_THE_SPOT:
        solved = _on_the_spot(ranks)
    elif (tablebase := Tablebase(ranks, whole=True)).has(4 * ranks):
        solved = Solved(ranks, tablebase.read)
    else:
        return distilled(ranks)
    return Evaluator(ranks, True, solved.moves)


def distilled(ranks: int) -> Evaluator:
    return Evaluator(ranks, False, partial(network.guess, ranks=ranks))


@cache
def _on_the_spot(ranks: int) -> Solved:
    from facedown.games.pigtail.solver.solve_all import solve_in_memory

    return Solved(ranks, solve_in_memory(ranks).__getitem__)
