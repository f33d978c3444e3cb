"""How far off the network's values may be, and a closer look at them by search.

The network is least sure with a small deck, where one card can decide the game. The constants were
fitted to exact values from games between all the levels.
"""

from typing import NamedTuple

import numpy as np

from facedown.games.pigtail.counts import Counts, size
from facedown.games.pigtail.expert.evaluators import Evaluator
from facedown.games.pigtail.solver.endgame import Endgame
from facedown.games.pigtail.solver.positions import MOVES, NO_MOVE, Positions, Values, look_ahead

PLIES = 3  # Deeper searches were no more reliable.
PROOF_DECK, PROOF_BUDGET = 4, 3000  # With a larger deck, so short a search seldom ends.
DRIFT_WEIGHT = 0.75


class Estimate(NamedTuple):
    values: Values  # Of each move.
    error: float  # A smaller gap between two of them may be no gap at all.


def usual_error(deck: int) -> float:
    """The network's error in a gap between moves is nearly always below this."""
    return 0.45 / deck


def worst_error(deck: int) -> float:
    """A larger gap is almost surely real, and needs no search."""
    return 40 / deck**2


def searched(position: Positions, counts: Counts, evaluator: Evaluator) -> Estimate:
    """Proven values if the endgame is short, and otherwise those of a few plies of expectimax.

    True values would be the same at every depth. So the more they drift, the larger the error.
    """
    deck = size(counts.deck)
    if deck <= PROOF_DECK and (proven := Endgame(counts, PROOF_BUDGET).values()):
        return Estimate(np.array([proven.get(move, NO_MOVE) for move in MOVES], np.float32), 0)
    by_depth = np.concatenate([expectimax(position, evaluator, x) for x in range(PLIES + 1)])
    drift = float(np.ptp(by_depth, axis=0).max())
    return Estimate(by_depth[-1], usual_error(deck) + DRIFT_WEIGHT * drift)


def expectimax(positions: Positions, evaluator: Evaluator, plies: int) -> Values:
    """The value of each move, with the evaluator asked only so many moves later."""
    if not plies:
        return evaluator.moves(positions)
    return look_ahead(
        positions, evaluator.ranks, lambda x: expectimax(x, evaluator, plies - 1).max(axis=1)
    )
