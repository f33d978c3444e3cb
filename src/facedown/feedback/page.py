"""One bot's feedback as a self-contained page: the data and the texts for `page.html.jinja`.

The summary is plain HTML, since a course site's preview may forbid scripts. The positions and the
replays are drawn by web/feedback/, on the game's own board.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from facedown import registry
from facedown.bots.logs import readable
from facedown.coach.grades import Grade, amount
from facedown.coach.kinds import kind_label
from facedown.engine.game import AnyGame
from facedown.feedback.judging import in_current_language
from facedown.feedback.schemas import CostlyMove, Facts, Feedback, LostGame, Score, read_record
from facedown.i18n import _, current_language, format_number, ngettext, pgettext
from facedown.jsonl import Json
from facedown.replays.export import Bundle
from facedown.replays.film import bare_film, cut, pack, still_film
from facedown.text import printable

# The start of such a page, in any language.
PAGE_SIGNATURE = re.compile(rb'<!doctype html>\s*<html lang="\w+" data-screen="feedback">')

_ENTRY = "feedback/page.js"
_SHEETS = (
    "styles/theme.css",
    "styles/shell.css",
    "pages/viewer/viewer.css",
    "coach/coach.css",
    "feedback/feedback.css",
    "feedback/boards.css",
)
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["readable"] = readable


def feedback_page(feedback: Feedback | None, facts: Facts) -> str:
    """The page in the current language. Feedback in another one needs the coach again.

    A bot that played no games has no feedback, and the facts say why.
    """
    spec = registry.spec(facts.game)
    feedback = feedback and in_current_language(feedback)
    shown = {
        "costliest": [_position(x) for x in feedback["costliest"]] if feedback else [],
        "replays": [_replay(x) for x in feedback["replays"]] if feedback else [],
    }
    subject = _("Feedback on a bot for {game}").format(game=_(spec.title))
    title = f"{printable(facts.title)} · {subject}"
    return _TEMPLATES.get_template("page.html.jinja").render(
        head=_bundle(spec.game).head(title, pack(shown)),
        language=current_language(),
        words=_words(),
        subject=subject,
        facts=facts,
        grade=None if facts.grade is None else format_number(round(facts.grade, 1)),
        scores=[_score(x) for x in facts.scores],
        feedback=feedback,
        forfeits=feedback and _forfeits(feedback),
        verdict=feedback and _verdict(feedback, facts.game),
    )


@lru_cache(maxsize=8)
def _bundle(game: type[AnyGame]) -> Bundle:
    """By the game's class, which is a new one when its file has changed."""
    return Bundle(registry.spec(game.name), _ENTRY, _SHEETS)


def _words() -> dict[str, str]:
    return {
        "grade": pgettext("a student's", "Grade"),
        "scores": _("Score"),
        "about_scores": _("An even match is 50%. Each band is a 95% interval."),
        "problem": _("What went wrong"),
        "forfeits": _("Forfeits"),
        "example": _("The first time it happened"),
        "log": pgettext("a bot's", "Log"),
        "turn_line": _("Turn line"),
        "verdict": _("The coach's verdict"),
        "loss": _("Loss a move"),
        "estimate": _("Estimate"),
        "kinds": _("Commonest mistakes"),
        "costliest": _("Costliest moves"),
        "about_costliest": _("Each is judged by what the bot could know, so luck plays no part."),
        "no_faults": _("No move cost enough to matter."),
        "replays": _("Lost games"),
        "no_losses": _("The bot lost no game."),
        "no_script": _("The positions and the replays need JavaScript."),
    }


def _percent(share: float) -> str:
    return format_number(share, ".0%")


def _games(count: int) -> str:
    return ngettext("{count} game", "{count} games", count).format(count=count)


def _score(score: Score) -> Json:
    return {
        "against": _("Against {name}").format(name=registry.shown_name(score.opponent)),
        "text": _percent(score.score),
        "interval": _("{low} to {high}").format(low=_percent(score.low), high=_percent(score.high)),
        "games": _games(score.games),
        "at": score,
    }


def _forfeits(feedback: Feedback) -> Json:
    summary = _("Games that the bot lost by breaking a rule: {count} of {games}. Mend this first.")
    return {
        "summary": summary.format(count=feedback["forfeits"], games=feedback["games"]),
        "causes": [cause | {"games": _games(cause["count"])} for cause in feedback["causes"]],
    }


def _verdict(feedback: Feedback, game: str) -> Json | None:
    if (loss := feedback["loss"]) is None:
        return None
    scale = registry.unprepared_coach(game).scale
    total = loss.get("total", loss["mean"] * loss["moves"])
    about = ngettext(
        "This is what a move gives up against best play, in a sample of {count} move.",
        "This is what a move gives up against best play, in a sample of {count} moves.",
        loss["moves"],
    )
    return {
        "mean": amount(loss["mean"], scale, finer=True),
        "margin": amount(loss["margin"], scale, finer=True),
        "about": about.format(count=loss["moves"]),
        "unit": _("Unit: {unit}").format(unit=_(scale.unit)),
        "exact": loss["exact"],
        "grades": list(_grades(feedback["grades"], loss["moves"])),
        "kinds": [
            {
                "label": kind_label(game, kind["id"]),
                "share": kind["count"] / feedback["kinds"][0]["count"],
                "count": kind["count"],
                "cost": _("{share} of all the loss").format(share=_percent(kind["loss"] / total)),
            }
            for kind in feedback["kinds"]
        ],
    }


def _grades(counts: dict[str, int], moves: int) -> Iterator[Json]:
    """The parts of a stacked bar."""
    start = 0.0
    for grade in Grade:
        if count := counts.get(grade, 0):
            share = count / moves
            yield {"id": grade, "label": grade.label, "count": count, "x": start, "share": share}
            start += share


def _position(move: CostlyMove) -> Json:
    [verdict] = move["faults"]
    before = cut(read_record(move["record"]), verdict["step"] - 1)
    return {
        "number": move["number"],
        "seat": move["seat"],
        "film": still_film(before, move["seat"]),
        "verdict": verdict,
        "turnLine": move["turn_line"],
        "log": readable(move["log"]),
    }


def _replay(game: LostGame) -> Json:
    return {
        "number": game["number"],
        "seat": game["seat"],
        "film": bare_film(read_record(game["record"])),
        "faults": game["faults"],
        "best": game["best"],
        "logs": {step: readable(text) for step, text in game["logs"].items()},
    }
