"""Nicknames for the projector: an animal and a number, which need no grammar in any language."""

import random
from collections.abc import Collection

from facedown.i18n import N_, _
from facedown.text import fold

_ANIMALS = (
    *(N_("Dolphin"), N_("Falcon"), N_("Hedgehog"), N_("Jaguar"), N_("Kangaroo"), N_("Koala")),
    *(N_("Lion"), N_("Lynx"), N_("Otter"), N_("Owl"), N_("Panda"), N_("Penguin")),
    *(N_("Squirrel"), N_("Swan"), N_("Tiger"), N_("Zebra")),
)
_RUDE_NUMBERS = {38, 67, 69, 88}


def generate(count: int, taken: Collection[str]) -> list[str]:
    """That many different nicknames, in the current language."""
    used = set(map(fold, taken))
    numbers = set(range(20, 60 + (count + len(used)) // len(_ANIMALS))) - _RUDE_NUMBERS
    possible = (f"{animal} {number}" for animal in map(_, _ANIMALS) for number in numbers)
    return random.sample([each for each in possible if fold(each) not in used], count)
