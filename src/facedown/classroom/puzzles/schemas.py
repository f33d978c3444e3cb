"""The requests and replies of the routes for assigned puzzles and for votes."""

from typing import Annotated, Literal

from typing_extensions import TypedDict

from facedown.classroom.assignments.schemas import Assignment
from facedown.classroom.overview.schemas import ListedStudent
from facedown.coach.schemas import Hint
from facedown.engine.schemas import Doc
from facedown.http.schemas import Body
from facedown.http.sharing import Share
from facedown.puzzles.schemas import PuzzleQuestion, PuzzleSolution


class ChosenMove(Body):
    move: str


class CheckedPosition(TypedDict):
    task: Annotated[str | None, Doc("Null if no move is proven best, so that none can be marked.")]


class SetPuzzle(TypedDict):
    assignment: Assignment
    student: Annotated[str | None, Doc("The name of the one whom a teacher asked about.")]
    results: Annotated[list[bool | None], Doc("The student's at each puzzle. Null if not tried.")]
    question: PuzzleQuestion
    solution: Annotated[PuzzleSolution | None, Doc("Null for a student until their attempt.")]


class MarkedMove(TypedDict):
    said: Annotated[str, Doc("In words, with the student's disguise taken off.")]
    is_right: bool


class SetRow(ListedStudent):
    attempts: Annotated[list[MarkedMove | None], Doc("One for each puzzle.")]


class WrongMove(TypedDict):
    said: str
    count: int


class SetColumn(TypedDict):
    tried: int
    missed: int
    commonest: Annotated[WrongMove | None, Doc("Among the wrong moves.")]


class SetReport(Assignment):
    puzzles: list[SetColumn]
    students: list[SetRow]


class VoteState(TypedDict):
    id: Annotated[str | None, Doc("Null while the class has no vote.")]
    revealed: bool
    voted: int
    students: int


class Ballot(TypedDict):
    said: Annotated[str, Doc("The move in words.")]


class VoteBar(TypedDict):
    """Moves that are equally good by exact values, or else one move."""

    moves: Annotated[list[str], Doc("In words, the most chosen first. Empty for all the rest.")]
    count: int
    mark: Annotated[
        Literal["right", "wrong", "advised"] | None,
        Doc("Without a proven answer no move is wrong, and the coach's choice is `advised`."),
    ]


class ClassVote(TypedDict):
    id: str
    question: PuzzleQuestion
    ballot: Annotated[Ballot | None, Doc("The caller's.")]
    solution: Annotated[PuzzleSolution | None, Doc("After the reveal, if the answer is proven.")]
    advice: Annotated[Hint | None, Doc("After the reveal, if it is not.")]
    bars: Annotated[list[VoteBar], Doc("After the reveal, for a teacher.")]


class ProjectedVote(ClassVote):
    share: Annotated[Share | None, Doc("For a teacher, the link at which students vote.")]
