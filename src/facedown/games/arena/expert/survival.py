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
_MOST_IN_FULL = 80_000  # Positions, of all the fights that are compared.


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
    is_whole = stage.left == 1 and shortlist is bestiary and not bestiary.withheld
    # Only then can the comparison be exact, and so be worth solving its fights in full.
    in_full = is_whole and _positions(bestiary, stage.stats) <= _MOST_IN_FULL
    found = [chances_to_win(_matchup(stage.stats, foe), in_full=in_full) for foe in foes]
    later = _single_fights(shortlist, stage.stats)[:, -1].max() ** (stage.left - 1)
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
    matchups = (_matchup(hero, foe) for foe in bestiary.adversaries)
    return np.array([chances_to_win(one, in_full=False).values for one in matchups])


def _positions(bestiary: Bestiary, hero: Stats) -> int:
    return sum(_matchup(hero, foe).positions for foe in bestiary.adversaries)


def _matchup(hero: Stats, foe: Creature) -> Matchup:
    return Matchup(hero, Stats.of(foe), precomputed.CLASSIC)
