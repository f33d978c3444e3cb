"""The states of an Adventurer between fights, and the state that each victory leads to."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.arena import rules
from facedown.games.arena.bestiary import Bestiary

Mask = NDArray[np.bool_]
Ints = NDArray[np.int64]


class Tier(NamedTuple):
    """The states of one level with so many fights left.

    Points matter only for when new levels come, so totals with the same future share a *row*.
    """

    row_of: dict[int, int]  # By points.
    rewards: list[int]  # By adversary.
    rises: Mask  # By adversary and row: whether the victory brings a level.
    leads_to: Ints  # By adversary and row: the row in the tier that comes next.


def count_totals(bestiary: Bestiary, fights: int, enough: int) -> int:
    """How many states there are before the last fight. It stops once there are `enough`."""
    novice = rules.fresh(bestiary.adventurer)
    foes = [rules.fresh(foe) for foe in bestiary.adversaries]
    reached = {(novice.level, novice.points)}
    for _fight in range(fights - 1):
        if len(reached) > enough:
            break
        heroes = [novice._replace(level=level, points=points) for level, points in reached]
        totals = ((one, one.points + rules.reward(one, foe)) for one in heroes for foe in foes)
        reached |= {(one.level + (x >= rules.next_level_at(one)), x) for one, x in totals}
    return len(reached)


def build_tiers(bestiary: Bestiary, fights: int) -> dict[tuple[int, int], Tier]:
    """The tiers of every campaign of up to so many fights, by fights left and level."""
    novice = rules.fresh(bestiary.adventurer)
    foes = [rules.fresh(foe) for foe in bestiary.adversaries]
    levels = range(novice.level, novice.level + fights)
    rewards = {n: [rules.reward(novice._replace(level=n), foe) for foe in foes] for n in levels}

    def victories(level: int, totals: Ints) -> tuple[Mask, Ints]:
        """By total and adversary: whether a victory brings a level, and the new total."""
        then = totals[:, None] + rewards[level]
        return then >= rules.next_level_at(novice._replace(level=level)), then

    # The totals that may be had, in order, by fights left and level.
    reached = {fights: {novice.level: np.array([novice.points])}}
    for left in range(fights - 1, 0, -1):
        found: dict[int, set[int]] = defaultdict(set)
        for level, totals in reached[left + 1].items():
            rises, then = victories(level, totals)
            found[level].update(totals.tolist(), then[~rises].tolist())
            found[level + 1].update(then[rises].tolist())
        reached[left] = {level: np.array(sorted(some)) for level, some in found.items() if some}

    tiers: dict[tuple[int, int], Tier] = {}
    for left in range(1, fights + 1):
        for level, totals in reached[left].items():
            rises, then = victories(level, totals)
            leads_to = np.zeros_like(then)
            if left == 1:
                rises[:] = False  # After the last fight, a level is of no use.
            for next_level, where in (level, ~rises), (level + 1, rises):
                if left > 1 and where.any():
                    row_of = tiers[left - 1, next_level].row_of
                    leads_to[where] = [row_of[total] for total in then[where].tolist()]
            futures: dict[bytes, int] = {}
            by_total = np.hstack((rises, leads_to))
            rows = [futures.setdefault(future.tobytes(), len(futures)) for future in by_total]
            firsts = np.unique(rows, return_index=True)[1]
            row_of = dict(zip(totals.tolist(), rows, strict=True))
            tiers[left, level] = Tier(row_of, rewards[level], rises[firsts].T, leads_to[firsts].T)
    return tiers
