"""The one list of games and agents. Nothing above this module knows a game by name.

Only `load`, `load_all`, `find` and `adopt` run a file, so they must get only what the host gave.
The rest take a game's name, which may come from anybody.
"""

import os
import sys
import threading
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property, partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from facedown import solver
from facedown.engine.agent import Agent, random_move
from facedown.engine.coach import AnyCoach
from facedown.engine.expert import LazyExpert, resolve
from facedown.engine.game import AnyGame
from facedown.engine.interpreter import BrokenTable
from facedown.engine.puzzles import AnyPuzzler
from facedown.engine.spec import GameSpec
from facedown.errors import BadGame, BadInput, UnknownGame
from facedown.game_loader import admit, cause_of, checked, is_from, loading
from facedown.games import LIST_GAME as LIST_GAME
from facedown.games import LIST_HELP as LIST_HELP
from facedown.games import LIST_OPTION as LIST_OPTION
from facedown.i18n import N_, _
from facedown.text import label_of, quote

if TYPE_CHECKING:  # A built-in game at the terminal should not wait for these imports.
    from facedown.engine.encoding import AnyEncoding
    from facedown.game_files import GameFile

ENTRY_POINTS = "facedown.games"  # The group in which a package lists its games.
# As entry points, but written here because reading all packages' metadata would slow start-up.
_BUILT_IN = {
    name: f"facedown.games.{name}:GAME" for name in ("seabattle", "hitblow", "pigtail", "arena")
}
GAMES = tuple(_BUILT_IN)

# Each agent's name in commands, and what people are told about it. Each beats the one before it.
AGENTS = {
    "random": N_("Random: plays any legal move"),
    "beginner": N_("Beginner: has the idea, and often slips"),
    "classic": N_("Classic: plays by rules of thumb"),
    "veteran": N_("Veteran: thinks ahead, but not to the end"),
    "expert": N_("Expert: plays as well as we can make it"),
}
DEFAULT_AGENT = "classic"
_LEVELS = {
    "random": N_("Random"),
    "beginner": N_("Beginner"),
    "classic": N_("Classic"),
    "veteran": N_("Veteran"),
    "expert": N_("Expert"),
}


class _Loaded:
    """A game, the files that it came from, and its agents, which remember what they prepared."""

    def __init__(
        self, spec: GameSpec, paths: Sequence[Path] = (), file: "GameFile | None" = None
    ) -> None:
        self.spec, self.paths, self.file = spec, tuple(paths), file

    @cached_property
    def levels(self) -> dict[str, Agent]:
        return {"expert": LazyExpert(self.spec.expert)} if self.spec.expert else solver.agents()

    @cached_property
    def agents(self) -> dict[str, Agent]:
        own = self.spec.agents
        known: dict[str, Agent] = {"random": random_move, **self.levels, **own}
        return {name: known[name] for name in (*AGENTS, *known) if name in known}

    @property
    def default_agent(self) -> str:
        """A game with an expert of its own has only the other levels that it brings."""
        return DEFAULT_AGENT if DEFAULT_AGENT in self.agents else "expert"


_games: dict[str, _Loaded] = {}
_from_files: dict[type[AnyGame], _Loaded] = {}  # Also those that a later file has replaced.
_running_a_file = threading.RLock()


def find(game: str | os.PathLike[str]) -> str:
    """The name of a game that the host gave by its name or by its file, which is then loaded."""
    if not isinstance(game, str) or is_path(game):
        return load(game)
    try:
        return spec(game).game.name
    except UnknownGame as error:
        if not os.path.isfile(f"{game}.py"):  # noqa: PTH113
            raise
        hint = _("Did you mean {names}?").format(names=quote(f"{game}.py", to_type=True))
        raise UnknownGame(f"{error} {hint}") from None


def is_path(game: str) -> bool:
    return game.lower().endswith(".py") or "/" in game or os.sep in game


def load(path: str | os.PathLike[str]) -> str:
    """Run a game's file, and return the game's name. Raises BadGame.

    It takes the place of any earlier file's game of that name, such as its own before an edit.
    """
    return _load(path, taken=())


def load_all(games: Iterable[str], complain: Callable[[str], object]) -> list[str]:
    """`find` for each game. One that fails, or has the name of an earlier one, is left out."""
    found: list[str] = []
    for game in games:
        try:
            found.append(_load(game, taken=found) if is_path(game) else find(game))
        except BadInput as error:
            complain(str(error))
    return found


def file_of(name: str) -> "GameFile | None":
    """What another process must `adopt` to know this game."""
    return _get(name).file


def adopt(file: "GameFile | None") -> None:
    if file is not None:
        _run(file, str(file.path), taken=())


def paths_of(name: str) -> tuple[Path, ...]:
    """The files and folders with the code of a game that is not built in."""
    return _get(name).paths


def explain_crash(error: Exception) -> str | None:
    """A sentence for the author, if the error is the fault of a game from a file."""
    for known in _from_files.values():
        if is_from(error, known.paths) or (
            isinstance(error, BrokenTable) and len(_from_files) == 1
        ):
            message = _("The game {game} failed, and check-game can show when. {cause}")
            return message.format(game=known.spec.game.name, cause=cause_of(error, known.paths))
    return None


def forget(name: str) -> None:
    _games.pop(name, None)


def _load(path: str | os.PathLike[str], taken: Collection[str]) -> str:
    from facedown.game_files import GameFile

    with loading(os.fspath(path)):
        file = GameFile.read(Path(path).resolve())
    return _run(file, os.fspath(path), taken)


def _run(file: "GameFile", source: str, taken: Collection[str]) -> str:
    for name, known in tuple(_games.items()):  # A copy, as a cluster's worker has threads.
        if known.file == file:
            return name
    packaged = (*_BUILT_IN, *_installed())
    with _running_a_file, loading(source, file.paths):
        found = checked(getattr(file.run(), "GAME", None))
        admit(found, (*packaged, *taken), lambda: file.digest)
    _games[found.game.name] = _from_files[found.game] = _Loaded(found, file.paths, file)
    return found.game.name


@cache
def _installed() -> dict[str, _Loaded]:
    """The games of other packages. One that fails to load is reported, once, and left out."""
    from importlib.metadata import entry_points

    games: dict[str, _Loaded] = {}
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda x: (x.name, x.value)):
        code: list[Path] = []
        try:
            with loading(f"{entry.name} ({entry.value})", code):
                places = _places(entry.module.partition(".")[0])
                for place in places:
                    code += sorted(place.rglob("*.py")) if place.is_dir() else [place]
                found = _import(entry.name, entry.value)
                admit(found, (*_BUILT_IN, *games), partial(_package_version, code))
            games[entry.name] = _Loaded(found, places)
        except BadGame as error:
            print(f"facedown: {error}", file=sys.stderr)
    return games


def _package_version(code: Sequence[Path]) -> str:
    from facedown.game_files import package_digest

    return package_digest(code)


def _places(package: str) -> list[Path]:
    """Where a top-level package or module is, without importing it."""
    found = find_spec(package)
    if found is None:
        return []
    return [Path(place) for place in found.submodule_search_locations or [str(found.origin)]]


def _import(name: str, target: str) -> GameSpec:
    found: GameSpec = resolve(target)
    if checked(found).game.name != name:
        message = _("Its entry point must have the game's name, {name}.")
        raise BadGame(message.format(name=quote(found.game.name)))
    return found


def names() -> tuple[str, ...]:
    """The built-in games, then the installed ones, then those from files."""
    return tuple(dict.fromkeys((*_BUILT_IN, *_installed(), *_games)))


def _get(name: str) -> _Loaded:
    if name in _games:
        return _games[name]
    if name in _BUILT_IN:
        return _games.setdefault(name, _Loaded(_import(name, _BUILT_IN[name])))
    if name in _installed():
        return _installed()[name]
    message = _("There is no game {name}. The games are: {games}.")
    raise UnknownGame(message.format(name=quote(name), games=", ".join(names())))


def spec(name: str) -> GameSpec:
    return _get(name).spec


def open_game(name: str, options: Mapping[str, object] | None = None) -> AnyGame:
    return spec(name).game(options)


def require_agent(name: str, known: Collection[str] = AGENTS) -> None:
    if name not in known:
        message = _("There is no agent {name}. The agents are: {agents}.")
        raise BadInput(message.format(name=quote(name), agents=", ".join(known)))


def shown_name(player: str) -> str:
    """A built-in agent as a sentence names it. Any other player's name comes back as it is."""
    return _(_LEVELS[player]) if player in _LEVELS else player


def shown_names(players: Sequence[str]) -> tuple[str, str]:
    return shown_name(players[0]), shown_name(players[1])


def agents(game: str) -> dict[str, Agent]:
    """The game's levels, the weakest first, and then the agents that it names itself."""
    return _get(game).agents


def levels(game: str) -> list[str]:
    """The names of the game's levels, the weakest first."""
    return [name for name in AGENTS if name in agents(game)]


def agent_labels(game: str) -> dict[str, str]:
    """What people are told about each agent. A game's own is described by its docstring."""
    labels = {}
    for name, function in agents(game).items():
        described = function.func if isinstance(function, partial) else function
        summary = (described.__doc__ or "").strip().partition("\n")[0].removesuffix(".")
        own = f"{label_of(name)}: {summary}" if summary else label_of(name)
        labels[name] = _(AGENTS[name]) if name in AGENTS else own
    return labels


def default_agent(game: str) -> str:
    return _get(game).default_agent


def agent(game: str, name: str) -> Agent:
    require_agent(name, agents(game))
    return agents(game)[name]


def agent_for(game: AnyGame, name: str | None = None) -> Agent:
    """An agent from the same code as this game, even if its file was loaded again since."""
    known = _from_files.get(type(game)) or _get(game.name)
    name = known.default_agent if name is None else name
    require_agent(name, known.agents)
    return known.agents[name]


def expert(game: str) -> LazyExpert:
    """The one behind `solve` and the coach, even if the game has its own agent of that name."""
    found = _get(game).levels["expert"]
    if not isinstance(found, LazyExpert):
        raise BadInput(_("{game} has no expert.").format(game=_(spec(game).title)))
    return found


def has_coach(game: str) -> bool:
    """The general coach needs the general expert, so a game with its own brings both or neither."""
    is_known = game in _BUILT_IN or game in names()
    return is_known and bool(spec(game).coach or not spec(game).expert)


def coach(game: AnyGame) -> AnyCoach:
    """The coach, ready for these options. The first time, its expert may have to compile."""
    expert(game.name).prepare(game)
    return unprepared_coach(game.name)


def unprepared_coach(game: str) -> AnyCoach:
    """For what needs no thought: its scale, its scores and its help."""
    if not has_coach(game):
        raise BadInput(_("{game} has no coach.").format(game=_(spec(game).title)))
    return resolve(spec(game).coach or solver.COACH)


def has_puzzles(game: str) -> bool:
    """The general puzzles need the general expert."""
    return bool(spec(game).puzzles or not spec(game).expert)


def puzzler(game: AnyGame) -> AnyPuzzler:
    """The puzzler, ready for these options. The first time, its expert may have to compile."""
    found = unprepared_puzzler(game.name)
    expert(game.name).prepare(game)
    return found


def unprepared_puzzler(game: str) -> AnyPuzzler:
    """For its themes' labels."""
    if not has_puzzles(game):
        raise BadInput(_("This game has no puzzles."))
    return resolve(spec(game).puzzles or solver.PUZZLER)


def encoding(game: AnyGame) -> "AnyEncoding":
    """The game in numbers, for the learning environments."""
    return resolve(spec(game.name).encoding or solver.ENCODING)(game)
