"""The requests and replies of the routes for a bot assignment's ladder."""

from typing import Annotated, Literal

from typing_extensions import TypedDict

from facedown.engine.schemas import Doc, Seat
from facedown.http.schemas import Body, Object, Timestamp

LadderStatus = Literal["playing", "settled", "closed"]


class LadderNames(Body):
    nicknames: bool


class LadderPlayer(TypedDict):
    id: Annotated[str, Doc("A level's name, or an id that a student's versions share.")]
    name: str
    agent: Annotated[str | None, Doc("The built-in level. Null for a student's bot.")]


class LadderStanding(LadderPlayer):
    own: Annotated[bool, Doc("Whether it is the caller's bot.")]
    player_id: Annotated[str | None, Doc("Its author's, for them and for the teacher only.")]
    guest: bool
    version: Annotated[int | None, Doc("Which of the student's uploads plays. Null for a level.")]
    rank: Annotated[int | None, Doc("From 1. Null, like the rating, until something is known.")]
    rating: Annotated[int | None, Doc("On the Elo scale, on which the middle level has 1500.")]
    low: Annotated[int | None, Doc("With `high`, the rating's 95% interval.")]
    high: int | None
    previous: Annotated[int | None, Doc("The last rating of the version that this one replaced.")]
    games: Annotated[int, Doc("On the ladder, against the bots that are on it now.")]
    wins: int
    ties: int
    losses: int


class LadderGame(TypedDict):
    id: str
    finished: Timestamp
    players: Annotated[list[LadderPlayer], Doc("By seat.")]
    winner: Annotated[Seat | None, Doc("Null for a tie.")]
    forfeit: Annotated[bool, Doc("Whether the loser broke a limit or a rule.")]


class LadderGames(TypedDict):
    games: Annotated[list[LadderGame], Doc("Those that can still be replayed, the latest first.")]


class Ladder(TypedDict):
    title: Annotated[str, Doc("The assignment's.")]
    class_name: str
    game: str
    options: Object
    nicknames: Annotated[bool, Doc("Whether the projector and the students see nicknames.")]
    status: Annotated[
        LadderStatus,
        Doc("`settled` until the next upload; `closed` after the deadline, or in an archive."),
    ]
    played: Annotated[int, Doc("How many games the ratings rest on.")]
    standings: Annotated[list[LadderStanding], Doc("The best first, and the unrated last.")]
    games: Annotated[list[LadderGame], Doc("The latest first.")]


class BotOutput(TypedDict):
    seat: Seat
    cause: Annotated[str | None, Doc("Why the bot forfeited, if it did.")]
    log: Annotated[str, Doc("The start and the end of what it wrote to standard error.")]


class LadderGameReport(LadderGame):
    outputs: Annotated[list[BotOutput], Doc("Of the caller's own bot. A teacher gets both.")]
