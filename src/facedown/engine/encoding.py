"""Observations and actions as numbers, for reinforcement learning.

An encoding is given only views, so it cannot leak a secret.
"""

from abc import ABC, abstractmethod
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from facedown.engine.agent import SomeGame
from facedown.engine.game import Position
from facedown.engine.turn import Seat

Observation = NDArray[np.float32]  # Every number is from 0 to 1.
Mask = NDArray[np.int8]  # 1 for each action that may be taken.

# There are too many fleets and codes to number them, so one move may take several actions.
# These are the actions that a seat has taken towards its next move.
Parts = tuple[int, ...]


class Encoding(ABC, Generic[SomeGame, Position]):
    """Trained agents depend on these numbers, so a change needs a new environment version."""

    shape: tuple[int, ...]  # Of an observation.
    actions: int  # How many there are.
    stake: float = 1  # The most that a seat can lose, which is what a forfeit costs.

    def __init__(self, game: SomeGame) -> None:
        self.game = game

    @abstractmethod
    def observe(self, view: Position, seat: Seat, parts: Parts) -> Observation:
        """A new array, for any seat at any time."""

    @abstractmethod
    def mask(self, view: Position, parts: Parts) -> Mask:
        """For a seat that is to move. Every action that it allows leads on to a legal move."""

    @abstractmethod
    def spell(self, view: Position, parts: Parts) -> str:
        """The move in notation, or as much of it as these actions make."""

    def is_whole(self, view: Position, parts: Parts) -> bool:
        return True

    def is_setup(self, view: Position) -> bool:
        """Whether the move that is due hides something before play begins."""
        return False


AnyEncoding = Encoding[Any, Any]
