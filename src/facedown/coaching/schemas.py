"""The shapes of what the coach is sent and answers."""

from typing import Literal

from pydantic import BaseModel, Field

from facedown.tables.schemas import Labelled, Object, Rules, Seat


class Paper(Rules):
    entries: list[str] = Field([])
    settings: list[str] = Field([])


class Hint(BaseModel):
    nudge: str
    reason: str
    picture: Object | None
    move: str
    said: str = Field(description="The move in words.")
    exact: bool = Field(description="False for an estimate.")


class TableHint(Hint):
    turn: int = Field(description="The `turn` that the move answers.")


class Scale(BaseModel):
    unit: str
    standing: str
    percent: bool
    standing_percent: bool


class GradedMove(BaseModel):
    step: int
    seat: Seat
    move: str
    said: str
    best: str | None
    best_said: str | None
    loss: float | None
    loss_text: str | None
    exact: bool
    grade: Literal["best", "good", "inaccuracy", "mistake", "blunder"] | None
    grade_text: str | None
    why: str
    luck: float | None
    luck_text: str | None
    standing: float | None
    picture: Object | None


class SeatSummary(BaseModel):
    judged: int
    loss: float
    mean_loss: float | None
    luck: float
    exact: bool
    summary: str


class Review(BaseModel):
    game: str
    players: list[str]
    scale: Scale
    moves: list[GradedMove]
    moments: list[list[int]] = Field(description="By seat: indexes into `moves`, worst first.")
    seats: list[SeatSummary]


class Position(BaseModel):
    seat: Seat
    legal: list[str] | None
    prompt: str | None


class Choice(BaseModel):
    value: str
    label: str


class Blank(Choice):
    choices: list[Choice] | None


class Page(BaseModel):
    lines: list[str]
    summary: str
    blanks: list[Blank]
    hint: Hint | None
    conflict: list[int]
    solved: bool
    help: list[str]
    settings: list[Labelled]


class Tally(BaseModel):
    won: int
    tied: int
    lost: int


class GameProgress(Tally):
    game: str
    title: str
    scale: Scale
    score: str
    levels: list[Object]
    best: list[Object]
    history: list[Object]
    next_level: str | None


class Progress(BaseModel):
    games: list[GameProgress]
    pending: int = Field(description="Finished games that are still being worked out.")


class NextLevel(BaseModel):
    agent: str | None
