"""Chooses a move from the values, with tie-breaks that avoid repetition and invite mistakes."""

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


class Tolerances(NamedTuple):
    """How finely the values can be trusted."""

    slack: float  # Values this close count as equal.
    ahead: float  # A value above this is a better position, and not noise.
    budget: int  # The most positions that `force_progress` may search.


EXACT = Tolerances(slack=0.00002, ahead=0.00002, budget=3000)
DISTILLED = Tolerances(slack=0.001, ahead=0.01, budget=60)


def with_ties(values: Values, stood: Mapping[str, int]) -> Values:
    """`stood` is how often the position after each play has stood. A third time is a tie."""
    times = np.array([stood.get(move, 0) for move in MOVES])
    return np.where((times + 1 >= MOST_STANDINGS) & (values != NO_MOVE), 0, values)


def choose(
    position: Positions, values: Values, stood: Mapping[str, int], evaluator: Evaluator
) -> int:
    tolerances = EXACT if evaluator.exact else DISTILLED
    times = [stood.get(move, 0) for move in MOVES]
    worth = with_ties(values, stood)
    if not evaluator.exact and any(times) and worth.max() > tolerances.ahead:
        # A position has repeated, so the network overrates the plays that repeat it.
        worth = np.where(times, np.minimum(worth, 0), worth)
    best = float(worth.max())
    equal = np.flatnonzero(worth >= best - tolerances.slack).tolist()

    if best > tolerances.ahead and len(equal) > 1:
        equal = (
            [DRAW]
            if DRAW in equal
            else quickest(position, equal, best, evaluator, tolerances.slack, tolerances.budget)
        )
    if len(equal) == 1:
        return int(equal[0])
    mistakes = expected_mistake(position, evaluator)[0]
    # Avoid repeated positions: the opponent has already found the right reply there.
    return int(max(equal, key=lambda move: (-times[move], mistakes[move])))


def expected_mistake(positions: Positions, evaluator: Evaluator) -> Values:
    """After each move, the value that an opponent who moves at random loses on average."""
    after, possible = successors(positions, evaluator.ranks)
    open_ones = possible & ~is_over(after)
    theirs = evaluator.moves(after[open_ones])
    legal = theirs != NO_MOVE
    mistakes = np.zeros(possible.shape, np.float32)
    mistakes[open_ones] = theirs.max(axis=1) - (theirs * legal).sum(axis=1) / legal.sum(axis=1)
    return by_move(positions, mistakes)
