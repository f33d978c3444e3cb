"""The requests and replies of the daily challenge."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from facedown.coach.schemas import Outcome
from facedown.daily.days import EASTMOST, WESTMOST
from facedown.engine.schemas import Doc
from facedown.http.schemas import Body, Timestamp

UtcOffset = Annotated[
    int,
    Field(ge=WESTMOST, le=EASTMOST, description="How many minutes your clock is ahead of UTC."),
]


class NewDailyAttempt(Body):
    utc_offset: UtcOffset = 0


class NameChoice(Body):
    shown: bool


class DailyGame(TypedDict):
    game: str
    state: Literal["new", "playing", "finished"]


class DailyToday(TypedDict):
    day: Annotated[str, Doc("The date on the caller's clock.")]
    streak: Annotated[int, Doc("The days in a row with a daily game of any kind.")]
    longest_streak: int
    games: list[DailyGame]


class DailyScore(TypedDict):
    """How one game went. The texts are in the reader's language."""

    outcome: Outcome
    cut_short: bool
    score: Annotated[int | None, Doc("Null if the game shows no scores.")]
    loss_text: Annotated[str | None, Doc("The loss a move. Null unless a whole game was judged.")]
    luck_text: Annotated[str | None, Doc("The luck a move.")]


class DailyRow(DailyScore):
    place: Annotated[int | None, Doc("Null if the game was cut short, or awaits its review.")]
    name: Annotated[str | None, Doc("Null unless its player has chosen to show it.")]
    guest: bool
    own: bool


class OwnDaily(DailyScore):
    table: str
    late: Annotated[bool, Doc("Whether it ended after the secrets opened, and so does not count.")]
    share: Annotated[str, Doc("A line that names no move and no secret.")]


class DailyResult(TypedDict):
    game: str
    day: str
    closed_until: Annotated[Timestamp | None, Doc("Only while the day's secrets are closed.")]
    unit: Annotated[str | None, Doc("Of losses and luck. Null if the game has no coach.")]
    own: OwnDaily | None
    expert: DailyScore | None
    streak: int
    players: Annotated[int, Doc("How many have finished in time.")]
    rows: Annotated[list[DailyRow], Doc("The best, and the caller's own.")]
    shows_name: bool
    pending: Annotated[bool, Doc("Whether a review or the expert's game is still to come.")]
