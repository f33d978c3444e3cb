"""Who can fight in the Arena.

The names are a secret that players discover. Message catalogues are sent whole to browsers, so
the translations live in the data file instead.
"""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from facedown.core.language import LANGUAGES, current_language
from facedown.core.text import fold

_NUMBERS = ("level", "points", "life", "attack", "defence")


class Creature(NamedTuple):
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


@dataclass(frozen=True)
class Bestiary:
    adventurer: Creature
    adversaries: tuple[Creature, ...]

    def __getitem__(self, name: str) -> Creature:
        return self._by_name[name]

    def find(self, typed: str) -> Creature | None:
        """The adversary that has this name in any language and any letter case."""
        return self._by_spelling.get(fold(typed))

    def near(self, level: int) -> list[Creature]:
        """The adversaries within one level, or else those of the nearest level."""
        reach = max(1, min(abs(foe.level - level) for foe in self.adversaries))
        return [foe for foe in self.adversaries if abs(foe.level - level) <= reach]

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
