"""The states of an Adventurer between fights, and the state that each victory leads to."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.arena import rules
from facedown.games.arena.bestiary import Bestiary
from facedown.games.arena.solver.rounds import Ints

Mask = NDArray[np.bool_]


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

    def victories(level: int, points: int) -> list[tuple[int, int]]:
        due = rules.next_level_at(novice._replace(level=level))
        return [(level + (points + gain >= due), points + gain) for gain in rewards[level]]

    reached = {fights: {(novice.level, novice.points)}}
    for left in range(fights - 1, 0, -1):
        before = reached[left + 1]
        reached[left] = before.union(*(victories(*state) for state in before))

    tiers: dict[tuple[int, int], Tier] = {}
    for left in range(1, fights + 1):
        futures: dict[int, dict[tuple[tuple[int, int], ...], int]] = defaultdict(dict)
        row_of: dict[int, dict[int, int]] = defaultdict(dict)
        for level, points in sorted(reached[left]):
            # After the last fight, a level is of no use.
            future = tuple(
                (then - level, tiers[left - 1, then].row_of[total]) if left > 1 else (0, 0)
                for then, total in victories(level, points)
            )
            row_of[level][points] = futures[level].setdefault(future, len(futures[level]))
        for level, rows in futures.items():
            rises, leads_to = np.array(list(rows)).T
            tiers[left, level] = Tier(row_of[level], rewards[level], rises > 0, leads_to)
    return tiers
