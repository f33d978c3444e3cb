"""How far the adversary leaves its equilibrium to punish a habit.

Raise the odds of the Adventurer's chance by a factor, and call the result the position's ceiling.
A mix is safe if no reply can make the expected ceiling rise. Then no way of playing wins the fight
more often than its first ceiling says, however long it lasts.

The equilibrium is safe with room to spare, and the lean spends that room. Some comes from luck, as
raising odds is concave. The rest comes from the factor, which falls whenever the player breaks the
habit: only then can the lean be punished.
"""

from collections.abc import Callable, Sequence

import numpy as np

from facedown.games.arena.rules import Strategy
from facedown.games.arena.solver.duel_round import raise_odds
from facedown.games.arena.solver.equilibrium import SIDE, Floats, maximise, solve

ROUND_RISK = 0.03  # The most that one round's lean can add to the Adventurer's chance.
FIGHT_RISK = 3.0  # The most that all of a fight's leans can multiply the Adventurer's odds by.
HALF_TRUST = 6  # After so many rounds seen, the adversary leans half as far as is safe.
PATIENCE = 40  # Rounds.

_LASTING_RISK = 2.0  # What the factor falls towards.
_FADE = 0.75  # The share of that fall which is still to come after one more break.
_DEFEND = list(Strategy).index(Strategy.DEFEND)
_ROUNDING = 1e-9


def equilibrium(game: Floats) -> tuple[float, Floats, Floats]:
    """A round's value, the Adventurer's mix and the adversary's."""
    theirs, own = np.empty(SIDE), np.empty(SIDE)
    value, _support = solve(game, theirs, own)
    return value, theirs, own


def lean(
    matrix: Callable[[float], Floats], habit: Sequence[int] | None, round_number: int
) -> Floats:
    """The adversary's mix. `matrix` gives the round's game with its odds raised by a factor."""
    game, counts = matrix(1.0), _evidence(habit, round_number)
    value, _theirs, steady = equilibrium(game)
    seen, span = counts.sum(), game.max() - game.min()
    if span < _ROUNDING:
        return np.full(SIDE, 1 / SIDE)  # All are alike here, but any one alone might stall.
    if seen == 0:
        return steady

    # This fight has had no more breaks than rounds, and no more than the whole campaign has.
    breaks, keeps_habit = round_number - 1, np.zeros((SIDE, 1), np.bool_)
    if habit is not None:
        breaks = min(breaks, sum(habit) - max(habit))
        keeps_habit[:, 0] = [count == max(habit) for count in habit]
    factor, lower_factor = odds_factor(breaks), odds_factor(breaks + 1)
    ceilings = np.where(keeps_habit, matrix(factor), matrix(lower_factor))
    excess = np.vstack((game - value - ROUND_RISK, ceilings - raise_odds(value, factor)))
    bold = _cheapest((counts / seen @ game - game.min()) / span, excess / span)
    if bold is None:
        return steady
    trust = seen / (seen + HALF_TRUST)
    mix: Floats = (1 - trust) * steady + trust * bold  # Between two safe mixes, all are safe.
    return mix


def _evidence(habit: Sequence[int] | None, round_number: int) -> Floats:
    """How often the Adventurer is taken to have used each strategy.

    The equilibrium need not feint at an unhurt Adventurer, who gains nothing by defending, and so
    would let one who does it anyway stall for a tie. A fight that drags on therefore counts as
    defending, whatever the habits say, and also when the view has none.
    """
    counts = np.zeros(SIDE) if habit is None else np.array(habit, np.float64)
    counts[_DEFEND] += max(0, round_number - PATIENCE)
    return counts


def odds_factor(breaks: int) -> float:
    return float(_LASTING_RISK * (FIGHT_RISK / _LASTING_RISK) ** _FADE**breaks)


def _cheapest(costs: Floats, excess: Floats) -> Floats | None:
    """The mix of least cost, from 0 to 1, under which no row of `excess` is above nothing."""
    limits = len(excess) + 1
    table = np.zeros((limits + 1, SIDE + 1))
    table[:-2, :SIDE] = excess - _ROUNDING
    table[-2] = 1.0  # The shares add up to 1 at most, and reach it because each is a gain.
    table[-1, :SIDE] = costs - 2.0
    mix = np.empty(SIDE)
    maximise(table, mix, np.empty(limits))
    # The promise rests on this check, and not on the arithmetic that found the mix.
    if abs(mix.sum() - 1) > _ROUNDING or (excess @ mix).max() > 2 * _ROUNDING:
        return None
    return mix
