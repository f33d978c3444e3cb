"""Hints, and help with a game played on paper, as JSON for the page and the terminal."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from facedown import catalog
from facedown.coach import schemas
from facedown.engine.coach import Blank, Hint
from facedown.engine.game import AnyGame
from facedown.engine.screen import Scene
from facedown.errors import BadOptions
from facedown.i18n import _
from facedown.text import quote


def hint(scene: Scene[Any, Any], rng: Random) -> schemas.Hint:
    """For the scene's seat, which must be to move."""
    coach = catalog.coach(scene.game)
    found = coach.hint(scene, rng)
    return hint_to_json(found, coach.show(scene.game, found.move))


def hint_to_json(found: Hint, said: str) -> schemas.Hint:
    return {
        "nudge": found.nudge,
        "reason": found.reason,
        "picture": found.picture,
        "move": found.move,
        "exact": found.exact,
        "said": said,
    }


def page(game: AnyGame, entries: Sequence[str], settings: Iterable[str] = ()) -> schemas.Page:
    """Advice on a paper game. It keeps no state: to undo an entry, call again without it."""
    coach, chosen = catalog.coach(game), frozenset(settings)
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
