"""Lower and upper bounds on a whole campaign, from the fights that have been solved so far."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from facedown.games.arena.bestiary import Bestiary
from facedown.games.arena.rules import LIFE_PER_LEVEL
from facedown.games.arena.solver.campaign_states import Tier, build_tiers
from facedown.games.arena.solver.fight_cache import FightCache
from facedown.games.arena.solver.matchup import Habit, Matchup, Stats
from facedown.games.arena.solver.rounds import Floats


class Aim(StrEnum):
    SURVIVAL = "survival"  # A value is the chance to win every fight that is left.
    POINTS = "points"  # A value is the mean of the points still to be earned.


class Stage(NamedTuple):
    """An Adventurer between fights, but for points and life, which index a stage's arrays."""

    left: int
    level: int
    stats: Stats

    def stayed(self) -> "Stage":
        return self._replace(left=self.left - 1)

    def risen(self) -> tuple["Stage", "Stage"]:
        stats = self.stats._replace(life=self.stats.life + LIFE_PER_LEVEL)
        stronger = stats._replace(attack=stats.attack + 1)
        tougher = stats._replace(defence=stats.defence + 1)
        left, level = self.left - 1, self.level + 1
        return Stage(left, level, stronger), Stage(left, level, tougher)


class CampaignBounds:
    """Dynamic programming over the stages of a campaign, with a cache of solved fights.

    Each method gives a lower bound, or with `upper` an upper one.
    """

    def __init__(
        self, bestiary: Bestiary, fights: int, habit: Habit, aim: Aim, fight_cache: FightCache
    ) -> None:
        self.start = Stage(fights, bestiary.adventurer.level, Stats.of(bestiary.adventurer))
        self.foes = [Stats.of(foe) for foe in bestiary.adversaries]
        self.tiers = build_tiers(bestiary, fights)
        self.fight_cache = fight_cache
        self._habit, self._aim = habit, aim
        self._best: dict[tuple[Stage, bool], Floats] = {}

    def tier(self, stage: Stage) -> Tier:
        return self.tiers[stage.left, stage.level]

    def stages(self, left: int) -> list[Stage]:
        """All that have so many fights left, from the lowest level up."""
        found: list[Stage] = []
        peers = [self.start._replace(left=left)]
        while (left, peers[0].level) in self.tiers:
            found += peers
            peers = sorted({then._replace(left=left) for one in peers for then in one.risen()})
        return found

    def matchup(self, stage: Stage, foe: int) -> Matchup:
        return Matchup(stage.stats, self.foes[foe], self._habit)

    def prizes(self, stage: Stage, upper: bool) -> Floats:
        """What a victory is worth, by adversary, row and the life left."""
        _rows, rewards, rises, leads_to = self.tier(stage)
        prizes = np.zeros((*rises.shape, stage.stats.life))
        if stage.left > 1 and not rises.all():
            prizes[~rises] = self.best(stage.stayed(), upper)[leads_to[~rises]]
        if stage.left > 1 and rises.any():
            # A new level brings full life, and a coin picks the skill.
            for then in stage.risen():
                prizes[rises] += self.best(then, upper)[leads_to[rises], -1:] / 2
        if self._aim is Aim.POINTS:
            prizes += np.array(rewards)[:, None, None]
        elif stage.left == 1:
            prizes += 1
        return prizes

    def choices(self, stage: Stage, upper: bool) -> Floats:
        """What a fight is worth, by adversary, row and the life brought."""
        bound = self.fight_cache.upper if upper else self.fight_cache.lower
        prizes = enumerate(self.prizes(stage, upper))
        return np.array([bound(self.matchup(stage, foe), prize) for foe, prize in prizes])

    def best(self, stage: Stage, upper: bool) -> Floats:
        """What the best choice is worth, by row and life."""
        if (stage, upper) not in self._best:
            self._best[stage, upper] = self.choices(stage, upper).max(axis=0)
        return self._best[stage, upper]

    def invalidate(self, level: int, left: int = 1) -> None:
        """Drop what new entries may tighten: up to this level, with this many fights or more."""
        kept = self._best.items()
        self._best = {key: best for key, best in kept if key[0].level > level or key[0].left < left}
