"""From values to a move: play to win, and not just to keep the value."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from facedown.games.pigtail.expert.evaluators import Evaluator
from facedown.games.pigtail.expert.force_progress import quickest
from facedown.games.pigtail.rules import MOST_STANDINGS
from facedown.games.pigtail.solver.positions import (
    DRAW,
    MOVES,
    NO_MOVE,
    Positions,
    Values,
    by_move,
    is_over,
    successors,
)


class Care(NamedTuple):
    slack: float  # Values this close count as equal.
    ahead: float  # A value above this is a better position, and not noise.
    budget: int  # Positions for the search for headway.


EXACT = Care(slack=0.00002, ahead=0.00002, budget=3000)
DISTILLED = Care(slack=0.001, ahead=0.01, budget=60)


def with_ties(values: Values, stood: Mapping[str, int]) -> Values:
    """`stood` is how often the position after each play has stood. A third time is a tie."""
    times = np.array([stood.get(move, 0) for move in MOVES])
    return np.where((times + 1 >= MOST_STANDINGS) & (values != NO_MOVE), 0, values)


def choose(
    position: Positions, values: Values, stood: Mapping[str, int], evaluator: Evaluator
) -> int:
    care = EXACT if evaluator.exact else DISTILLED
    times = [stood.get(move, 0) for move in MOVES]
    worth = with_ties(values, stood)
    if not evaluator.exact and any(times) and worth.max() > care.ahead:
        # Play has come round, so the network's hope for these plays has not come true.
        worth = np.where(times, np.minimum(worth, 0), worth)
    best = float(worth.max())
    equal = np.flatnonzero(worth >= best - care.slack).tolist()

    if best > care.ahead and len(equal) > 1:
        equal = (
            [DRAW]
            if DRAW in equal
            else quickest(position, equal, best, evaluator, care.slack, care.budget)
        )
    if len(equal) == 1:
        return int(equal[0])
    room = room_to_err(position, evaluator)[0]
    # A play that has stood is one in which the opponent has already found the way.
    return int(max(equal, key=lambda move: (-times[move], room[move])))


def room_to_err(positions: Positions, evaluator: Evaluator) -> Values:
    """After each move, what an opponent who picked any move would give away on average."""
    after, possible = successors(positions, evaluator.ranks)
    open_ones = possible & ~is_over(after)
    theirs = evaluator.moves(after[open_ones])
    legal = theirs != NO_MOVE
    room = np.zeros(possible.shape, np.float32)
    room[open_ones] = theirs.max(axis=1) - (theirs * legal).sum(axis=1) / legal.sum(axis=1)
    return by_move(positions, room)
