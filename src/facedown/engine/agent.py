"""An agent is a plain function from a turn to a move. It never sees a state."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Any, Generic, TypeVar

from facedown.engine.game import AnyGame, Position
from facedown.engine.list_game import turn_options
from facedown.engine.trace import Trace
from facedown.engine.turn import Seat
from facedown.jsonl import Json

SomeGame = TypeVar("SomeGame", bound=AnyGame)


def make_rng(seed: int | str | None, *purpose: object) -> Random:
    """A random number generator: the system's, or a repeatable one if there is a seed.

    Each purpose gets its own stream, so a change of agent does not change the cards.
    """
    return SystemRandom() if seed is None else Random("/".join(map(str, (seed, *purpose))))


@dataclass(slots=True)
class Turn(Generic[SomeGame, Position]):
    """All that an agent is given to choose one move."""

    game: SomeGame
    seat: Seat
    view: Position
    rng: Random  # The agent's own, so its choices say nothing about the game's luck.
    trace: Trace | None = None  # Where an agent that runs on automata notes its steps.

    @property
    def legal(self) -> list[str] | None:
        return self.game.legal(self.view)

    def to_json(self) -> Json:
        """The turn line of the bot protocol."""
        return {
            "game": self.game.name,
            "options": turn_options(self.game, self.view),
            "seat": self.seat,
            "view": self.view,
            "legal": self.legal,
        }


AnyTurn = Turn[Any, Any]
Agent = Callable[[AnyTurn], str]


def random_move(turn: AnyTurn) -> str:
    """The default `random` agent, for a game that lists its legal moves."""
    return turn.rng.choice(turn.legal or ())
