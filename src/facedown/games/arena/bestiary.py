"""The creatures that can fight in the Arena, and the standard list of them.

The names are a secret that players discover. Message catalogues are sent whole to browsers, so
the translations live in the data file instead.
"""

import csv
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from heapq import nsmallest
from pathlib import Path
from typing import NamedTuple

from facedown.kit.text import LANGUAGES, current_language, fold

MOST_COMPARED = 16  # How many adversaries the expert and the coach compare.

_GIANT_BULK, _GIANT_LIFE, _GIANT_SKILL = 2000, 100, 12  # Above these, a fight is slow to solve.
_NUMBERS = ("level", "points", "life", "attack", "defence")


class Creature(NamedTuple):
    """One row of a bestiary."""

    name: str  # As records and views spell it, and as it is shown when there is no translation.
    level: int
    points: int
    life: int
    attack: int
    defence: int
    translations: tuple[tuple[str, str], ...] = ()  # A language, and the name in it.
    portrait: str | None = None

    @property
    def title(self) -> str:
        """Its name for the current reader."""
        return dict(self.translations).get(current_language(), self.name)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *(name for _, name in self.translations))

    @property
    def is_giant(self) -> bool:
        return (
            self.life * self.attack * self.defence > _GIANT_BULK
            or self.life > _GIANT_LIFE
            or max(self.attack, self.defence) > _GIANT_SKILL
        )


def difficulty(foe: Creature) -> tuple[int, int, str]:
    """A rough order from the easiest to beat. Of two alike, the more rewarding comes first."""
    return foe.life * foe.attack * (foe.defence + 4), -foe.points * (foe.level + 1), foe.name


def weakest(foes: Iterable[Creature]) -> set[Creature]:
    return set(nsmallest(MOST_COMPARED, foes, key=difficulty))


@dataclass(frozen=True)
class Bestiary:
    """The Adventurer and the adversaries of a game."""

    adventurer: Creature
    adversaries: tuple[Creature, ...]
    withheld: int = 0  # How many more there are, if these are only the ones that somebody has met.

    @property
    def size(self) -> int:
        return len(self.adversaries) + self.withheld

    def __getitem__(self, name: str) -> Creature:
        return self._by_name[name]

    def find(self, typed: str) -> Creature | None:
        """The adversary that has this name in any language and any letter case."""
        return self._by_spelling.get(fold(typed))

    def near(self, level: int) -> list[Creature]:
        """The adversaries within one level, or else those of the nearest level."""
        reach = max(1, min((abs(other - level) for other in self._levels), default=1))
        return [foe for foe in self.adversaries if abs(foe.level - level) <= reach]

    @cached_property
    def shortlist(self) -> "Bestiary":
        """The adversaries that the expert compares: all, or the weakest if there are too many."""
        if len(self.adversaries) <= MOST_COMPARED:
            return self
        return replace(self, adversaries=tuple(sorted(weakest(self.adversaries), key=difficulty)))

    @cached_property
    def _levels(self) -> frozenset[int]:
        return frozenset(foe.level for foe in self.adversaries)

    @cached_property
    def _by_name(self) -> Mapping[str, Creature]:
        return {creature.name: creature for creature in (self.adventurer, *self.adversaries)}

    @cached_property
    def _by_spelling(self) -> Mapping[str, Creature]:
        translated = {fold(name): foe for foe in self.adversaries for _, name in foe.translations}
        return translated | {fold(foe.name): foe for foe in self.adversaries}


@cache
def standard() -> Bestiary:
    """The bestiary that comes with the game. Its first row is the Adventurer."""
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        adventurer, *adversaries = map(_creature, csv.DictReader(file))
    return Bestiary(adventurer, tuple(adversaries))


def _creature(row: Mapping[str, str]) -> Creature:
    level, points, life, attack, defence = (int(row[column]) for column in _NUMBERS)
    translations = tuple((language, row[language]) for language in LANGUAGES if language in row)
    return Creature(
        row["name"], level, points, life, attack, defence, translations, row["portrait"]
    )
