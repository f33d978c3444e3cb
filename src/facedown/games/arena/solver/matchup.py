"""Who fights whom, in the few numbers that the solvers need."""

from math import prod
from typing import NamedTuple

from facedown.games.arena.bestiary import Creature
from facedown.games.arena.rules import Fighter

_LONGEST_LIFE = 100
_MOST_LIFE_PAIRS = 2500
_MOST_THROWS = 10_000  # A fighter's pairs of skills, times the square of the most coins.


class Stats(NamedTuple):
    """The three numbers of a fighter that matter in a fight."""

    life: int
    attack: int
    defence: int

    @classmethod
    def of(cls, one: Creature | Fighter) -> "Stats":
        return cls(one.life, one.attack, one.defence)

    @classmethod
    def full(cls, fighter: Fighter) -> "Stats":
        return cls(fighter.max_life, fighter.max_attack, fighter.max_defence)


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
    def positions(self) -> int:
        """Of one round, with every life, attack and defence that the two may have."""
        return prod(self.hero) * prod(self.foe)

    @property
    def outcomes(self) -> int:
        """The positions, with the lives past either end that a round can give the adversary."""
        life, attack, defence = self.foe
        lives = life + min(2 * self.hero.attack, life) + min(defence, life)
        return prod(self.hero) * lives * attack * defence


def fit_in_layers(hero: Stats, foe: Stats) -> bool:
    """Whether the matrices of a round, which have the squares of these sizes, stay small."""
    coins = max(*hero[1:], *foe[1:])
    return hero.life * foe.life <= _MOST_LIFE_PAIRS and all(
        one.life <= _LONGEST_LIFE and one.attack * one.defence * coins**2 <= _MOST_THROWS
        for one in (hero, foe)
    )
