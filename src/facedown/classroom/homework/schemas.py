"""The replies of the routes for bot homework."""

from typing import Annotated, Literal

from typing_extensions import TypedDict

from facedown.classroom.assignments.schemas import Assignment
from facedown.classroom.homework.versions import Status
from facedown.engine.schemas import Doc
from facedown.http.schemas import Timestamp


class BotLanguage(TypedDict):
    name: str
    title: str
    starter: Annotated[str, Doc("The name of its starter's file.")]
    missing: Annotated[str | None, Doc("What the host must install, if anything.")]


class BotSupport(TypedDict):
    obstacle: Annotated[str | None, Doc("Why uploads are off.")]
    delay: Annotated[str | None, Doc("Why uploads are taken, but have to wait.")]
    languages: list[BotLanguage]


class BotFault(TypedDict):
    cause: str
    advice: list[str]
    output: Annotated[str | None, Doc("The compiler's message, or the end of the bot's log.")]
    turn_line: Annotated[str | None, Doc("The last that the bot was sent.")]


class LevelScore(TypedDict):
    agent: str
    score: Annotated[float, Doc("From 0 to 1. A tie is half a win.")]
    low: float
    high: float


class BotVersion(TypedDict):
    id: str
    number: int
    uploaded: Timestamp
    file: Annotated[str, Doc("The name of its download. Several files become one zip file.")]
    language: Annotated[str | None, Doc("Its title, once it is known.")]
    status: Status
    is_busy: Annotated[bool, Doc("Whether more is to come, such as its feedback.")]
    progress: Annotated[float | None, Doc("While it is being graded: from 0 to 1.")]
    trouble: Annotated[str | None, Doc("Why the server has to try its job again.")]
    counts: Annotated[bool, Doc("Whether it is the latest that passed its check.")]
    is_starter: bool
    grade: Annotated[float | None, Doc("From 0 to 100.")]
    levels: list[LevelScore]
    forfeits: int | None
    has_feedback: bool


class OpenedVersion(BotVersion):
    fault: BotFault | None
    replay_seat: Annotated[int | None, Doc("The bot's, in its first replay. Null if it has none.")]


class BotAuthor(TypedDict):
    id: Annotated[str, Doc("The player's.")]
    student_id: Annotated[str | None, Doc("Null for a guest.")]
    name: str


class BotAssignment(TypedDict):
    assignment: Assignment
    support: BotSupport
    rules: Annotated[list[str], Doc("Sentences on the limits, and on which version counts.")]
    grading: Annotated[str, Doc("How the grade is made.")]


class StudentBots(BotAssignment):
    student: BotAuthor
    obstacle: Annotated[str | None, Doc("Why the student cannot upload.")]
    most_bytes: Annotated[int, Doc("For all the files of one upload.")]
    most_versions: int
    versions: Annotated[list[OpenedVersion], Doc("The latest first.")]


class BotRow(BotAuthor):
    latest: Annotated[BotVersion | None, Doc("Its number is how many the student has uploaded.")]
    counting: BotVersion | None
    grade: Annotated[float | None, Doc("As in the gradebook.")]


class BotFlag(TypedDict):
    kind: Literal["starter", "identical", "alike"]
    students: Annotated[list[str], Doc("The players' ids.")]
    text: str


class ClassBots(BotAssignment):
    students: list[BotRow]
    flags: Annotated[list[BotFlag], Doc("Leads for the teacher. They change no grade.")]


class SourceFile(TypedDict):
    path: str
    size: int
    text: Annotated[str | None, Doc("Null if it is not text, or too long to show.")]


class BotSource(TypedDict):
    student: BotAuthor
    version: BotVersion
    files: list[SourceFile]
