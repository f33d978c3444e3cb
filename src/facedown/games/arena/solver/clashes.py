"""A round's rules as arrays, for the kernels of both solvers."""

import numpy as np
from numpy.typing import NDArray

from facedown.games.arena.rules import EFFECTS, LIFE_PER_HEAD, Effect, Strategy

CODES = {effect: code for code, effect in enumerate(Effect)}
NONE, HEALED, PENALISED = CODES[Effect.NONE], CODES[Effect.HEALED], CODES[Effect.PENALISED]
SWINGS = np.array([LIFE_PER_HEAD[effect] for effect in Effect])  # By code.

_CLASHES = [
    [(CODES[EFFECTS[own, theirs]], CODES[EFFECTS[theirs, own]]) for theirs in Strategy]
    for own in Strategy
]
# The sixteen clashes give only eleven distinct pairs of effects, the Adventurer's first.
_PAIRS = sorted({pair for row in _CLASHES for pair in row})
EFFECT_PAIRS = np.array(_PAIRS)
PAIR_OF_CLASH = np.array([[_PAIRS.index(pair) for pair in row] for row in _CLASHES])


def coin_odds(most: int) -> NDArray[np.float64]:
    """The chance of each number of heads, for each number of coins."""
    odds = np.zeros((most + 1, most + 1))
    odds[0, 0] = 1.0
    for coins in range(1, most + 1):
        odds[coins] = (odds[coins - 1] + np.roll(odds[coins - 1], 1)) / 2
    return odds
