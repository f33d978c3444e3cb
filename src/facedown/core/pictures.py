"""The coach's pictures, as JSON. The browser and the terminal each draw both kinds."""

from typing import Literal, NotRequired, TypedDict


class Bar(TypedDict):
    label: str
    share: float  # Its length, from 0 to 1.
    text: str  # Its value as a reader should see it.


class Bars(TypedDict):
    kind: Literal["bars"]
    caption: str
    bars: list[Bar]


class Cell(TypedDict):
    share: float  # A chance, from 0 to 1.
    text: str  # Three columns at most.
    move: str | None  # What choosing the cell would mean, if anything.
    said: NotRequired[str]  # That move for the reader, who could also type it so.


class Grid(TypedDict):
    kind: Literal["grid"]
    caption: str
    columns: list[str]
    rows: list[str]
    cells: list[list[Cell]]


Picture = Bars | Grid
