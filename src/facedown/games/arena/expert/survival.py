"""The chance to survive the fights that are still to come."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

import numpy as np

from facedown.games.arena.bestiary import Bestiary, Creature, standard
from facedown.games.arena.expert import precomputed
from facedown.games.arena.expert.online_search import Estimate, chances_to_win
from facedown.games.arena.solver.campaign import Stage
from facedown.games.arena.solver.matchup import Matchup, Stats
from facedown.games.arena.solver.rounds import Floats
from facedown.kit import BadPosition
from facedown.kit.text import _

_COARSE_ERROR = 0.02  # Of the difference between two fights' chances, from coarse models.


class Choices(NamedTuple):
    """The chance to survive after calling each of some adversaries."""

    values: Floats
    error: float  # The most that any of them is off.
    margins: Floats  # How far each may be too low, compared with the others.


def choices(
    bestiary: Bestiary, stage: Stage, points: int, life: int, foes: Sequence[Creature]
) -> Choices:
    if bestiary == standard():
        row, error = _row(stage, points)
        bounds, wanted = precomputed.campaign_bounds(), list(map(bestiary.adversaries.index, foes))
        lower, upper = (bounds.choices(stage, bound)[:, row, life - 1] for bound in (False, True))
        return Choices(lower[wanted], _between(lower, upper, error).error, (upper - lower)[wanted])
    shortlist = bestiary.shortlist
    found = [_single_fight(stage.stats, foe) for foe in foes]
    later = _single_fights(shortlist, stage.stats)[:, -1].max() ** (stage.left - 1)
    is_whole = stage.left == 1 and shortlist is bestiary and not bestiary.withheld
    values, error = np.array([one.values[life - 1] for one in found]), max(x.error for x in found)
    margins = np.full(len(foes), min(error, _COARSE_ERROR))
    return Choices(values * later, error if is_whole else inf, margins * later)


@lru_cache(maxsize=1024)  # Every round of a fight asks for it.
def prize(bestiary: Bestiary, stage: Stage, points: int, foe: Creature) -> Estimate:
    """The chance to survive after beating this adversary, for each life that may be left."""
    if stage.left == 1:
        return Estimate(np.ones(stage.stats.life), 0.0)
    if bestiary != standard():
        # As if the easiest adversary came every time, and no new level.
        easiest = _single_fights(bestiary, stage.stats).max(axis=0)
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


def _single_fights(bestiary: Bestiary, hero: Stats) -> Floats:
    """The chance to win one fight, by adversary and life."""
    return np.array([_single_fight(hero, foe).values for foe in bestiary.adversaries])


def _single_fight(hero: Stats, foe: Creature) -> Estimate:
    return chances_to_win(Matchup(hero, Stats.of(foe), precomputed.CLASSIC))
