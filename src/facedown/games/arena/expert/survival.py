"""The chance to survive the fights that are still to come."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf

import numpy as np

from facedown.games.arena.bestiary import Bestiary, Creature, standard
from facedown.games.arena.expert import precomputed
from facedown.games.arena.expert.online_search import WORK, Estimate, chances_to_win
from facedown.games.arena.solver.campaign import Stage
from facedown.games.arena.solver.fight_arrays import Matchup, Stats
from facedown.games.arena.solver.rounds import Floats
from facedown.kit import BadPosition
from facedown.kit.text import _

_GUESSING_WORK = WORK // 2  # For all the adversaries together.


def choices(
    bestiary: Bestiary, stage: Stage, points: int, life: int, foes: Sequence[Creature]
) -> Estimate:
    """The chance to survive after calling each of these adversaries."""
    if bestiary == standard():
        values, error = _standard_choices(stage, points, life)
        return Estimate(values[[bestiary.adversaries.index(foe) for foe in foes]], error)
    shortlist = bestiary.shortlist
    found = [_single_fight(stage.stats, Stats.of(foe), len(shortlist.adversaries)) for foe in foes]
    later = _single_fights(shortlist, stage.stats).values[:, -1].max() ** (stage.left - 1)
    is_whole = stage.left == 1 and shortlist is bestiary and not bestiary.withheld
    error = max(one.error for one in found) if is_whole else inf
    return Estimate(np.array([one.values[life - 1] for one in found]) * later, error)


def _standard_choices(stage: Stage, points: int, life: int) -> Estimate:
    row, error = _row(stage, points)
    bounds = precomputed.campaign_bounds()
    lower, upper = (bounds.choices(stage, bound)[:, row, life - 1] for bound in (False, True))
    unsolved = [bounds.matchup(stage, n) not in bounds.fight_cache for n in range(len(lower))]
    if any(unsolved):
        chances = _single_fights(standard(), stage.stats).values[:, life - 1]
        guesses = chances * bounds.prizes(stage, upper=False)[:, row, -1]
        # A guess never displaces a choice that is known to be good.
        return Estimate(np.where(unsolved, np.minimum(guesses, lower.max() * chances), lower), inf)
    return _between(lower, upper, error)


@lru_cache(maxsize=1024)  # Every round of a fight asks for it.
def prize(bestiary: Bestiary, stage: Stage, points: int, foe: Creature) -> Estimate:
    """The chance to survive after beating this adversary, for each life that may be left."""
    if stage.left == 1:
        return Estimate(np.ones(stage.stats.life), 0.0)
    if bestiary != standard():
        # As if the easiest adversary came every time, and no new level.
        easiest = _single_fights(bestiary, stage.stats).values.max(axis=0)
        return Estimate(easiest * easiest[-1] ** (stage.left - 2), inf)
    row, error = _row(stage, points)
    lower, upper = (precomputed.campaign_bounds().prizes(stage, bound) for bound in (False, True))
    at = bestiary.adversaries.index(foe), row
    return _between(lower[at], upper[at], error)


def _between(lower: Floats, upper: Floats, error: float) -> Estimate:
    """The lower bound is given, as some play is known to reach it."""
    return Estimate(lower, error + float((upper - lower).max()))


def _row(stage: Stage, points: int) -> tuple[int, float]:
    """A total that no victories add up to is taken for the nearest that some do."""
    tier = precomputed.campaign_bounds().tiers.get((stage.left, stage.level))
    if tier is None or points > max(tier.row_of):
        raise BadPosition(_("No victories so far give this level and these points."))
    if points in tier.row_of:
        return tier.row_of[points], 0.0
    nearest = min(tier.row_of, key=lambda total: abs(total - points))
    return tier.row_of[nearest], inf


def _single_fights(bestiary: Bestiary, hero: Stats) -> Estimate:
    """The chance to win one fight, by adversary and life."""
    foes = bestiary.adversaries
    found = [_single_fight(hero, Stats.of(foe), len(foes)) for foe in foes]
    return Estimate(np.array([one.values for one in found]), max(one.error for one in found))


@lru_cache(maxsize=4096)
def _single_fight(hero: Stats, foe: Stats, among: int) -> Estimate:
    return chances_to_win(Matchup(hero, foe, precomputed.CLASSIC), _GUESSING_WORK // among)
