"""Hints, and help with a game played on paper, as JSON for the page and the terminal."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from facedown import registry
from facedown.coach import schemas
from facedown.engine.coach import Blank, Hint, no_paper_help
from facedown.engine.game import AnyGame
from facedown.engine.presenter import ViewContext
from facedown.errors import BadOptions
from facedown.i18n import _
from facedown.text import quote


def hint(context: ViewContext[Any, Any], rng: Random) -> schemas.Hint:
    """For the context's seat, which must be to move."""
    coach = registry.coach(context.game)
    found = coach.hint(context, rng)
    return hint_to_json(found, coach.show(context.game, found.move))


def hint_to_json(found: Hint, said: str) -> schemas.Hint:
    return {
        "nudge": found.nudge,
        "reason": found.reason,
        "picture": found.picture,
        "move": found.move,
        "exact": found.exact,
        "said": said,
    }


def has_paper_help(game: str) -> bool:
    if game in registry.GAMES:  # They all have it, and their coaches are slow to import.
        return True
    return bool(registry.spec(game).coach) and registry.unprepared_coach(game).helps_on_paper


def require_paper_help(game: AnyGame) -> None:
    if not has_paper_help(game.name):
        raise no_paper_help()


def page(game: AnyGame, entries: Sequence[str], settings: Iterable[str] = ()) -> schemas.Page:
    """Advice on a paper game. It keeps no state: to undo an entry, call again without it."""
    require_paper_help(game)
    coach, chosen = registry.coach(game), frozenset(settings)
    offered = coach.paper_settings(game)
    for unknown in sorted(chosen - offered.keys()):
        raise BadOptions(_("There is no setting {name}.").format(name=quote(unknown)))
    found = coach.paper(game, entries, chosen)
    return {
        "lines": found.lines,
        "summary": found.summary,
        "blanks": [_blank_to_json(blank) for blank in found.blanks],
        "hint": hint_to_json(found.hint, coach.show(game, found.hint.move)) if found.hint else None,
        "conflict": list(found.conflict),
        "solved": found.solved,
        "help": coach.paper_help(game, chosen),
        "settings": [{"name": name, "label": label} for name, label in offered.items()],
    }


def _blank_to_json(blank: Blank) -> schemas.Blank:
    choices = [schemas.Choice(value=x, label=y) for x, y in (blank.choices or {}).items()]
    return {"label": blank.label, "value": blank.value, "choices": choices or None}
