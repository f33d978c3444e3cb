"""Solves one fight during play, within a fixed amount of work."""

from functools import lru_cache
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from facedown.games.arena.rules import Strategy
from facedown.games.arena.solver.fight import Fight
from facedown.games.arena.solver.fight_arrays import Matchup, Stats
from facedown.games.arena.solver.rounds import Floats

EXACT_WITHIN = 1e-4
WORK = 10_000_000  # Cells times cycles: about half a second.
_FEWEST_CYCLES = 6
_TOLERANCE = 1e-6
# Solved fights are kept, so these bound their memory.
_LONGEST_LIFE = 200
_MOST_THROWS = 10_000  # A fighter's pairs of skills, times the square of the most coins.


class Estimate(NamedTuple):
    values: Floats
    error: float  # The most that any of them is off.


def evaluate_strategies(
    matchup: Matchup,
    prize: Floats,
    round_number: int,
    hero: Stats,
    foe: Stats,
    against: Strategy | None = None,
) -> Estimate:
    """What each strategy is worth. `prize` is the worth of a victory by the life left."""
    top = float(prize.max()) or 1.0
    fight, scale = _solved(matchup, tuple(prize / top), WORK)
    values = fight.strategies(
        round_number, _scaled_down(hero, scale), _scaled_down(foe, scale), against
    )
    return Estimate(top * values, top * fight.slack if scale == 1 else inf)


def chances_to_win(matchup: Matchup, work: int) -> Estimate:
    """For each life that the Adventurer may bring."""
    fight, scale = _solved(matchup, (1.0,) * matchup.hero.life, work)
    chances = np.repeat(fight.opening(), scale)[: matchup.hero.life]
    return Estimate(chances, fight.slack if scale == 1 else inf)


@lru_cache(maxsize=256)
def _solved(matchup: Matchup, prize: tuple[float, ...], work: int) -> tuple[Fight, int]:
    """The solved fight and its scale. A fight that is too large is scaled down first."""
    model, scale = matchup, 1
    while _is_too_large(model, work) and max(*model.hero, *model.foe) > 1:
        scale += 1
        model = matchup._replace(
            hero=_scaled_down(matchup.hero, scale), foe=_scaled_down(matchup.foe, scale)
        )
    fight = Fight(model, np.array(prize[::scale]), _TOLERANCE, cycles=work // model.cells)
    if fight.slack > EXACT_WITHIN:
        fight.extrapolate()
    return fight, scale


def _is_too_large(matchup: Matchup, work: int) -> bool:
    hero, foe, _habit = matchup
    coins = max(*hero[1:], *foe[1:])
    return (
        matchup.cells * _FEWEST_CYCLES > work
        or foe.life > _LONGEST_LIFE
        or max(one.attack * one.defence for one in (hero, foe)) * coins**2 > _MOST_THROWS
    )


def _scaled_down(stats: Stats, scale: int) -> Stats:
    return Stats(*(ceil(number / scale) for number in stats))
