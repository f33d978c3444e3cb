"""Starter bots: a template that speaks the protocol, filled with one game's `choose`."""

import json
import shlex
import sys
from pathlib import Path
from random import Random
from string import Template

from facedown import registry
from facedown.bots.launch import JAVASCRIPT, PYTHON
from facedown.engine.game import AnyGame
from facedown.engine.match import Match
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.text import printable, quote

_TEXTS = Path(__file__).parent
_SAMPLE_GAMES = 5
_SAMPLE_MOVES = 200  # In each game, which may be endless while it is being written.


def starter(game: str, file: Path) -> str:
    """The source for a file, in the language that its name asks for. `game` may be a path."""
    name, language = registry.find(game), _language(file)
    spec = registry.spec(name)
    if spec.starters and (own := spec.starters / f"choose.{language}.txt").is_file():
        choose = own.read_text("utf-8")
    elif (move := _unlisted_move(name)) is None:
        choose = _text("any", language)
    else:
        choose = Template(_text("unlisted", language)).substitute(move=json.dumps(move))
    return Template(_text("frame", language)).substitute(
        game=_for_comment(shlex.quote(game), language),
        title=_for_comment(spec.title, language),
        opponent=registry.default_agent(name),
        choose=choose.rstrip(),
    )


def _text(name: str, language: str) -> str:
    return (_TEXTS / f"{name}.{language}.txt").read_text("utf-8")


def _for_comment(text: str, language: str) -> str:
    """Python's starter has it in a docstring, where backslashes and quotes need escaping."""
    text = printable(text)
    return text.replace("\\", "\\\\").replace('"', '\\"') if language == "py" else text


def _unlisted_move(name: str) -> str | None:
    """If the game does not always list its moves: the one that fitted most such turns in play."""
    game, rng = registry.open_game(name), Random(0)
    views, moves = [], []
    for _game in range(_SAMPLE_GAMES):
        match = Match(game, luck=rng)
        match.run()
        while match.to_move and len(match.record.entries) < _SAMPLE_MOVES:
            turn = match.turn_for(match.to_move[0], rng)
            move = match.play_turn(turn, registry.agent(name, "random")(turn))
            if turn.legal is None:
                views.append(turn.view)
                moves.append(move)
    tried = moves[:_SAMPLE_MOVES]
    return max(tried, key=lambda x: sum(_fits(game, view, x) for view in views), default=None)


def _fits(game: AnyGame, view: object, move: str) -> bool:
    try:
        game.check(view, game.parse(view, move))
    except BadInput:
        return False
    return True


def _language(file: Path) -> str:
    if file.suffix.lower() in JAVASCRIPT:
        return "js"
    if file.suffix.lower() not in PYTHON:
        raise BadInput(_("A bot's file name must end in .py or .js."))
    if file.stem in sys.stdlib_module_names:
        message = _("Choose another name: {file} would hide Python's own module of that name.")
        raise BadInput(message.format(file=quote(file.name)))
    return "py"
