"""Turns a bot's scores into a grade from 0 to 100, and says how in one sentence."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from facedown import registry
from facedown.errors import BadInput
from facedown.feedback.schemas import Score
from facedown.i18n import _, format_number, join_list
from facedown.text import quote

_EVEN = 50  # The score, in percent, of a bot that is as strong as the level.
_NUMBER = r"\s*(\d+(?:[.,]\d+)?)\s*%?\s*"
_THRESHOLD = re.compile(rf"\s*([\w-]+)\s*(?::{_NUMBER})?={_NUMBER}")


class Threshold(NamedTuple):
    """A bot that scores at least `score` percent against the level gets at least the grade."""

    level: str
    score: float
    grade: float


def grade(scores: Sequence[Score], thresholds: Sequence[Threshold] = ()) -> float:
    """By the thresholds, or else by the default rule. `scores` has one for each level."""
    # Rounded as they are shown, so that 50.0% always reaches a threshold of 50.
    percents = {x.opponent: round(100 * x.score, 1) for x in scores}
    if thresholds:
        return max((x.grade for x in thresholds if percents[x.level] >= x.score), default=0)
    return round(100 * fmean(min(1, percent / _EVEN) for percent in percents.values()))


def explanation(thresholds: Sequence[Threshold] = ()) -> str:
    if not thresholds:
        return _(
            "Each level is worth an equal part of 100, which a bot earns in full by scoring 50% "
            "against it, and in proportion below that."
        )
    steps = (
        _("{grade} for {score}% against {level}").format(
            grade=format_number(x.grade),
            score=format_number(x.score),
            level=registry.shown_name(x.level),
        )
        for x in sorted(thresholds, key=lambda x: -x.grade)
    )
    message = _("A bot gets the highest of these grades that it reaches, or else 0: {thresholds}.")
    return message.format(thresholds=join_list(steps))


def read_threshold(text: str) -> Threshold:
    """From `classic:40=75`, or from `classic=80` for a score of 50%. Raises BadInput."""
    if not (found := _THRESHOLD.fullmatch(unicodedata.normalize("NFKC", text))):
        message = _("A threshold is written as classic=80 or classic:40=75, not {text}.")
        raise BadInput(message.format(text=quote(text)))
    level, *numbers = found.groups(default=str(_EVEN))
    return Threshold(level.lower(), *(float(x.replace(",", ".")) for x in numbers))


def check_thresholds(game: str, thresholds: Iterable[Threshold]) -> None:
    """Raises BadInput."""
    for each in thresholds:
        registry.require_agent(each.level, registry.levels(game))
        # A score of 0 would give its grade to a bot that never plays.
        if not (0 < each.score <= 100 and 0 <= each.grade <= 100):
            raise BadInput(
                _("A threshold needs a score above 0 and up to 100, and a grade from 0 to 100.")
            )
