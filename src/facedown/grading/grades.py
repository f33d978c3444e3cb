"""Turns a bot's scores into a grade from 0 to 100, and says how in one sentence."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from facedown import registry
from facedown.errors import BadInput
from facedown.feedback.schemas import Score
from facedown.i18n import _, format_number, join_list, with_aside
from facedown.text import quote

_EVEN = 50  # The score, in percent, of a bot that is as strong as the level.
_WEAKEST = 20  # The default grade of a bot that is as strong as the weakest level.
_NUMBER = r"\s*(\d+(?:[.,]\d+)?)\s*%?\s*"
_THRESHOLD = re.compile(rf"\s*([\w-]+)\s*(?::{_NUMBER})?={_NUMBER}")


class Threshold(NamedTuple):
    """A bot that scores at least `score` percent against the level gets at least the grade."""

    level: str
    score: float
    grade: float


class Anchors(NamedTuple):
    """The mean scores, in percent, of the weakest and the strongest level against all of them."""

    weakest: str
    low: float | None  # None if it is not clearly below `high`.
    strongest: str  # Empty if the game sets `high` itself.
    high: float


Rule = Anchors | Sequence[Threshold]


def grade(scores: Sequence[Score], rule: Rule) -> float:
    """`scores` has one for each level."""
    if not isinstance(rule, Anchors):
        assert rule, "a rule without thresholds is the anchors"
        percents = {x.opponent: _percent(x) for x in scores}
        return max((x.grade for x in rule if percents[x.level] >= x.score), default=0)
    mean = mean_percent(scores)
    if rule.low is None:
        exact = 100 * mean / rule.high
    elif mean < rule.low:
        exact = _WEAKEST * mean / rule.low
    else:
        exact = _WEAKEST + (100 - _WEAKEST) * (mean - rule.low) / (rule.high - rule.low)
    return min(100, round(exact))


def mean_percent(scores: Sequence[Score]) -> float:
    return round(fmean(map(_percent, scores)), 1)


def explanation(rule: Rule | None) -> str:
    """None stands for anchors that are still to be measured."""
    if rule is None or isinstance(rule, Anchors):
        return _default_explanation(rule)
    steps = (
        _("{grade} for {score} against {level}").format(
            grade=format_number(x.grade),
            score=f"{format_number(x.score)}%",
            level=registry.shown_name(x.level),
        )
        for x in sorted(rule, key=lambda x: -x.grade)
    )
    message = _("A bot gets the highest of these grades that it reaches, or else 0: {thresholds}.")
    return message.format(thresholds=join_list(steps))


def practice_notes(scores: Sequence[Score], forfeits: int) -> list[str]:
    """For a feedback page, whose games are not those that were graded."""
    failed = _("Graded games that the bot lost by breaking a rule: {count} of {games}.")
    return [
        *([failed.format(count=forfeits, games=sum(x.games for x in scores))] if forfeits else []),
        _("The graded games stay secret, so the moves and replays here are from practice games."),
    ]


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


def _default_explanation(anchors: Anchors | None) -> str:
    def shown(level: str, percent: float) -> str:
        name = registry.shown_name(level) or _("a very strong bot")
        return with_aside(name, format_number(percent / 100, ".1%"))

    if anchors and anchors.low is None:
        message = _(
            "The grade is in proportion to a bot's mean score against the levels, "
            "up to 100 for doing as well as {strongest}."
        )
        return message.format(strongest=shown(anchors.strongest, anchors.high))
    message = _(
        "The grade rises evenly with a bot's mean score against the levels: from 0 to {least} for "
        "doing as well as {weakest}, and on to 100 for doing as well as {strongest}."
    )
    if anchors is None or anchors.low is None:
        weakest, strongest = registry.shown_name("random"), _("a very strong bot")
    else:
        weakest = shown(anchors.weakest, anchors.low)
        strongest = shown(anchors.strongest, anchors.high)
    return message.format(least=_WEAKEST, weakest=weakest, strongest=strongest)


def _percent(score: Score) -> float:
    """Rounded as it is shown, so that 50.0% always reaches a threshold of 50."""
    return round(100 * score.score, 1)
