"""One round of a fight in which both sides play their best.

A *plane* holds the Adventurer's chance for every pair of lives, the Adventurer's first, with the
fight's end at life 0. A *layer* holds a plane for every attack and defence of the Adventurer and
of the adversary, each less one. A layer of one plane is a round that starts without penalties.
"""

import numpy as np
from numpy.typing import NDArray

from facedown.games.arena.solver.clashes import (
    EFFECT_PAIRS,
    HEALED,
    NONE,
    PAIR_OF_CLASH,
    PENALISED,
    SWINGS,
)
from facedown.games.arena.solver.equilibrium import NO_SUPPORT, SIDE, Floats, solve, value_on
from facedown.kit.expert import kernel

Skills = tuple[int, int, int, int]  # The Adventurer's attack and defence, then the adversary's.


@kernel(inline="always")
def raise_odds(chance: float, factor: float) -> float:
    return factor * chance / (1.0 + (factor - 1.0) * chance)


@kernel(error_model="numpy")
def look_ahead(after: Floats, skills: Skills, odds: Floats, factor: float) -> Floats:
    """For each pair of effects, the plane that is expected from the next round's layer.

    Once both have chosen, each fighter's result depends on separate coins. So the expectation is
    taken over one fighter at a time, and for all lives at once. The odds of every chance in the
    layer are first raised by `factor`.
    """
    attack, defence, foe_attack, foe_defence = skills
    height, width = after.shape[-2:]
    planes = np.zeros((len(EFFECT_PAIRS), height, width))
    unpenalised, halfway = np.zeros((height, width)), np.zeros((height, width))
    _add_penalties(unpenalised, after, skills, 0, 0, odds, factor)
    for pair in range(len(EFFECT_PAIRS)):
        effect, foe_effect = EFFECT_PAIRS[pair, 0], EFFECT_PAIRS[pair, 1]
        if effect == PENALISED or foe_effect == PENALISED:
            # No clash both penalises and changes a life.
            against = foe_defence if effect == PENALISED else 0
            against_foe = defence if foe_effect == PENALISED else 0
            _add_penalties(planes[pair], after, skills, against, against_foe, odds, factor)
        else:
            coins, step = _swing(foe_effect, foe_defence, attack)
            _swing_across(halfway, unpenalised, odds, coins, step)
            coins, step = _swing(effect, defence, foe_attack)
            _swing_down(planes[pair], halfway, odds, coins, step)
    return planes


@kernel
def _swing(effect: int, own_defence: int, their_attack: int) -> tuple[int, int]:
    """How many coins change a fighter's life, and by how much for each head."""
    if effect == NONE:
        return 0, 0
    return own_defence if effect == HEALED else their_attack, SWINGS[effect]


@kernel
def _swing_across(target: Floats, plane: Floats, odds: Floats, coins: int, step: int) -> None:
    height, width = plane.shape
    for life in range(height):
        for foe_life in range(width):
            target[life, foe_life] = odds[coins, 0] * plane[life, foe_life]
    for heads in range(1, coins + 1):
        chance = odds[coins, heads]
        for foe_life in range(width):
            left = np.uint64(min(max(foe_life + step * heads, 0), width - 1))
            for life in range(height):
                target[life, foe_life] += chance * plane[life, left]


@kernel
def _swing_down(target: Floats, plane: Floats, odds: Floats, coins: int, step: int) -> None:
    height, width = plane.shape
    for heads in range(coins + 1):
        chance = odds[coins, heads]
        for life in range(height):
            left = np.uint64(min(max(life + step * heads, 0), height - 1))
            for foe_life in range(width):
                target[life, foe_life] += chance * plane[left, foe_life]


@kernel(error_model="numpy")
def _add_penalties(
    target: Floats,
    after: Floats,
    skills: Skills,
    against: int,
    against_foe: int,
    odds: Floats,
    factor: float,
) -> None:
    """Add up the planes that so many coins of penalty against each fighter may lead to."""
    if after.size == target.size:  # The penalties end before they can matter.
        skills, against, against_foe = (1, 1, 1, 1), 0, 0
    attack, defence, foe_attack, foe_defence = skills
    height, width = target.shape
    for loss in range(-min(against, attack - 1), min(against, defence - 1) + 1):
        a, d, chance = _penalty(attack, defence, loss, against, odds)
        for foe_loss in range(
            -min(against_foe, foe_attack - 1), min(against_foe, foe_defence - 1) + 1
        ):
            b, e, foe_chance = _penalty(foe_attack, foe_defence, foe_loss, against_foe, odds)
            plane, weight = after[a - 1, d - 1, b - 1, e - 1], chance * foe_chance
            for life in range(height):
                for foe_life in range(width):
                    value = plane[life, foe_life]
                    if factor != 1.0:  # Sweeps are spared the division.
                        value = raise_odds(value, factor)
                    target[life, foe_life] += weight * value


@kernel(error_model="numpy")
def _penalty(
    attack: int, defence: int, loss: int, coins: int, odds: Floats
) -> tuple[int, int, float]:
    """The skills after a loss, of attack if it is negative and else of defence, and its chance."""
    chance = 0.0
    for heads in range(coins + 1):
        ways = (-min(heads, attack - 1) == loss) + (min(heads, defence - 1) == loss)
        chance += odds[coins, heads] * ways / 2
    return attack + min(loss, 0), defence - max(loss, 0), chance


@kernel(error_model="numpy")
def solve_layer(
    layer: Floats,
    supports: NDArray[np.uint8],
    after: Floats,
    wanted: NDArray[np.int64],
    odds: Floats,
) -> None:
    """Fill a layer's planes for the wanted skills with the values of their matrix games."""
    game, row_mix, column_mix = np.empty((SIDE, SIDE)), np.empty(SIDE), np.empty(SIDE)
    height, width = after.shape[-2:]
    for n in range(len(wanted)):
        a, d, b, e = wanted[n, 0], wanted[n, 1], wanted[n, 2], wanted[n, 3]
        planes = look_ahead(after, (a, d, b, e), odds, 1.0)
        plane = layer[0, 0, 0, 0] if len(wanted) == 1 else layer[a - 1, d - 1, b - 1, e - 1]
        for life in range(1, height):
            plane[life, 0] = 1.0
            for foe_life in range(1, width):
                for i in range(SIDE):
                    for j in range(SIDE):
                        game[i, j] = planes[PAIR_OF_CLASH[i, j], life, foe_life]
                # The last sweep's support is likeliest, then those of the neighbours.
                support, value = NO_SUPPORT, np.nan
                for support in (
                    int(supports[n, life, foe_life]),
                    int(supports[n - 1, life, foe_life]),
                    int(supports[n, life, foe_life - 1]),
                    int(supports[n, life - 1, foe_life]),
                ):
                    value = value_on(game, support)
                    if not np.isnan(value):
                        break
                if np.isnan(value):
                    value, support = solve(game, row_mix, column_mix)
                plane[life, foe_life], supports[n, life, foe_life] = value, support
