"""The interface of a game's coach. It is given views and never a state, so it knows no secret."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, NotRequired, TypeVar

from typing_extensions import TypedDict

from facedown.engine.agent import SomeGame
from facedown.engine.game import Position
from facedown.engine.presenter import ViewContext
from facedown.engine.schemas import Doc
from facedown.engine.turn import Result, Seat
from facedown.errors import BadInput
from facedown.i18n import _


class Bar(TypedDict):
    label: str
    share: Annotated[float, Doc("Its length, from 0 to 1.")]
    text: Annotated[str, Doc("Its value as a reader should see it.")]


class Bars(TypedDict):
    kind: Literal["bars"]
    caption: str
    bars: list[Bar]


class Cell(TypedDict):
    share: Annotated[float, Doc("A chance, from 0 to 1.")]
    text: Annotated[str, Doc("At most three columns wide.")]
    move: Annotated[str | None, Doc("What choosing the cell would mean, if anything.")]
    said: NotRequired[Annotated[str, Doc("That move for the reader, who could also type it so.")]]


class Grid(TypedDict):
    kind: Literal["grid"]
    caption: str
    columns: list[str]
    rows: list[str]
    cells: list[list[Cell]]


Picture = Bars | Grid


class Scale(NamedTuple):
    """How a game's numbers are read. Its texts are marked with `N_`."""

    unit: str  # What a loss and luck are measured in.
    standing: str  # What the graph of a game shows.
    percent: bool  # Whether losses and luck are chances, and shown as percentages.
    standing_percent: bool
    # The least loss that is an inaccuracy, a mistake and a blunder.
    limits: tuple[float, float, float]
    score: str = ""  # What `Coach.score` counts. By default, what the game's scores do.
    low_is_best: bool = False  # Of those scores.


@dataclass(frozen=True, kw_only=True)
class Hint:
    """Three steps, each of which gives away more than the last."""

    nudge: str  # What to think about. It does not let the move be guessed.
    reason: str  # The facts that decide, without the move.
    picture: Picture | None = None  # Shown with the reason.
    move: str  # In the notation.
    exact: bool


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """A move, judged by what its player could know. Where nothing can be, the loss is None.

    An estimated loss that the estimate's own error could explain is given as 0, so that a best
    move is not blamed. Only the coach knows that error, which may differ from move to move.
    """

    best: str | None  # The move itself, if none is better.
    loss: float | None
    exact: bool
    why: str
    kind: str | None = None  # Of a move that loses something: a key of `Coach.kinds`.
    standing: float | None = None  # How the player stood before the move.
    picture: Picture | None = None
    # How many moves it counts as in a mean loss. It depends on the position, and not on the move.
    weight: int = 1


class Blank(NamedTuple):
    """One part of a paper game's next entry. An entry is its blanks' values, joined by spaces."""

    label: str
    value: str = ""  # What it is filled with at first.
    choices: dict[str, str] | None = None  # Each value and its label. Without them, it is typed.


@dataclass(frozen=True, kw_only=True)
class Page:
    """Where a game played elsewhere stands. It has a hint when the user is to move."""

    lines: list[str]  # Each entry, in words.
    summary: str  # Where things stand, or what is wrong.
    blanks: list[Blank]
    hint: Hint | None = None
    conflict: tuple[int, ...] = ()  # Which entries cannot all be true, counted from 0.
    solved: bool = False


class Coach(ABC, Generic[SomeGame, Position]):
    """Gives hints and judges moves. Any thread may call it, once the expert is prepared.

    A subclass gives `scale`, `hint` and `judge`. The rest have defaults.
    """

    scale: ClassVar[Scale]
    # Each kind of mistake's id, and its label marked with `N_`. A server stores the ids.
    kinds: ClassVar[Mapping[str, str]] = {}
    quick_verdicts: ClassVar[int] = 150  # How many moves it judges in a few seconds.

    @abstractmethod
    def hint(self, context: ViewContext[SomeGame, Position], rng: Random) -> Hint:
        """For the context's seat, which is to move. The move is one that `judge` finds best."""

    @abstractmethod
    def judge(self, context: ViewContext[SomeGame, Position], move: str) -> Verdict:
        """A legal move's verdict, which is the same each time that it is asked for."""

    def scale_for(self, game: SomeGame) -> Scale:
        """The scale by which moves are graded, if its limits depend on the options."""
        return self.scale

    def luck(
        self, context: ViewContext[SomeGame, Position], move: str, after: Position
    ) -> float | None:
        """How much better the move turned out than could be expected, in the unit of a loss.

        `after` is the mover's view once the round's other moves and its chance events are in.
        """
        return None

    def final_luck(
        self, context: ViewContext[SomeGame, Position], move: str, after: Position, payoff: float
    ) -> float | None:
        """The same for a move whose round ended the game, with this payoff for the mover."""
        return self.luck(context, move, after)

    def show(self, game: SomeGame, move: str) -> str:
        """A move as a player would say it, to stand alone or after a colon."""
        return move

    @property
    def helps_on_paper(self) -> bool:
        return type(self).paper is not Coach.paper

    def paper(self, game: SomeGame, entries: Sequence[str], settings: frozenset[str]) -> Page:
        """Help with a game played elsewhere. Raises UnreadableMove for an entry, with the cause."""
        raise no_paper_help()

    def paper_help(self, game: SomeGame, settings: frozenset[str]) -> list[str]:
        """What is entered, and how it is typed."""
        return []

    def paper_entry(self, game: SomeGame, text: str, settings: frozenset[str]) -> str:
        """A typed entry in a form that keeps its meaning if the language changes."""
        return text

    def paper_settings(self, game: SomeGame) -> dict[str, str]:
        """Words that change how entries are read, and what each does."""
        return {}

    def score(self, game: SomeGame, seat: Seat, result: Result) -> int | None:
        """What a game played to its end counts towards the seat's best score, if anything."""
        return result.scores[seat] if result.winner == seat else None


AnyCoach = Coach[Any, Any]
Clue = TypeVar("Clue")


def no_paper_help() -> BadInput:
    return BadInput(_("The coach cannot help with this game when it is played on paper."))


def conflict_among(clues: Sequence[Clue], fit: Callable[[list[Clue]], bool]) -> tuple[int, ...]:
    """A minimal conflicting subset of clues that do not fit together, by the deletion filter."""
    needed = list(range(len(clues)))
    for doubted in range(len(clues)):
        others = [index for index in needed if index != doubted]
        if not fit([clues[index] for index in others]):
            needed = others
    return tuple(needed)
