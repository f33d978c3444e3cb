"""The shapes of requests and replies. The OpenAPI description is made from them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from facedown.tables.clock import LONGEST_CLOCK
from facedown.tables.manager import HUMAN

Seat = Annotated[int, Field(ge=0, le=1)]
Object = dict[str, Any]


class Body(BaseModel):
    model_config = ConfigDict(strict=True)  # Neither "1" nor true is a number.


class NewGuest(Body):
    name: str


class Rules(Body):
    options: Object = {}


class NewTable(Body):
    game: str
    options: Object = {}
    opponent: str = Field(HUMAN, description="`human`, or the name of a built-in agent.")
    seat: Seat = 0
    private: bool = False
    clock: int | None = Field(None, ge=1, le=LONGEST_CLOCK, description="Seconds for each move.")
    hints: bool = Field(False, description="Whether hints are allowed between two people.")


class StandIn(Body):
    agent: str | None = Field(description="A built-in agent, or null to take the seat back.")


class Move(Body):
    move: str
    turn: int = Field(ge=0, description="The `turn` of the table that this move answers.")


class Command(Body):
    command: str


class Hello(Body):
    """A socket's first message."""

    token: str
    lang: str | None = None
    presence: bool = False


class Refusal(BaseModel):
    detail: str


class Token(BaseModel):
    token: str


class Me(BaseModel):
    name: str


class Occupant(BaseModel):
    name: str
    agent: str | None = Field(description="Null for a person.")
    stand_in: str | None = Field(description="The agent that is playing for this person.")


class Clock(BaseModel):
    seconds: int
    left: float | None = Field(description="Null while no clock runs.")


class Result(BaseModel):
    winner: Seat | None = Field(description="Null for a tie.")
    scores: tuple[int, int]


class Ending(BaseModel):
    how: Literal["resign", "timeout", "forfeit", "abandoned"]
    seat: Seat | None


class TableHeading(BaseModel):
    id: str
    game: str
    preset: str | None
    players: list[Occupant | None] = Field(description="By seat; null while a seat is free.")
    seat: Seat | None = Field(description="The caller's seat; null for a spectator.")
    to_move: list[Seat]
    counts: bool = Field(description="Whether the game, as it stands, is in the caller's progress.")


class Conclusion(BaseModel):
    news: list[str] = Field(description="The last move's news, with both players named.")
    stand_ins: list[str] = Field(description="Sentences on how many moves stand-ins made.")


class Table(TableHeading):
    options: Object
    turn: int = Field(description="How many moves the caller's seat has made.")
    step: int = Field(description="Grows by one with each move of either seat, and an ending.")
    view: Object
    legal: list[str] | None = Field(description="Null when the moves are too many to list.")
    result: Result | None
    ending: Ending | None
    news: list[str]
    prompt: str | None
    secret: bool = Field(description="Whether the other player must look away.")
    draft: Object | None
    book: list[Object]
    next: str | None = Field(description="The table that was opened in place of this one.")
    private: bool
    roles: tuple[str, str]
    clock: Clock | None
    may_join: bool
    rematch: Seat | None = Field(description="The seat that has offered `next` to the other.")
    preparing: bool = Field(description="Whether the expert must get ready before it moves.")
    hints: bool = Field(description="Whether the caller may ask for hints at this table.")
    stand_ins: list[str] = Field(description="The agents that the caller may hand over to.")
    conclusion: Conclusion | None = Field(description="Null until the game is over.")


class Invitation(BaseModel):
    game: str
    options: Object
    preset: str | None
    clock: int | None
    private: bool
    host: str
    seat: Seat = Field(description="The free seat.")
    roles: list[str]
    hints: bool


class ListedTable(TableHeading):
    updated: str = Field(json_schema_extra={"format": "date-time"})


class FinishedTable(ListedTable):
    result: Result
    ending: Ending | None


class Tables(BaseModel):
    tables: list[FinishedTable | ListedTable]


class Film(BaseModel):
    values: list[Any] = Field(description="For the viewer of this version. Its shape may change.")


class Labelled(BaseModel):
    name: str
    label: str


class Option(Labelled):
    kind: Literal["number", "numbers", "switch", "choice", "sheet"]
    default: Any
    low: int | None = None
    high: int | None = None
    choices: list[Labelled] | None = None
    columns: list[str] | None = None


class Preset(Labelled):
    options: Object


class Roles(BaseModel):
    options: Object
    seats: tuple[str, str]


class Game(BaseModel):
    name: str
    title: str
    blurb: str
    seats: tuple[str, str]
    roles: list[Roles] = Field(description="Other labels for the seats, under certain options.")
    coach: bool = Field(description="Whether it has hints, reviews and help on paper.")
    score: str
    agents: list[Labelled]
    default_agent: str
    options: list[Option]
    presets: list[Preset]


class RulesInWords(BaseModel):
    options: Object
    preset: str | None
    rules: list[str]


class Messages(BaseModel):
    language: str
    languages: dict[str, str] = Field(description="Each language's own name, by its code.")
    messages: dict[str, str | dict[str, str]]
