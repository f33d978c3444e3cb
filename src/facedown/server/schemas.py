"""The replies of the routes that belong to no feature: games, messages, replays and health."""

from typing import Annotated, Literal

from typing_extensions import TypedDict

from facedown.boards import BoardFiles
from facedown.engine.schemas import Doc, Form, Labelled
from facedown.http.schemas import Object


class Roles(TypedDict):
    options: Object
    seats: list[str]


class _Heading(TypedDict):
    name: str
    file: Annotated[str | None, Doc("For a game from a file: that file's name, with no folder.")]
    title: str
    blurb: str
    seats: Annotated[list[str], Doc("A label for each seat.")]
    roles: Annotated[list[Roles], Doc("Other labels for the seats, under certain options.")]
    coach: Annotated[bool, Doc("Whether it has hints and reviews.")]
    paper: Annotated[bool, Doc("Whether the coach helps with a game on paper.")]
    puzzles: Annotated[bool, Doc("Whether it has puzzles.")]
    tutorial: Annotated[bool, Doc("Whether it has a guided minute.")]
    score: Annotated[str, Doc("What the scores count. Empty if the game has none.")]
    board: BoardFiles
    agents: list[Labelled]
    default_agent: str


class Game(_Heading, Form):
    """A game, with the form for its options."""


class RulesInWords(TypedDict):
    options: Annotated[Object, Doc("Every option, written out.")]
    preset: str | None
    version: Annotated[str | None, Doc("The version of the rules, or null for version 1.")]
    rules: Annotated[list[str], Doc("Paragraphs.")]


class Messages(TypedDict):
    language: str
    languages: Annotated[dict[str, str], Doc("Each language's own name, by its code.")]
    messages: dict[str, str | dict[str, str]]


class Health(TypedDict):
    status: Literal["ok"]
