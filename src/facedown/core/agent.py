"""An agent is a plain function from a turn to a move. It never sees a state."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from facedown.core.game import AnyGame, Position
from facedown.core.jsonl import Json
from facedown.core.trace import Trace
from facedown.core.turn import Seat

SomeGame = TypeVar("SomeGame", bound=AnyGame)


@dataclass(slots=True)
class Turn(Generic[SomeGame, Position]):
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
            "options": self.game.turn_options(self.view),
            "seat": self.seat,
            "view": self.view,
            "legal": self.legal,
        }


AnyTurn = Turn[Any, Any]
Agent = Callable[[AnyTurn], str]
