"""Hints, and help with a game played on paper, as JSON for the page and the terminal."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from facedown import catalog
from facedown.engine.coach import Blank, Hint
from facedown.engine.game import AnyGame
from facedown.engine.screen import Scene
from facedown.errors import BadOptions
from facedown.i18n import _
from facedown.jsonl import Json
from facedown.text import quote


def hint(scene: Scene[Any, Any], rng: Random) -> Json:
    """For the scene's seat, which must be to move."""
    coach = catalog.coach(scene.game)
    found = coach.hint(scene, rng)
    return hint_to_json(found, coach.show(scene.game, found.move))


def hint_to_json(found: Hint, said: str) -> Json:
    return {**vars(found), "said": said}


def page(game: AnyGame, entries: Sequence[str], settings: Iterable[str] = ()) -> Json:
    """It is made afresh from all the entries, so to undo one is to leave it out."""
    coach, chosen = catalog.coach(game), frozenset(settings)
    offered = coach.paper_settings(game)
    for unknown in sorted(chosen - offered.keys()):
        raise BadOptions(_("There is no setting {name}.").format(name=quote(unknown)))
    found = coach.paper(game, entries, chosen)
    return {
        "lines": found.lines,
        "summary": found.summary,
        "blanks": [_blank_to_json(blank) for blank in found.blanks],
        "hint": found.hint and hint_to_json(found.hint, coach.show(game, found.hint.move)),
        "conflict": list(found.conflict),
        "solved": found.solved,
        "help": coach.paper_help(game, chosen),
        "settings": [{"name": name, "label": label} for name, label in offered.items()],
    }


def _blank_to_json(blank: Blank) -> Json:
    choices = blank.choices and [{"value": x, "label": y} for x, y in blank.choices.items()]
    return {"label": blank.label, "value": blank.value, "choices": choices or None}
