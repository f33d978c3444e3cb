"""The interface of a game's puzzles. Like a coach, a puzzler judges views and never a state."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Any, ClassVar, Generic

from facedown.engine.agent import Agent, SomeGame
from facedown.engine.coach import Picture
from facedown.engine.game import Position
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.record import Record
from facedown.engine.turn import Seat


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What exact values say about a position in which some moves are clearly best."""

    theme: str | None  # A key of `Puzzler.themes`. None if the position fits none of them.
    difficulty: Difficulty
    task: str  # What the best move achieves. It is shown first, so it gives no move away.
    best: tuple[str, ...]  # Every right move.
    tempting: str  # A natural move that is clearly worse.
    why: str
    picture: Picture | None = None


class Puzzler(ABC, Generic[SomeGame, Position]):
    """Finds and proves a game's puzzles. Any thread may call it, once the expert is prepared.

    Its work is limited by counts and not by the clock, so a seed always gives the same puzzle.
    """

    # Each theme's id, and its label marked with `N_`. A server stores the ids.
    themes: ClassVar[Mapping[str, str]]

    @abstractmethod
    def positions(
        self,
        game: SomeGame,
        levels: Mapping[str, Agent],
        theme: str,
        difficulty: Difficulty,
        rng: Random,
    ) -> Iterator[tuple[Match, Seat]]:
        """Positions of games played by the rules, each with a seat to move, that may suit.

        The caller stops at the first whose `answer` has this theme and difficulty. The iterator
        ends when it is not worth looking further.
        """

    @abstractmethod
    def answer(self, context: ViewContext[SomeGame, Position]) -> Answer | None:
        """None unless exact values are quickly at hand, and some move is clearly worse by them."""

    @abstractmethod
    def refute(self, context: ViewContext[SomeGame, Position], move: str) -> str:
        """Why a legal move that is not among the `answer`'s best falls short, with the figures."""

    def difficulties(self, game: SomeGame, theme: str) -> tuple[Difficulty, ...]:
        """Those in which the theme can be found under these options, which may be none."""
        return tuple(Difficulty)

    def disguise(self, record: Record, rng: Random, *, undo: bool = False) -> Record:
        """The same game under a random one of its symmetries, such as with the suits swapped.

        The symmetry depends only on `rng` and the options, and maps the record entry by entry.
        With `undo`, its inverse is applied, which takes a student's move back to the original.
        """
        return record


AnyPuzzler = Puzzler[Any, Any]
