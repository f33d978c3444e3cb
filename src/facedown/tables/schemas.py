"""The requests and replies of the routes for tables and the lobby. `views.py` builds most."""

from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from facedown.boards import Layout
from facedown.engine.schemas import Doc, Ending, Result, Seat
from facedown.http.schemas import Body, Object, Timestamp
from facedown.tables.clock import LONGEST_CLOCK
from facedown.tables.manager import HUMAN


class NewTable(Body):
    game: str
    options: Object = Field({})
    opponent: str = Field(HUMAN, description="`human`, or the name of a built-in agent.")
    seat: Seat = Field(0, ge=0, le=1)
    private: bool = False
    clock: int | None = Field(None, ge=1, le=LONGEST_CLOCK, description="Seconds for each move.")
    hints: bool = Field(False, description="Whether hints are allowed between two people.")


class StandIn(Body):
    agent: str | None = Field(description="A built-in agent, or null to take the seat back.")


class Move(Body):
    move: str
    turn: int = Field(ge=0, description="The `turn` of the table that this move answers.")
    bot: bool = Field(False, description="Whether the caller's bot chose it, as their stand-in.")


class Command(Body):
    command: str


class Hello(Body):
    """A socket's first message."""

    token: str
    lang: str | None = None
    presence: bool = False


class Occupant(TypedDict):
    name: str
    agent: Annotated[str | None, Doc("Null for a person, and `bot:ID` for an uploaded bot.")]
    stand_in: Annotated[str | None, Doc("The agent that is playing for this person.")]
    guest: Annotated[bool, Doc("Whether this person has no account, and so chose their own name.")]


class Clock(TypedDict):
    seconds: Annotated[int, Doc("For each move.")]
    left: Annotated[
        float | None, Doc("The caller's if to move, else the mover's. Null if stopped.")
    ]


class _Identity(TypedDict):
    id: str
    game: str
    preset: str | None
    players: Annotated[list[Occupant | None], Doc("By seat; null while a seat is free.")]
    seat: Annotated[Seat | None, Doc("The caller's seat; null for a spectator.")]
    closed_until: Annotated[
        Timestamp | None, Doc("While the record is closed and an ending reveals no secret.")
    ]


class _Standing(TypedDict):
    to_move: Annotated[list[Seat], Doc("Empty until both seats are taken, and at the end.")]
    counts: Annotated[bool, Doc("Whether the game, as it stands, is in the caller's progress.")]


class TableHeading(_Identity, _Standing):
    pass


class Conclusion(TypedDict):
    news: Annotated[list[str], Doc("The last move's news, with both players named.")]
    stand_ins: Annotated[list[str], Doc("Sentences on how many moves stand-ins made.")]


class StableKeys(_Identity):
    """The part of a table that no move changes, unless it ends the game."""

    options: Annotated[Object, Doc("Every option, written out.")]
    result: Result | None
    ending: Ending | None
    next: Annotated[str | None, Doc("The id of the table that `rematch` or `again` opened.")]
    private: bool
    roles: Annotated[list[str], Doc("A label for each seat, under these options.")]
    may_join: Annotated[bool, Doc("Whether the caller may take the free seat.")]
    rematch: Annotated[Seat | None, Doc("The seat that has offered `next` to the other.")]
    hints: Annotated[bool, Doc("Whether the caller may ask for hints at this table.")]
    stand_ins: Annotated[list[str], Doc("The agents that the caller may hand over to.")]
    conclusion: Annotated[Conclusion | None, Doc("Null until the game is over.")]
    back: Annotated[str | None, Doc("The page of its assignment, event or ladder.")]


class ChangingKeys(_Standing):
    """The part of a table that any move may change."""

    turn: Annotated[int, Doc("How many moves the caller's seat has made.")]
    step: Annotated[int, Doc("Grows by one with each move of either seat, and an ending.")]
    view: Annotated[Object, Doc("What the caller's seat knows, or what both seats know.")]
    legal: Annotated[list[str] | None, Doc("Empty when not to move. Null if too many to list.")]
    news: Annotated[list[str], Doc("What the latest move did.")]
    prompt: Annotated[str | None, Doc("What the caller is asked, when to move.")]
    secret: Annotated[bool, Doc("Whether the other player must look away.")]
    draft: Annotated[Object | None, Doc("The editor, while a move is built in it.")]
    book: Annotated[list[Object], Doc("A page for each of the caller's discoveries.")]
    clock: Clock | None
    preparing: Annotated[bool, Doc("Whether the expert must get ready before it moves.")]
    layout: NotRequired[Annotated[Layout, Doc("Only for a game with no board of its own.")]]


class Table(StableKeys, ChangingKeys):
    """A table as the caller may see it. Every sentence is in the caller's language."""


class Invitation(TypedDict):
    game: str
    options: Object
    preset: str | None
    clock: Annotated[int | None, Doc("Seconds for each move.")]
    private: bool
    host: Annotated[str, Doc("The name of the player who is waiting.")]
    host_guest: Annotated[bool, Doc("Whether that player is a guest.")]
    seat: Annotated[Seat, Doc("The free seat.")]
    roles: Annotated[list[str], Doc("A label for each seat, under these options.")]
    hints: bool


class ListedTable(TableHeading):
    updated: Timestamp


class FinishedTable(ListedTable):
    result: Result
    ending: Ending | None


class Tables(TypedDict):
    tables: list[FinishedTable | ListedTable]


class LobbyTable(TypedDict):
    id: str
    game: str
    preset: str | None
    options: Object
    clock: Annotated[float | None, Doc("Seconds for each move.")]
    hints: Annotated[bool, Doc("Whether the players may ask for hints.")]
    players: Annotated[list[Occupant | None], Doc("By seat; null for a free seat.")]
    created: Timestamp


class LobbyTables(TypedDict):
    tables: list[LobbyTable]
