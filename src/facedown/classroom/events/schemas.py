"""The requests and replies of the routes for live events."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from facedown.engine.schemas import Doc
from facedown.http.schemas import Body, Object, Timestamp
from facedown.tables.schemas import Table

LONGEST_EVENT = 240  # Minutes.

Kind = Literal["pairs", "shared"]
Phase = Literal["running", "overtime", "finished"]
Status = Literal["playing", "waiting", "paused", "away", "absent", "done", "barred"]


class NewEvent(Body):
    kind: Kind = Field("pairs", description="`shared`: one game each, with the same luck.")
    game: str
    options: Object = Field({})
    minutes: int = Field(ge=1, le=LONGEST_EVENT)
    agent: str | None = Field(None, description="The computer's level. Null for the usual one.")
    clock: int | None = Field(
        None, ge=5, le=600, description="Seconds for each move. Null for what suits the game."
    )
    nicknames: bool = False


class EventEnd(Body):
    stop_games: bool = Field(False, description="Whether to skip the overtime.")


class Nicknames(Body):
    nicknames: bool


class EventPause(Body):
    paused: bool


class LiveEvent(TypedDict):
    id: str
    kind: Kind
    game: str
    options: Object
    agent: str
    clock: Annotated[int, Doc("Seconds for each move.")]
    nicknames: Annotated[bool, Doc("Whether the projector and the students see nicknames.")]
    started: Timestamp
    phase: Annotated[Phase, Doc("In overtime no game starts, and those in play may finish.")]
    left: Annotated[float, Doc("Seconds until this phase ends.")]
    players: int
    playing: Annotated[int, Doc("How many games are in play.")]


class LiveEvents(TypedDict):
    events: Annotated[list[LiveEvent], Doc("The latest first.")]


class PresentStudent(TypedDict):
    id: str
    name: str
    nickname: str
    guest: bool


class Attendance(TypedDict):
    students: Annotated[int, Doc("How many the class has.")]
    present: Annotated[list[PresentStudent], Doc("Those whose event page is open.")]


class Standing(TypedDict):
    id: Annotated[str, Doc("The player's.")]
    rank: Annotated[int, Doc("From 1. Equal players share one.")]
    name: str
    guest: bool
    points: Annotated[int, Doc("2 for a win, and 1 for a draw.")]
    wins: int
    draws: int
    defeats: int
    loss: Annotated[float | None, Doc("For a move, in a `shared` event, once it is reviewed.")]
    loss_text: str | None
    status: Annotated[
        Status,
        Doc(
            "`away` after a timeout, until the student ends the pause. "
            "`barred` for a guest who must sign in to get the shared luck."
        ),
    ]


class OwnStanding(Standing):
    paused: Annotated[bool, Doc("Whether no new game will start, also after the one in play.")]
    table: Annotated[str | None, Doc("The id of the table to play at now.")]
    last_table: Annotated[str | None, Doc("The id of the latest table, perhaps finished.")]


class EventNews(TypedDict):
    """What a class's socket sends, at once and after each change."""

    event: Annotated[LiveEvent | None, Doc("The class's latest, which may have finished.")]
    me: Annotated[OwnStanding | None, Doc("Null for someone who has not taken part.")]
    leaders: Annotated[list[Standing], Doc("The first five.")]


class EventStandings(TypedDict):
    event: LiveEvent
    me: OwnStanding | None
    standings: list[Standing]


class Featured(TypedDict):
    table: Annotated[Table, Doc("As a spectator sees it.")]
    players: Annotated[list[Standing | None], Doc("By seat; null for the computer.")]


class EventMistake(TypedDict):
    """The kind of mistake that cost the most in all, and its worst example."""

    title: str
    count: int
    students: int
    table: Annotated[str, Doc("The example's table.")]
    step: int


class Projector(TypedDict):
    event: LiveEvent
    class_name: str
    join_code: str | None
    standings: list[Standing]
    featured: Featured | None
    podium: Annotated[list[Standing], Doc("Empty until the event has finished.")]
    reviewing: Annotated[int, Doc("How many finished games still wait for their review.")]
    mistake: Annotated[EventMistake | None, Doc("Null until the event has finished.")]
