"""The solved fights that ship for the standard bestiary, against `classic` and against best play.

`./dev bench arena rebuild` makes the first, and `./dev bench arena_adversary rebuild` the second.
"""

from collections.abc import Callable
from functools import cache
from math import inf
from pathlib import Path
from typing import Any

import numpy as np

from facedown.games.arena import agents
from facedown.games.arena.bestiary import standard
from facedown.games.arena.game import Arena
from facedown.games.arena.solver.campaign import Aim, CampaignBounds
from facedown.games.arena.solver.duel import Duel, duel_from, solve_duel
from facedown.games.arena.solver.fight_cache import Entry, FightCache, estimate_entry
from facedown.games.arena.solver.matchup import Habit, Matchup, Stats
from facedown.games.arena.solver.search import Search

CLASSIC = Habit(agents.USUAL_MIX, agents.WOUNDED_MIX, agents.WOUNDED_BELOW)
FILE = Path(__file__).with_name("fight_cache.npz")
DUELS_FILE = Path(__file__).with_name("duels.npz")

# The tolerance for every choice, up to a level. Fights at high levels cost far more to solve and
# are seldom seen, so above these only those against the weakest are, and the rest are estimated.
_ANY_CHOICE = {2: 4e-5, 5: 3e-2}
_BEST_CHOICE = 1e-5
_BEST_PLAY = 1e-7
_WEAKEST = 2e-3
_ESTIMATED = 3e-2


@cache
def campaign_bounds() -> CampaignBounds:
    return _standard(load())


def rebuild(say: Callable[[str], None]) -> FightCache:
    found = _standard(FightCache())
    search = Search(found)
    for left in range(1, found.start.left + 1):
        masks = {stage: np.ones_like(found.tier(stage).rises) for stage in found.stages(left)}
        for level, tolerance in _ANY_CHOICE.items():
            search.tighten({one: masks[one] for one in masks if one.level <= level}, tolerance)
        usual = [stage for stage in masks if stage.level <= max(_ANY_CHOICE)]
        while search.tighten({stage: search.optimistic_at(stage) for stage in usual}, _BEST_CHOICE):
            pass
        say(f"{left} fights left: {len(found.fight_cache)} solved")
    search.converge(_BEST_PLAY)
    stages = [stage for left in range(1, found.start.left + 1) for stage in found.stages(left)]
    search.tighten({stage: search.weakest_at(stage) for stage in stages}, _WEAKEST, upper=False)
    estimate_the_rest(found)
    return found.fight_cache


def estimate_the_rest(bounds: CampaignBounds) -> None:
    search = Search(bounds, entry_for=estimate_entry)
    for left in range(1, bounds.start.left + 1):
        high = [stage for stage in bounds.stages(left) if stage.level > max(_ANY_CHOICE)]
        search.tighten({one: np.ones_like(bounds.tier(one).rises) for one in high}, _ESTIMATED)


def save(fight_cache: FightCache, file: Path = FILE) -> None:
    matchups, entries = zip(*fight_cache, strict=True)
    np.savez_compressed(
        file,
        bodies=np.array([(matchup.hero, matchup.foe) for matchup in matchups], np.uint8),
        prizes=np.concatenate([entry.prize for entry in entries], dtype=np.float32),
        openings=np.concatenate([entry.opening for entry in entries], dtype=np.float32),
        slacks=np.array([entry.slack for entry in entries], np.float32),
    )


def load(file: Path = FILE) -> FightCache:
    with np.load(file) as stored:
        bodies, slacks = stored["bodies"].tolist(), stored["slacks"].tolist()
        prizes, openings = stored["prizes"].astype(float), stored["openings"].astype(float)
    fight_cache, start = FightCache(), 0
    for (hero, foe), slack in zip(bodies, slacks, strict=True):
        matchup = Matchup(Stats(*hero), Stats(*foe), CLASSIC)
        lives = slice(start, start := start + matchup.hero.life)
        fight_cache.add(matchup, Entry(prizes[lives], openings[lives], slack))
    return fight_cache


def duel(hero: Stats, foe: Stats) -> Duel:
    """The fight against best play: from its shipped plane, or else from nothing."""
    with np.load(DUELS_FILE) as stored:
        plane = stored.get(_duel_name(hero, foe))
    return solve_duel(hero, foe) if plane is None else duel_from(hero, foe, plane)


def rebuild_duels(say: Callable[[str], None]) -> None:
    bounds = campaign_bounds()
    planes: dict[str, Any] = {}
    for stage in bounds.stages(left=1):
        for foe in bounds.foes:
            plane = solve_duel(stage.stats, foe, most_work=inf).plane
            planes[_duel_name(stage.stats, foe)] = plane.astype(np.float32)
        say(f"level {stage.level}: {len(planes)} solved")
    np.savez_compressed(DUELS_FILE, **planes)


def _duel_name(hero: Stats, foe: Stats) -> str:
    return "-".join(map(str, (*hero, *foe)))


def _standard(fight_cache: FightCache) -> CampaignBounds:
    return CampaignBounds(standard(), Arena().options["fights"], CLASSIC, Aim.SURVIVAL, fight_cache)
