"""A whole fight as a zero-sum stochastic game, solved by value iteration (Shapley's algorithm).

The payoff is the Adventurer's chance to win. Every fifth round starts without penalties, so that
round's one plane (see `duel_round`) determines all the others. A sweep works back from it through
five rounds and gives a better estimate of it. Sweeps start from zero, because a fight that never
ends has not been won.
"""

from dataclasses import dataclass
from itertools import product
from math import ceil, prod
from typing import NamedTuple

import numpy as np

from facedown.games.arena.rules import RECOVERY_ROUNDS, Fighter
from facedown.games.arena.solver.clashes import PAIR_OF_CLASH, coin_odds
from facedown.games.arena.solver.duel_round import Skills, look_ahead, solve_layer
from facedown.games.arena.solver.equilibrium import Floats

MOST_WORK = 7_000_000  # Matrix games solved for one fight.
EXACT_WITHIN = 1e-5  # Of what one more sweep would still change.

_SETTLED = 1e-7
_MOST_ROUGH_SWEEPS = 40
_FULL_LAYERS = 3  # The other two rounds come too soon after a recovery to have many skills.
_MOST_LIFE_PAIRS = 2500
_LONGEST_LIFE = 100
_PLANE_OVERHEAD = 30  # What it costs to begin a plane, in matrix games.
_USUAL_COINS = 25  # With more than this between both fighters, a matrix costs more than its game.


class Build(NamedTuple):
    """A fighter at its full values."""

    life: int
    attack: int
    defence: int

    @classmethod
    def of(cls, fighter: Fighter) -> "Build":
        return cls(fighter.max_life, fighter.max_attack, fighter.max_defence)


@dataclass(frozen=True)
class Duel:
    """A solved fight: the Adventurer's chance in every position, with best play by both."""

    hero: Build  # As solved: scaled down if the fight was too large.
    foe: Build
    layers: tuple[Floats, ...]  # By the round's number, modulo five.
    odds: Floats
    exact: bool

    def matrix(self, hero: Fighter, foe: Fighter, round_number: int, factor: float = 1.0) -> Floats:
        """The chance to expect from each pair of strategies, with the Adventurer's as rows.

        With a `factor`, the odds in every position that may follow are first raised by it.
        """
        life, attack, defence = _within(self.hero, hero)
        foe_life, foe_attack, foe_defence = _within(self.foe, foe)
        after = self.layers[(round_number + 1) % RECOVERY_ROUNDS]
        planes = look_ahead(after, (attack, defence, foe_attack, foe_defence), self.odds, factor)
        game: Floats = planes[PAIR_OF_CLASH, life, foe_life]
        return game


def solve_duel(hero: Build, foe: Build, most_work: int = MOST_WORK) -> Duel:
    """Solve a fight, or estimate it if that would take more than so many matrix games.

    Penalties make up nearly all of the positions, but little of the value. So most sweeps are
    rough ones that leave them out, corrected by what they were worth in the last full sweep.
    """
    small_hero, small_foe = _shrink(hero, foe, most_work)
    full, rough = _Sweeper(small_hero, small_foe), _Sweeper(small_hero, small_foe, penalties=False)
    plane = full.layers[0].copy()
    correction, change, work = np.zeros_like(plane), np.inf, 0.0
    while change > _SETTLED and (work == 0 or work + full.work <= most_work):
        for _ in range(_MOST_ROUGH_SWEEPS):
            plane, before = np.clip(rough.sweep(plane) + correction, 0.0, 1.0), plane
            work += rough.work
            if np.abs(plane - before).max() < _SETTLED / 10:
                break
        plane, before = full.sweep(plane), plane
        correction, change = plane - rough.sweep(before), np.abs(plane - before).max()
        work += full.work + rough.work
    exact = bool(change <= EXACT_WITHIN) and (small_hero, small_foe) == (hero, foe)
    return Duel(small_hero, small_foe, full.layers, full.odds, exact)


def possible_skills(hero: Build, foe: Build, penalties: int) -> list[Skills]:
    """All the skills that both may have when each has had up to so many penalties."""

    def of(build: Build) -> list[tuple[int, int]]:
        pairs = product(range(1, build.attack + 1), range(1, build.defence + 1))
        return [(a, d) for a, d in pairs if (a < build.attack) + (d < build.defence) <= penalties]

    return [(*own, *theirs) for own, theirs in product(of(hero), of(foe))]


class _Sweeper:
    """The arrays for value iteration over five rounds, with or without penalties."""

    def __init__(self, hero: Build, foe: Build, *, penalties: bool = True) -> None:
        skills, lives = (*hero[1:], *foe[1:]), (hero.life + 1, foe.life + 1)
        since_recovery = [n if penalties else 0 for n in range(RECOVERY_ROUNDS)]
        self.odds = coin_odds(max(skills))
        self.layers = tuple(
            np.zeros((*(skills if n else (1, 1, 1, 1)), *lives)) for n in since_recovery
        )
        self.layers[0][..., 1:, 0] = 1.0
        self._wanted = [np.array(possible_skills(hero, foe, n), np.int64) for n in since_recovery]
        self._supports = [np.zeros((len(wanted), *lives), np.uint8) for wanted in self._wanted]
        self.work = sum(map(len, self._wanted)) * _plane_work(hero, foe)

    def sweep(self, plane: Floats) -> Floats:
        self.layers[0][...] = plane
        for n in reversed(range(RECOVERY_ROUNDS)):
            after = self.layers[(n + 1) % RECOVERY_ROUNDS]
            solve_layer(self.layers[n], self._supports[n], after, self._wanted[n], self.odds)
        return self.layers[0].copy()


def _plane_work(hero: Build, foe: Build) -> float:
    coins = hero.attack + hero.defence + foe.attack + foe.defence
    return (hero.life * foe.life + _PLANE_OVERHEAD) * max(1.0, coins / _USUAL_COINS) ** 2


def _shrink(hero: Build, foe: Build, most_work: int) -> tuple[Build, Build]:
    """The largest fight in the same proportions for which the work allows two full sweeps."""
    scale = 1.0
    while True:
        one, other = (Build(*(max(1, round(n * scale)) for n in build)) for build in (hero, foe))
        planes = _FULL_LAYERS * prod((*one[1:], *other[1:]))
        if max(*one, *other) == 1 or (
            2 * planes * _plane_work(one, other) <= most_work
            and one.life * other.life <= _MOST_LIFE_PAIRS
            and max(one.life, other.life) <= _LONGEST_LIFE
        ):
            return one, other
        scale *= 0.95


def _within(build: Build, fighter: Fighter) -> tuple[int, ...]:
    """A fighter's life and skills, as the same shares of a build that may have been shrunk."""
    now = fighter.life, fighter.attack, fighter.defence
    shares = zip(now, Build.of(fighter), build, strict=True)
    return tuple(ceil(value * solved / full) for value, full, solved in shares)
