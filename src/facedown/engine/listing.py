"""A game's manifest: everything that its folder offers to the rest of the program."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from facedown.engine.agent import Agent
from facedown.engine.automaton import Automaton
from facedown.engine.game import AnyGame, Editor
from facedown.engine.screen import Screen


@dataclass(frozen=True, kw_only=True)
class Listing:
    """Each game's package has one, as `LISTING`, and the catalog finds it there."""

    game: type[AnyGame]
    title: str
    blurb: str
    seats: tuple[str, str]  # What it means to take each seat.
    # Given the game: other labels for the seats, if its options make `seats` untrue.
    roles: Callable[[Any], tuple[str, str] | None] = lambda game: None
    score: str  # What the scores count.
    screen: Screen[Any, Any]
    agents: Mapping[str, Agent]
    # Given the game and a mover's view: the editor for that move, if it has one.
    editor: Callable[[Any, Any], Editor[Any] | None] = lambda game, view: None
    controllers: tuple[Automaton[Any], ...] = ()  # The automata of its editor and agents.
