"""The requests and replies of the coach's routes, beyond those in `facedown.coach.schemas`."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from facedown.coach.schemas import GameProgress, Hint
from facedown.engine.schemas import Doc
from facedown.http.schemas import Rules


class Paper(Rules):
    entries: list[str] = Field([])
    settings: list[str] = Field([])


class TableHint(Hint):
    turn: Annotated[int, Doc("The `turn` that the move answers.")]


class Progress(TypedDict):
    games: list[GameProgress]
    pending: Annotated[int, Doc("Finished games that are still being worked out.")]


class NextLevel(TypedDict):
    agent: str | None
