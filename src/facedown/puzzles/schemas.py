"""The requests and replies of the puzzles' routes. Every text is in the reader's language."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from facedown.boards import Layout
from facedown.engine.coach import Picture
from facedown.engine.schemas import Doc, Labelled, Seat
from facedown.http.schemas import Body, Object, Rules, Timestamp


class NewPuzzle(Rules):
    theme: str | None = None
    difficulty: Literal["easy", "medium", "hard"] | None = None


class PuzzleMove(Body):
    move: str | None  # Null gives up.


class PuzzleTheme(Labelled):
    difficulties: Annotated[list[str], Doc("The names of those that the theme has.")]


class PuzzleThemes(TypedDict):
    themes: list[PuzzleTheme]
    difficulties: list[Labelled]


class PuzzleQuestion(TypedDict):
    """A position as the seat to move knows it. The keys are a table's."""

    game: str
    task: Annotated[str | None, Doc("What the best move achieves.")]
    options: Object
    preset: str | None
    names: list[str]
    seat: Seat
    to_move: list[Seat]
    view: Object
    legal: list[str] | None
    news: list[str]
    prompt: str | None
    book: list[Object]
    layout: NotRequired[Layout]


class PuzzleSolution(TypedDict):
    move: Annotated[str | None, Doc("The attempt, in the game's notation. Null if none was made.")]
    said: Annotated[str | None, Doc("The attempt in words.")]
    is_right: bool
    refutation: Annotated[str | None, Doc("Why the attempt is wrong, if it is.")]
    best: Annotated[list[str], Doc("Every right move.")]
    best_said: list[str]
    why: str
    picture: Picture | None
    theme: Annotated[str | None, Doc("Its label.")]
    difficulty: Annotated[str, Doc("Its label.")]


class OwnPuzzle(TypedDict):
    id: str
    question: PuzzleQuestion
    solution: Annotated[PuzzleSolution | None, Doc("Null until the attempt.")]


class OwnMistakes(TypedDict):
    due: Annotated[int, Doc("How many are due now.")]
    next: Annotated[Timestamp | None, Doc("When the first of the others is due.")]
    pending: Annotated[int, Doc("Finished games that are still being searched.")]
