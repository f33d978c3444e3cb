"""Starter bots: a template that speaks the protocol, filled with one game's `choose`."""

import sys
from pathlib import Path
from string import Template

from facedown import catalog
from facedown.bots.launch import JAVASCRIPT, PYTHON
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.text import quote

_TEXTS = Path(__file__).parent
_GAMES = _TEXTS.parents[1] / "games"


def starter(game: str, file: Path) -> str:
    """The source for a file, in the language that its name asks for."""
    title = catalog.listing(game).title
    language = _language(file)
    own = _GAMES / game / "starters" / f"choose.{language}.txt"
    body = own if own.exists() else _TEXTS / f"any.{language}.txt"
    frame = Template((_TEXTS / f"frame.{language}.txt").read_text("utf-8"))
    return frame.substitute(game=game, title=title, choose=body.read_text("utf-8").rstrip())


def _language(file: Path) -> str:
    if file.suffix.lower() in JAVASCRIPT:
        return "js"
    if file.suffix.lower() not in PYTHON:
        raise BadInput(_("A bot's file name must end in .py or .js."))
    if file.stem in sys.stdlib_module_names:
        message = _("Choose another name: {file} would hide Python's own module of that name.")
        raise BadInput(message.format(file=quote(file.name)))
    return "py"
