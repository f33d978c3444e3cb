"""Best-first search: chooses which fights to solve, so that the bounds on a campaign meet.

It follows the choices with the highest *upper* bound from the start, and solves only their
fights. Once those are all tight, no other choice can be better, though most were never solved.
"""

from collections.abc import Callable, Mapping

import numpy as np

from facedown.games.arena.solver.campaign import CampaignBounds, Stage
from facedown.games.arena.solver.campaign_states import Mask
from facedown.games.arena.solver.fight_cache import Entry, shapes_of, solve_entry
from facedown.games.arena.solver.matchup import Matchup
from facedown.games.arena.solver.rounds import Floats
from facedown.kit.expert import ThreadPool

_SLACK_SHARE = 0.25  # Of a tolerance. The rest lets a solved fight stand for others like it.


class Search:
    """Tightens a campaign's bounds by solving more fights.

    A tolerance is the most that one fight's bounds may differ, as a share of its prize.
    """

    def __init__(
        self,
        bounds: CampaignBounds,
        goes_on: Callable[[], bool] = lambda: True,
        entry_for: Callable[[Matchup, Floats, float], Entry] = solve_entry,
    ) -> None:
        self.bounds = bounds
        self._goes_on, self._entry_for = goes_on, entry_for

    def solve_baseline(self, tolerance: float) -> None:
        """Solve the plan of always calling the weakest, as a lower bound for an early stop."""
        self.tighten(self._follow(self.weakest_at, blindly=True), tolerance, upper=False)

    def converge(self, tolerance: float) -> None:
        """Tighten the bounds at the start, until the best choices are all within the tolerance."""
        while self._goes_on():
            if not self.tighten(self._follow(self.optimistic_at, blindly=False), tolerance):
                return

    def tighten(self, chosen: Mapping[Stage, Mask], tolerance: float, upper: bool = True) -> bool:
        """Solve until these adversaries and rows are within the tolerance. Was there any work?"""
        levels: set[int] = set()
        # The last fights come first, as their values are the prizes of those before.
        for left in sorted({stage.left for stage in chosen}):
            stages = [stage for stage in chosen if stage.left == left]
            wanted = self._prizes_of({stage: chosen[stage] for stage in stages}, upper)
            while self._goes_on() and (loosest := self._loosest(wanted, tolerance)):
                self._solve(loosest, tolerance * _SLACK_SHARE)
                levels.add(max(stage.level for stage in stages))
                self.bounds.invalidate(max(levels), left)
        if levels:
            self.bounds.invalidate(max(levels))
        return bool(levels)

    def optimistic_at(self, stage: Stage, lives: Mask | bool = True) -> Mask:
        """By adversary and row: whether it has the highest upper bound at one of these lives."""
        choices = self.bounds.choices(stage, upper=True)
        is_best = choices.argmax(axis=0) == np.arange(len(choices))[:, None, None]
        return np.asarray((is_best & lives).any(axis=2))

    def weakest_at(self, stage: Stage, lives: Mask | bool = True) -> Mask:
        """By adversary and row: the one with the least life, wherever one of these lives is."""
        foes, mask = self.bounds.foes, np.zeros_like(self.bounds.tier(stage).rises)
        mask[foes.index(min(foes))] = lives if isinstance(lives, bool) else lives.any(axis=1)
        return mask

    def _follow(self, pick: Callable[[Stage, Mask], Mask], blindly: bool) -> dict[Stage, Mask]:
        """The choices that `pick` makes, at all the rows and lives that they lead to."""
        bounds = self.bounds
        reached: dict[Stage, Mask] = {}

        def lives_at(stage: Stage) -> Mask:
            shape = bounds.tier(stage).rises.shape[1], stage.stats.life
            return reached.setdefault(stage, np.zeros(shape, bool))

        lives_at(bounds.start)[0, -1] = True
        chosen: dict[Stage, Mask] = {}
        for left in range(bounds.start.left, 0, -1):
            for stage in [stage for stage in reached if stage.left == left]:
                chosen[stage] = picked = pick(stage, reached[stage])
                # An unsolved fight looks like a certain victory, so what follows it can wait.
                matchups = [bounds.matchup(stage, foe) for foe in range(len(picked))]
                known = [blindly or matchup in bounds.fight_cache for matchup in matchups]
                followed = picked & np.array(known)[:, None] & (left > 1)
                _rows, _rewards, rises, leads_to = bounds.tier(stage)
                if len(rows := leads_to[followed & ~rises]):
                    lives_at(stage.stayed())[rows] = True
                if len(rows := leads_to[followed & rises]):
                    for then in stage.risen():
                        lives_at(then)[rows, -1] = True
        return chosen

    def _prizes_of(self, chosen: Mapping[Stage, Mask], upper: bool) -> list[tuple[Matchup, Floats]]:
        wanted = []
        for stage, mask in chosen.items():
            for foe, prizes in enumerate(self.bounds.prizes(stage, upper)):
                if len(some := prizes[mask[foe] & prizes.any(axis=1)]):
                    wanted.append((self.bounds.matchup(stage, foe), shapes_of(some)))
        return wanted

    def _loosest(
        self, wanted: list[tuple[Matchup, Floats]], tolerance: float
    ) -> dict[Matchup, Floats]:
        """One prize for each matchup, as solving it may well settle the others."""
        fight_cache, loosest = self.bounds.fight_cache, {}
        for matchup, shapes in wanted:
            lower, upper = fight_cache.lower(matchup, shapes), fight_cache.upper(matchup, shapes)
            gaps = (upper - lower).max(axis=1)
            if gaps.max() > tolerance:
                loosest[matchup] = shapes[gaps.argmax()]
        return loosest

    def _solve(self, prizes: Mapping[Matchup, Floats], slack: float) -> None:
        largest_first = sorted(prizes, key=lambda matchup: -matchup.positions)
        with ThreadPool("solver") as pool:
            entries = pool.map(lambda one: self._entry_for(one, prizes[one], slack), largest_first)
            for matchup, entry in zip(largest_first, entries, strict=True):
                self.bounds.fight_cache.add(matchup, entry)
                if not self._goes_on():
                    break
