"""The JSON that the coach produces. The terminal prints it, and the server sends it as it is.

Every text in it is already in the reader's language.
"""

from typing import Literal

from typing_extensions import TypedDict

from facedown.engine.coach import Picture
from facedown.engine.turn import Seat

Outcome = Literal["won", "tied", "lost"]
GradeName = Literal["best", "good", "inaccuracy", "mistake", "blunder"]


class Hint(TypedDict):
    """`move` is in the notation, and `said` is that move in words. An estimate is not `exact`."""

    nudge: str
    reason: str
    picture: Picture | None
    move: str
    exact: bool
    said: str


class Scale(TypedDict):
    """What a game's losses and standings are measured in."""

    unit: str
    standing: str
    percent: bool
    standing_percent: bool


class GradedMove(TypedDict):
    """A move, judged by what its player could know. `loss` is null where nothing can be judged."""

    step: int
    seat: Seat
    move: str
    said: str
    best: str | None
    loss: float | None
    exact: bool
    why: str
    standing: float | None
    picture: Picture | None
    best_said: str | None
    loss_text: str | None
    grade: GradeName | None
    grade_text: str | None
    luck: float | None
    luck_text: str | None


class SeatSummary(TypedDict):
    judged: int
    loss: float
    mean_loss: float | None
    luck: float
    exact: bool
    summary: str


class Review(TypedDict):
    """For each seat, `moments` has the indexes in `moves` of its worst moves, the worst first."""

    game: str
    players: list[str]
    scale: Scale
    moves: list[GradedMove]
    moments: list[list[int]]
    seats: list[SeatSummary]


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

    choices: list[Choice] | None


class Setting(TypedDict):
    name: str
    label: str


class Page(TypedDict):
    """Where a game played elsewhere stands. `conflict` lists entries that cannot all be true."""

    lines: list[str]
    summary: str
    blanks: list[Blank]
    hint: Hint | None
    conflict: list[int]
    solved: bool
    help: list[str]
    settings: list[Setting]


class Tally(TypedDict):
    won: int
    tied: int
    lost: int


class Level(Tally):
    """The results against one built-in agent, or against people if `agent` is null."""

    agent: str | None


class BestScore(TypedDict):
    """The best score under one set of rules. `when` is in seconds since 1970."""

    rules: str
    score: int
    when: float
    id: str | None


class PastGame(TypedDict):
    """A finished game, from one player's side. `loss` is the mean for a move."""

    id: str | None
    when: float
    agent: str | None
    outcome: Outcome
    loss: float | None
    loss_text: str | None


class GameProgress(Tally):
    """A player's progress at one game. `history` has the earliest game first."""

    game: str
    title: str
    scale: Scale
    score: str
    levels: list[Level]
    best: list[BestScore]
    history: list[PastGame]
    next_level: str | None
