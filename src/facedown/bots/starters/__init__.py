"""Starter bots: a template that speaks the protocol, filled with one game's `choose`."""

import json
import re
import shlex
import sys
from pathlib import Path
from random import Random
from string import Template

from facedown import registry
from facedown.bots.languages import JAVA, LANGUAGES, PYTHON, Language, language_of
from facedown.bots.submissions import Bot, sources
from facedown.engine.game import AnyGame
from facedown.engine.match import Match
from facedown.errors import BadInput
from facedown.i18n import _, join_list
from facedown.text import printable, quote

_TEXTS = Path(__file__).parent
_SAMPLE_GAMES = 5
_SAMPLE_MOVES = 200  # In each game, which may be endless while it is being written.
_JAVA_NAME = re.compile(r"[A-Za-z]\w*", re.ASCII)
_JAVA_KEYWORDS = """
    abstract assert boolean break byte case catch char class const continue default do double else
    enum extends false final finally float for goto if implements import instanceof int interface
    long native new null package permits private protected public record return sealed short static
    strictfp super switch synchronized this throw throws transient true try var void volatile while
    yield
"""


def starter(game: str, file: Path) -> str:
    """The source for a file, in the language that its name asks for. `game` may be a path."""
    language = language_of(file)
    if language is None or language not in LANGUAGES:
        message = _("A bot's file name must end in one of these: {suffixes}.")
        raise BadInput(message.format(suffixes=join_list([x.suffixes[0] for x in LANGUAGES])))
    if language is PYTHON and file.stem in sys.stdlib_module_names:
        message = _("Choose another name: {file} would hide Python's own module of that name.")
        raise BadInput(message.format(file=quote(file.name)))
    source = _source(game, language, file.stem)
    if language is JAVA and not _can_name_class(file, source):
        message = _("Java names a class after its file, and {file} cannot name one. Try Bot.java.")
        raise BadInput(message.format(file=quote(file.name)))
    return source


def is_starter(game: str, bot: Bot) -> bool:
    """Whether a bot, before it is built, starts from a file with just the code of a starter."""
    started = next((file for file in bot.files if file.path == bot.start), None)
    language = bot.language
    if started is None or language is None or language not in LANGUAGES:
        return False
    source = _source(game, language, "Bot")
    return _code(sources.text(started), language) == _code(source, language)


def _source(game: str, language: Language, class_name: str) -> str:
    name, suffix = registry.find(game), language.suffixes[0]
    spec = registry.spec(name)
    if spec.starters and (own := spec.starters / f"choose{suffix}.txt").is_file():
        choose = own.read_text("utf-8")
    elif (move := _unlisted_move(name)) is None:
        choose = _text("any", suffix)
    else:
        choose = Template(_text("unlisted", suffix)).substitute(
            move=json.dumps(move, ensure_ascii=False)
        )
    if game == name and (loaded := registry.file_of(name)):
        game = loaded.path.name  # A server knows it by name, but a command at home needs its file.
    source = Template(_text("frame", suffix)).substitute(
        game=_for_comment(shlex.quote(game), language),
        title=_for_comment(spec.title, language),
        opponent=registry.default_agent(name),
        choose=choose.rstrip(),
        name=class_name,
    )
    if language is JAVA:  # Before version 18, javac reads a file in the system's own encoding.
        return re.sub(r"[^\0-~]+", lambda found: json.dumps(found[0])[1:-1], source)
    return source


def _text(name: str, suffix: str) -> str:
    return (_TEXTS / f"{name}{suffix}.txt").read_text("utf-8")


def _for_comment(text: str, language: Language) -> str:
    """Python's starter has it in a docstring, and Java reads escapes even in a comment."""
    text = printable(text)
    if language in (PYTHON, JAVA):
        text = text.replace("\\", "\\\\")
    return text.replace('"', '\\"') if language is PYTHON else text


def _can_name_class(file: Path, source: str) -> bool:
    """Not with a keyword, nor with a name such as Random, which the starter uses for another."""
    code = re.sub(r"//.*|public class \w+", "", source)
    taken = {*_JAVA_KEYWORDS.split(), *re.findall(r"\b[A-Z]\w*[a-z]\b", code)}
    is_name = _JAVA_NAME.fullmatch(file.stem) is not None
    return is_name and file.suffix == ".java" and file.stem not in taken


def _code(source: str, language: Language) -> str:
    """A source without its heading, its lines of comment, and what an editor changes by itself."""
    comment = "#" if language is PYTHON else "//"
    lines = (line.rstrip().expandtabs(4) for line in source.splitlines())
    code = "\n".join(line for line in lines if line and not line.lstrip().startswith(comment))
    if language is PYTHON:
        return re.sub(r'\A""".*?"""', "", code, flags=re.DOTALL).lstrip()
    if language is JAVA:
        code = re.sub(r"\Apackage [\w.]+;|(?<=public class )\w+", "", code)
    return "".join(code.split())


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
