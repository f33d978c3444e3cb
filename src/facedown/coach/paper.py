"""Help with a game played elsewhere, as the page and the terminal are given it."""

from collections.abc import Iterable, Sequence

from facedown import catalog
from facedown.coach.hints import hint_to_json
from facedown.core.coaching import Blank
from facedown.core.errors import BadOptions
from facedown.core.game import AnyGame
from facedown.core.jsonl import Json
from facedown.core.language import _
from facedown.core.text import quote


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
