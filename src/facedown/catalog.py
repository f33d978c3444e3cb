"""The one list of games and agents. Nothing above this module knows a game by name."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from facedown.engine.agent import Agent
from facedown.engine.coach import AnyCoach
from facedown.engine.expert import LazyExpert
from facedown.engine.game import AnyGame
from facedown.engine.listing import Listing
from facedown.errors import BadInput, BadOptions
from facedown.i18n import N_, _
from facedown.text import quote

if TYPE_CHECKING:  # It imports NumPy, which a game at the terminal should not wait for.
    from facedown.engine.encoding import AnyEncoding

# Each is a package in `facedown.games`, imported only when it is played.
GAMES = (
    "seabattle",
    "hitblow",
    "pigtail",
    "arena",
)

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


def listing(name: str) -> Listing:
    if name not in GAMES:
        message = _("There is no game {name}. The games are: {games}.")
        raise BadOptions(message.format(name=quote(name), games=", ".join(GAMES)))
    found: Listing = import_module(f"facedown.games.{name}").LISTING
    return found


def open_game(name: str, options: Mapping[str, object] | None = None) -> AnyGame:
    return listing(name).game(options)


def require_agent(name: str, known: Collection[str] = AGENTS) -> None:
    if name not in known:
        message = _("There is no agent {name}. The agents are: {agents}.")
        raise BadInput(message.format(name=quote(name), agents=", ".join(known)))


def shown_name(player: str) -> str:
    """A built-in agent as a sentence names it. Any other player's name comes back as it is."""
    return _(_LEVELS[player]) if player in _LEVELS else player


def shown_names(players: Sequence[str]) -> tuple[str, str]:
    return shown_name(players[0]), shown_name(players[1])


def agent(game: str, name: str) -> Agent:
    agents = listing(game).agents
    require_agent(name, agents)
    return agents[name]


def expert(game: str) -> LazyExpert:
    found = listing(game).agents.get("expert")
    if not isinstance(found, LazyExpert):
        raise BadInput(_("{game} has no expert.").format(game=_(listing(game).title)))
    return found


@cache
def has_coach(game: str) -> bool:
    return game in GAMES and find_spec(f"facedown.games.{game}.coach") is not None


def coach(game: AnyGame) -> AnyCoach:
    """The coach, ready for these options. The first time, its expert may have to compile."""
    expert(game.name).prepare(game)
    return unprepared_coach(game.name)


def unprepared_coach(game: str) -> AnyCoach:
    """For what needs no thought: its scale, its scores and its help."""
    if not has_coach(game):
        raise BadInput(_("{game} has no coach.").format(game=_(listing(game).title)))
    found: AnyCoach = import_module(f"facedown.games.{game}.coach").COACH
    return found


def encoding(game: AnyGame) -> "AnyEncoding":
    """The game in numbers, for the learning environments."""
    module = f"facedown.games.{game.name}.encoding"
    if find_spec(module) is None:
        message = _("{game} has no learning environment.")
        raise BadInput(message.format(game=_(listing(game.name).title)))
    found: AnyEncoding = import_module(module).ENCODING(game)
    return found
