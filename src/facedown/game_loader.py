"""Takes a `GAME` from a game's code, checks it, and says in the author's terms what is wrong."""

import inspect
import io
import re
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from facedown.engine.automaton import Automaton
from facedown.engine.game import Game
from facedown.engine.spec import GameSpec
from facedown.errors import BadGame
from facedown.files import system_cause
from facedown.i18n import _
from facedown.jsonl import is_whole
from facedown.text import printable, quote

HUMAN = "human"  # In place of an agent's name, it asks for a person.
_RESERVED = (HUMAN, "default")  # The default board has the address of a game of that name.

# Names go into URLs and file names, also on systems that ignore letter case or reserve some.
_NAME = re.compile(r"(?!(con|prn|aux|nul|(com|lpt)\d)$)[a-z0-9][a-z0-9_-]{0,39}")


@contextmanager
def loading(source: str, files: Collection[Path] = ()) -> Iterator[None]:
    """Turns whatever a game's code raises into BadGame, which names the last line in `files`.

    What the code prints goes to standard error, and it cannot wait for input.
    """
    typed, sys.stdin = sys.stdin, io.StringIO()
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        message = _("The game {source} cannot be loaded. {cause}")
        cause = cause_of(error, files)
        raise BadGame(printable(message.format(source=source, cause=cause))) from error
    finally:
        sys.stdin = typed


def checked(found: object) -> GameSpec:
    """Raises BadGame unless this is a `GAME` that the rest of the program can use."""
    if not isinstance(found, GameSpec):
        raise BadGame(_("It must end with a line such as: GAME = kit.GameSpec(MyGame)"))
    game: object = found.game
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise BadGame(_("GameSpec takes a subclass of kit.Game, not an instance or anything else."))
    missing = sorted(game.__abstractmethods__)
    if not isinstance(getattr(game, "flow", None), Automaton):
        missing.append("flow")
    if missing:
        message = _("The class {game} must define: {names}.")
        raise BadGame(message.format(game=game.__name__, names=", ".join(missing)))
    for name in (game.name, *found.agents):
        require_name(name)
    for name, agent in found.agents.items():
        if not callable(agent) or inspect.isclass(agent):
            message = _("The agent {name} must be a function from a turn to a move.")
            raise BadGame(message.format(name=quote(name)))
    version: object = game.version
    if not (is_whole(version) or (isinstance(version, str) and version.isprintable() and version)):
        raise BadGame(_("A game's version must be a whole number or a line of text."))
    return found


def require_name(name: object) -> None:
    if not (isinstance(name, str) and _NAME.fullmatch(name)) or name in _RESERVED:
        message = _(
            "{name} cannot be the name of a game or an agent. Use up to 40 of a-z, 0-9 and _, "
            "and no reserved word such as human or con."
        )
        raise BadGame(message.format(name=quote(name)))


def admit(found: GameSpec, taken: Collection[str], default_version: Callable[[], str]) -> None:
    """For a game that is not built in: further checks, and its default version."""
    game = found.game
    if game.name in taken:
        message = _("Another game is already called {name}. Give this one another name.")
        raise BadGame(message.format(name=quote(game.name)))
    if not (inspect.signature(game).parameters and hasattr(game({}), "options")):
        message = _(
            "The class {game} must begin its __init__(self, options) "
            "with super().__init__(options)."
        )
        raise BadGame(message.format(game=game.__name__))
    if not any("version" in vars(each) for each in game.__mro__ if each is not Game):
        game.version = default_version()


def is_from(error: BaseException, files: Collection[Path]) -> bool:
    """Whether an error came through the code in these files."""
    return bool(_lines(error, files))


def cause_of(error: BaseException, files: Collection[Path]) -> str:
    """An error in one line, with the last line of `files` that it came through."""
    if isinstance(error, BadGame):
        return str(error)
    cause = type(error).__name__ + (f": {error}" if str(error) else "")
    lines = _lines(error, files)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        cause = f"{type(error).__name__}: {error.msg}"
        lines.append((error.filename, error.lineno, error.text))
    if not lines and isinstance(error, OSError):
        message = _("{file} cannot be read: {cause}.")
        return message.format(file=error.filename, cause=system_cause(error))
    if not lines:
        return cause
    file, number, code = lines[-1]
    if code := " ".join((code or "").split()):
        cause += f" [{code}]"
    return _("{file}, line {line}: {cause}").format(file=Path(file).name, line=number, cause=cause)


def _lines(
    error: BaseException, files: Collection[Path]
) -> list[tuple[str, int | None, str | None]]:
    from traceback import extract_tb

    return [
        (frame.filename, frame.lineno, frame.line)
        for frame in extract_tb(error.__traceback__)
        if Path(frame.filename) in files
    ]
