"""The JSON forms of a game's result and options, and annotations that describe JSON in OpenAPI.

The annotations use Pydantic's hook without importing it, so that the terminal starts quickly.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from typing_extensions import TypedDict  # Before Python 3.12, Pydantic accepts only this one.

from facedown.jsonl import Json


@dataclass(frozen=True)
class Doc:
    """A key's description in OpenAPI, as in `step: Annotated[int, Doc("Counted from 1.")]`."""

    text: str

    def __get_pydantic_json_schema__(self, schema: Any, handler: Callable[[Any], Json]) -> Json:
        return handler(schema) | {"description": self.text}


class _ZeroOrOne:
    def __get_pydantic_json_schema__(self, schema: Any, handler: Callable[[Any], Json]) -> Json:
        return handler(schema) | {"enum": [0, 1]}


Seat = Annotated[int, _ZeroOrOne()]
OptionKind = Literal["number", "numbers", "switch", "choice", "sheet"]


class Result(TypedDict):
    winner: Annotated[Seat | None, Doc("Null for a tie.")]
    scores: Annotated[list[int], Doc("By seat.")]


class Ending(TypedDict):
    """How a game was cut short."""

    how: Literal["resign", "timeout", "forfeit", "abandoned"]
    seat: Annotated[Seat | None, Doc("The seat that lost by it. Null for a tie.")]


class Labelled(TypedDict):
    name: str
    label: str


class Limits(TypedDict, total=False):
    low: int
    high: int
    choices: list[Labelled]
    columns: Annotated[list[str], Doc("The columns that a spreadsheet must have.")]


class _Field(Labelled):
    kind: OptionKind
    default: Any


class Option(_Field, Limits):
    """A field of the form for a game's options. Its kind decides which limits it has."""


class Preset(Labelled):
    options: Json


class Form(TypedDict):
    options: list[Option]
    presets: list[Preset]
