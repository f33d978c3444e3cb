"""The JSON that the coach produces. The terminal prints it, and the server sends it as it is.

Every text in it is already in the reader's language.
"""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from facedown.engine.coach import Picture
from facedown.engine.schemas import Doc, Labelled, Seat

Outcome = Literal["won", "tied", "lost"]
GradeName = Literal["best", "good", "inaccuracy", "mistake", "blunder"]


class Hint(TypedDict):
    nudge: Annotated[str, Doc("What to think about.")]
    reason: Annotated[str, Doc("The facts that decide.")]
    picture: Picture | None
    move: Annotated[str, Doc("In the game's notation.")]
    exact: Annotated[bool, Doc("False for an estimate.")]
    said: Annotated[str, Doc("The move in words.")]


class Scale(TypedDict):
    """What a game's losses and standings are measured in."""

    unit: Annotated[str, Doc("The unit of losses and luck.")]
    standing: Annotated[str, Doc("What a move's `standing` means.")]
    percent: Annotated[bool, Doc("Whether losses and luck are chances.")]
    standing_percent: Annotated[bool, Doc("Whether a standing is a chance.")]


class GradedMove(TypedDict):
    """A move, judged by what its player could know."""

    step: Annotated[int, Doc("The move's number, from 1.")]
    seat: Seat
    move: Annotated[str, Doc("In the game's notation.")]
    said: Annotated[str, Doc("The move in words.")]
    best: Annotated[str | None, Doc("The best move.")]
    loss: Annotated[float | None, Doc("What it cost. Null where nothing can be judged.")]
    exact: Annotated[bool, Doc("False for an estimate.")]
    why: str
    kind: Annotated[str | None, Doc("The id of its kind of mistake. Null if it lost nothing.")]
    kind_text: str | None
    standing: Annotated[float | None, Doc("How its player stood before it.")]
    picture: Picture | None
    best_said: str | None
    loss_text: str | None
    grade: GradeName | None
    grade_text: str | None
    luck: Annotated[float | None, Doc("How much better it turned out than could be expected.")]
    luck_text: str | None
    weight: NotRequired[Annotated[int, Doc("How many moves it counts as in a mean; 1 if absent.")]]


class SeatSummary(TypedDict):
    judged: Annotated[int, Doc("How many moves were judged.")]
    loss: Annotated[float, Doc("The sum over those moves.")]
    weight: Annotated[int, Doc("How many moves they count as.")]
    mean_loss: Annotated[float | None, Doc("`loss` divided by `weight`.")]
    luck: float
    exact: bool
    summary: str


class Review(TypedDict):
    game: str
    players: list[str]
    scale: Scale
    moves: list[GradedMove]
    moments: Annotated[list[list[int]], Doc("By seat: up to three faults in `moves`, worst first.")]
    seats: Annotated[list[SeatSummary], Doc("By seat.")]


class Position(TypedDict):
    """What a player was asked before a move."""

    seat: Seat
    legal: list[str] | None
    prompt: str | None


class Choice(TypedDict):
    value: str
    label: str


class Blank(Choice):
    """One part of the next entry. An entry is its blanks' values, joined by spaces."""

    choices: Annotated[list[Choice] | None, Doc("Null if the value is typed.")]


class Page(TypedDict):
    """Where a game played elsewhere stands."""

    lines: Annotated[list[str], Doc("Each entry, in words.")]
    summary: Annotated[str, Doc("Where things stand, or what is wrong.")]
    blanks: Annotated[list[Blank], Doc("The parts of the next entry.")]
    hint: Hint | None
    conflict: Annotated[list[int], Doc("The indexes of entries that cannot all be true.")]
    solved: bool
    help: Annotated[list[str], Doc("Sentences on what to enter.")]
    settings: Annotated[list[Labelled], Doc("The settings that may be sent.")]


class Tally(TypedDict):
    won: int
    tied: int
    lost: int


class Level(Tally):
    """The results against one built-in agent, or against people if `agent` is null."""

    agent: str | None


class BestScore(TypedDict):
    """The best score under one set of rules."""

    rules: str
    score: int
    when: Annotated[float, Doc("Seconds since 1970.")]
    id: Annotated[str | None, Doc("The game's table.")]


class PastGame(TypedDict):
    """A finished game, from one player's side."""

    id: Annotated[str | None, Doc("The game's table.")]
    when: Annotated[float, Doc("Seconds since 1970.")]
    agent: Annotated[str | None, Doc("The opponent. Null for a person.")]
    outcome: Outcome
    loss: Annotated[float | None, Doc("The mean for a move.")]
    loss_text: str | None


class GameProgress(Tally):
    """A player's progress at one game."""

    game: str
    title: str
    scale: Scale
    score: Annotated[str, Doc("What a score counts.")]
    levels: list[Level]
    best: list[BestScore]
    history: Annotated[list[PastGame], Doc("The earliest game first.")]
    next_level: Annotated[str | None, Doc("An agent to try next.")]
