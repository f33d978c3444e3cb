"""The requests and replies of the routes for assignments and the gradebook."""

from typing import Annotated, Any

from pydantic import Field
from typing_extensions import TypedDict

from facedown.classroom.assignments.attempts import Outcome
from facedown.classroom.assignments.kinds import NewTask, Thresholds
from facedown.classroom.homework.versions import Status
from facedown.engine.schemas import Doc
from facedown.http.schemas import Body, Object, Timestamp

_DEADLINE = "A time in the class's time zone, such as `2030-05-31T23:59`."


class ChosenRules(Body):
    game: str
    options: Object = Field({})


class NewAssignment(ChosenRules):
    title: str
    task: NewTask
    deadline: str = Field(description=_DEADLINE)
    hints: bool = Field(False, description="Whether games with help count.")


class AssignmentChange(Body):
    """What is left out stays as it is."""

    title: str | None = None
    deadline: str | None = Field(None, description=_DEADLINE)
    hints: bool | None = None
    thresholds: Thresholds | None = Field(None, description="For a bot. Its grades follow.")
    ladder: bool | None = Field(None, description="For a bot.")


class LossScale(TypedDict):
    unit: str
    percent: Annotated[bool, Doc("Whether a loss of 0.01 is shown as 1%.")]
    suggested: Annotated[float, Doc("A move that loses less is graded good.")]


class Assignment(TypedDict):
    id: str
    title: str
    game: str
    options: Object
    preset: str | None
    task: Annotated[dict[str, Any], Doc("As it was set, with its `kind`.")]
    labels: Annotated[list[str], Doc("The theme and the difficulty of its puzzles, if chosen.")]
    hints: bool
    percent: Annotated[bool, Doc("Whether a loss of 0.01 is shown as 1%.")]
    deadline: Timestamp
    local_deadline: Annotated[str, Doc(_DEADLINE)]
    is_open: Annotated[bool, Doc("Whether the deadline is still ahead.")]
    obstacle: Annotated[str | None, Doc("Why the caller cannot start a game while it is open.")]


class JudgedGame(TypedDict):
    table: str
    finished: Timestamp
    outcome: Outcome | None
    loss: Annotated[float | None, Doc("The mean for a move, if the whole game was judged.")]
    counts: bool
    reviewing: Annotated[bool, Doc("Whether the coach has yet to review it.")]
    verdict: Annotated[str, Doc("Whether it counts, or why not.")]


class BotProgress(TypedDict):
    status: Annotated[Status, Doc("Of the latest version.")]
    grade: Annotated[float | None, Doc("As in the gradebook.")]


class AssignmentProgress(TypedDict):
    count: Annotated[int, Doc("The games that count or the puzzles tried, up to `needed`.")]
    needed: int
    playing: Annotated[str | None, Doc("The id of a table that Play opened, until its game ends.")]
    games: Annotated[list[JudgedGame], Doc("Those that count and the latest others, latest first.")]
    bot: Annotated[BotProgress | None, Doc("Once one is uploaded. It counts if it works.")]
    puzzles: Annotated[list[bool | None], Doc("Whether each was solved. Null if not tried.")]


class ListedAssignment(Assignment):
    progress: Annotated[AssignmentProgress | None, Doc("The caller's. Null for a teacher.")]
    may_play: bool
    done: Annotated[int | None, Doc("How many students have done it. Null for a student.")]


class AssignmentList(TypedDict):
    assignments: Annotated[list[ListedAssignment], Doc("By deadline.")]
    students: Annotated[int | None, Doc("How many the class has. Null for a student.")]
    guests: Annotated[int | None, Doc("How many of them are guests.")]


class ClassWork(TypedDict):
    id: str
    name: str
    time_zone: str
    assignments: Annotated[list[ListedAssignment], Doc("Those that are open.")]
    event: Annotated[str | None, Doc("The id of the class's live event, while one is running.")]
    is_voting: Annotated[bool, Doc("Whether the class has a vote that takes ballots.")]


class OwnWork(TypedDict):
    classes: list[ClassWork]


class GradeColumn(TypedDict):
    heading: str
    label: Annotated[str, Doc("The heading without the assignment's or the event's name.")]


class GradeRow(TypedDict):
    id: Annotated[str, Doc("The player's.")]
    student_id: Annotated[str | None, Doc("Null for a guest.")]
    name: str
    marks: Annotated[list[int | float | None], Doc("One for each column.")]


class ReportRow(GradeRow):
    progress: AssignmentProgress


class AssignmentReport(Assignment):
    columns: list[GradeColumn]
    students: list[ReportRow]


class Gradebook(TypedDict):
    file_name: Annotated[str, Doc("Without an extension.")]
    columns: list[GradeColumn]
    students: list[GradeRow]
    pending: Annotated[int, Doc("How many marks are null until a review or a grade is made.")]
