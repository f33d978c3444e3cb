"""Solves one fight during play, within a fixed amount of work."""

from functools import lru_cache
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from facedown.games.arena.rules import Strategy
from facedown.games.arena.solver.fight import Fight
from facedown.games.arena.solver.matchup import Matchup, Stats, fit_in_layers
from facedown.games.arena.solver.rounds import Floats

EXACT_WITHIN = 1e-4
WORK = 2_200_000  # Positions times cycles: about a fifth of a second.
ALWAYS_SOLVED = 60_000  # Outcomes. Puzzles come from such fights, and need them to be exact.
_TOLERANCE = 1e-5
_GUESSING_TOLERANCE = 1e-2
_MOST_POSITIONS = 700_000  # The standard bestiary's largest fight has a few less.
_MOST_TO_COMPARE = 2000  # Positions. A fight this small costs no more than a coarse model.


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
    top, (model, scale) = float(prize.max()) or 1.0, _fitted(matchup)
    fight = _solved(model, tuple((prize[::scale] / top).astype(np.float32).tolist()))
    values = fight.strategies(
        round_number, _scaled_down(hero, scale), _scaled_down(foe, scale), against
    )
    return Estimate(top * values, top * _error(fight, scale))


@lru_cache(maxsize=4096)
def chances_to_win(matchup: Matchup, *, in_full: bool) -> Estimate:
    """For each life that the Adventurer may bring.

    It is a quick guess, as many fights are compared, unless it is asked for `in_full`.
    """
    model, scale = _fitted(matchup)
    prize = np.ones(model.hero.life, np.float32)
    if in_full or model.positions <= _MOST_TO_COMPARE:
        fight = _solved(model, tuple(prize.tolist()))
    else:
        steps = 2 if model.hero.life * model.foe.life <= _MOST_TO_COMPARE // 4 else 1
        fight = Fight(model, prize, _GUESSING_TOLERANCE, steps=steps)
    return Estimate(np.repeat(fight.opening(), scale)[: matchup.hero.life], _error(fight, scale))


@lru_cache(maxsize=256)
def _solved(matchup: Matchup, shape: tuple[float, ...]) -> Fight:
    """The whole fight if the work allows it, and otherwise a coarse model."""
    prize, cycles = np.array(shape, np.float32), WORK // matchup.positions
    if matchup.outcomes <= ALWAYS_SOLVED:
        return Fight(matchup, prize, _TOLERANCE)
    # The model takes about as many cycles to settle as the whole fight would.
    coarse = Fight(matchup, prize, EXACT_WITHIN, steps=2)
    return coarse if coarse.cycles > cycles else Fight(matchup, prize, _TOLERANCE, cycles)


def _error(fight: Fight, scale: int) -> float:
    return inf if fight.steps or scale > 1 else fight.slack


@lru_cache(maxsize=256)
def _fitted(matchup: Matchup) -> tuple[Matchup, int]:
    """The fight, scaled down if it is too large, and its scale."""
    model, scale = matchup, 1
    while model.positions > _MOST_POSITIONS or not fit_in_layers(model.hero, model.foe):
        scale += 1
        model = matchup._replace(
            hero=_scaled_down(matchup.hero, scale), foe=_scaled_down(matchup.foe, scale)
        )
    return model, scale


def _scaled_down(stats: Stats, scale: int) -> Stats:
    return Stats(*(ceil(number / scale) for number in stats))
