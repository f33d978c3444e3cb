"""The replies of the overview's routes."""

from typing import Annotated

from typing_extensions import TypedDict

from facedown.coach.schemas import Outcome, Tally
from facedown.engine.schemas import Doc, Seat
from facedown.http.schemas import Timestamp

Pending = Annotated[int, Doc("Reviews that are still being made. Ask again while there are any.")]


class OverviewGame(TypedDict):
    name: str
    title: str
    unit: Annotated[str | None, Doc("Of its losses. Null for a game without a coach.")]


class StudentTotals(Tally):
    """A student's games of one kind. Only those that count towards their progress are summed."""

    loss: Annotated[float | None, Doc("The mean over all judged moves, outside closed games.")]
    loss_text: str | None


class ListedStudent(TypedDict):
    id: Annotated[str, Doc("The player's.")]
    student_id: Annotated[str | None, Doc("Null for a guest.")]
    name: str


class OverviewRow(ListedStudent):
    games: Annotated[dict[str, StudentTotals], Doc("By the game's name.")]
    playing: Annotated[int, Doc("Unfinished games.")]
    last_active: Annotated[Timestamp | None, Doc("When they were last at a table.")]


class MistakeExample(TypedDict):
    table: str
    step: Annotated[int, Doc("The move's number, from 1.")]
    loss_text: str


class CommonMistake(TypedDict):
    game: str
    kind: str
    label: str
    times: int
    students: int
    example: Annotated[MistakeExample | None, Doc("The costliest one.")]


class ClassOverview(TypedDict):
    games: Annotated[list[OverviewGame], Doc("Those that the class has played.")]
    students: list[OverviewRow]
    mistakes: Annotated[list[CommonMistake], Doc("Each game's most frequent kinds, most first.")]
    pending: Pending


class StudentOpponent(TypedDict):
    name: str
    agent: Annotated[str | None, Doc("Null for a person.")]
    guest: bool


class StudentGame(TypedDict):
    id: Annotated[str, Doc("The table's.")]
    game: str
    seat: Seat
    opponent: StudentOpponent
    began: Timestamp
    finished: Timestamp | None
    outcome: Annotated[Outcome | None, Doc("Null if it is running, or does not count.")]
    helped: Annotated[bool, Doc("Whether the student is known to have had the coach's advice.")]
    loss_text: Annotated[str | None, Doc("The mean for a move.")]
    closed_until: Annotated[Timestamp | None, Doc("Only while its secret is closed.")]
    may_open: Annotated[bool, Doc("Whether it can be watched, or once finished, replayed.")]


class StudentGames(TypedDict):
    student: ListedStudent
    games: Annotated[list[StudentGame], Doc("The running ones, and then the latest first.")]
    more: Annotated[bool, Doc("Whether there is a later page.")]
    pending: Pending


class MemberSeat(TypedDict):
    seat: Annotated[Seat, Doc("The first at which a student of this class sat.")]
    guests: Annotated[list[bool], Doc("For each seat, whether a guest sat there.")]
