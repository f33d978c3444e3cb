"""Describes a fight, and builds the arrays that the kernels in `rounds` work on."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np

from facedown.games.arena.bestiary import Creature
from facedown.games.arena.rules import LIFE_PER_HEAD, Effect
from facedown.games.arena.solver.clashes import CODES, coin_odds
from facedown.games.arena.solver.rounds import FightArrays, Floats, Ints, Side


class Stats(NamedTuple):
    """The three numbers of a fighter that matter in a fight."""

    life: int
    attack: int
    defence: int

    @classmethod
    def of(cls, creature: Creature) -> "Stats":
        return cls(creature.life, creature.attack, creature.defence)


class Habit(NamedTuple):
    """How an adversary mixes its strategies, in any unit."""

    usual: tuple[int, ...]
    wounded: tuple[int, ...]
    wounded_below: int


class Matchup(NamedTuple):
    """Two fighters at their full values, and how the second one plays."""

    hero: Stats
    foe: Stats
    habit: Habit

    @property
    def sheets(self) -> int:
        return self.hero.attack * self.hero.defence * self.foe.attack * self.foe.defence

    @property
    def cells(self) -> int:
        """Over all sheets: the measure of what one round costs to work out."""
        return self.sheets * self.hero.life * (self.foe.life + sum(_margins(self.foe, self.hero)))


def lay_out(matchup: Matchup, prize: Floats) -> FightArrays:
    """`prize` is what a victory is worth with 1, 2, 3... life left."""
    hero, foe, habit = matchup
    below, above = _margins(hero, foe)
    left, right = _margins(foe, hero)
    width = left + foe.life + right
    size = (below + hero.life + above) * width

    mixes = np.zeros((len(habit.usual), hero.life, width))
    for life in range(1, foe.life + 1):
        mix = habit.wounded if life < habit.wounded_below else habit.usual
        mixes[:, :, left + life - 1] = np.array(mix)[:, None] / sum(mix)
    prizes = np.zeros((hero.life, width))
    prizes[:, :left] = prize[:, None]
    return FightArrays(
        hero=_side(hero, foe, life_step=width, step=size * foe.attack * foe.defence),
        foe=_side(foe, hero, life_step=1, step=size),
        width=width,
        first=below * width,
        size=size,
        full=left + foe.life - 1,
        habit=mixes.reshape(len(mixes), -1),
        prizes=prizes.ravel(),
    )


def skills_of(now: Stats, full: Stats) -> int:
    return (now.attack - 1) * full.defence + now.defence - 1


def penalties_behind(now: Stats, full: Stats, rival: Stats) -> int:
    """The fewest penalties that lower the skills so far."""
    drops = (full.attack - now.attack, full.defence - now.defence)
    return sum(-(-drop // rival.defence) for drop in drops)


def skills_within(penalties: int, full: Stats, rival: Stats) -> Ints:
    variants = _weakened(full)
    return np.flatnonzero([penalties_behind(now, full, rival) <= penalties for now in variants])


def _weakened(full: Stats) -> list[Stats]:
    """In the order of `skills_of`."""
    skills = product(range(1, full.attack + 1), range(1, full.defence + 1))
    return [Stats(full.life, attack, defence) for attack, defence in skills]


def _margins(stats: Stats, rival: Stats) -> tuple[int, int]:
    """How far one round can carry a life below 1, and above full."""
    return min(2 * rival.attack, stats.life), min(stats.defence, stats.life)


def _side(full: Stats, rival: Stats, life_step: int, step: int) -> Side:
    variants = _weakened(full)
    most_coins = max(full.defence, rival.attack, rival.defence)
    outcomes = np.zeros((len(Effect), len(variants), most_coins + 1), np.int64)
    shifts = np.zeros((*outcomes.shape, 2 * most_coins + 1), np.int64)
    chances, odds = np.zeros(shifts.shape), coin_odds(most_coins)

    def note(effect: Effect, skills: int | slice, coins: int, ways: list[list[int]]) -> None:
        """`ways` are equally likely, and each has a shift for every number of heads."""
        merged: dict[int, float] = defaultdict(float)
        for way in ways:
            for heads, shift in enumerate(way):
                merged[shift] += odds[coins, heads] / len(ways)
        at = CODES[effect], skills, coins
        outcomes[at] = len(merged)
        shifts[at][..., : len(merged)] = list(merged)
        chances[at][..., : len(merged)] = list(merged.values())

    for coins in range(1, most_coins + 1):
        throws = range(coins + 1)
        for effect, swing in LIFE_PER_HEAD.items():
            changes = [max(-full.life, min(swing * heads, full.life)) for heads in throws]
            note(effect, slice(None), coins, [[change * life_step for change in changes]])
        for skills, now in enumerate(variants if coins <= rival.defence else ()):
            attack = [-min(heads, now.attack - 1) * full.defence * step for heads in throws]
            defence = [-min(heads, now.defence - 1) * step for heads in throws]
            note(Effect.PENALISED, skills, coins, [attack, defence])

    _lives, attacks, defences = np.array(variants, np.int64).T.copy()
    return Side(attacks, defences, step, outcomes, shifts, chances)
