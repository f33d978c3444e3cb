"""Finds submissions that are identical, and bots that choose alike far beyond chance."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from facedown.bots.submissions import Bot
from facedown.grading.similarity_probes import Choices

STARTER = "starter"  # The fingerprint of an unchanged starter.


class Flag(NamedTuple):
    """A lead for the teacher. It changes no grade."""

    kind: Literal["starter", "identical", "alike"]
    bots: tuple[str, ...]  # The keys that `flags` was given.

    def describe(self, names: Mapping[str, str]) -> str:
        raise NotImplementedError


def fingerprint(game: str, bot: Bot) -> str:
    """Equal for the same source, as it was handed in."""
    raise NotImplementedError


def flags(fingerprints: Mapping[str, str], choices: Mapping[str, Choices]) -> list[Flag]:
    """A bot that could not be probed has only a fingerprint."""
    raise NotImplementedError
