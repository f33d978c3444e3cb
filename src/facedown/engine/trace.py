"""A trace: what the automata did, as plain notes that a log or an inspector can show."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from facedown.engine.automaton import Action, Automaton, Event, Input, Path, Row, Signal
from facedown.engine.turn import Seat

Controller = Literal["agent", "editor"]


class Entered(NamedTuple):
    automaton: Automaton[Any]
    state: str
    event: Event | None  # None while it only hosts a controller.


class Read(NamedTuple):
    input: Input[Any]
    value: bool


class Did(NamedTuple):
    action: Action[Any]


class Moved(NamedTuple):
    automaton: Automaton[Any]
    source: str
    row: Row[Any]


class Left(NamedTuple):
    automaton: Automaton[Any]
    state: str


class Called(NamedTuple):
    """The match runs a seat's controller. The notes up to the next `Rested` are from that run."""

    seat: Seat
    by: Controller


class Rested(NamedTuple):
    """The match has dealt with one event of its queue, or with one run of a controller."""

    path: Path


Note = Signal | Entered | Read | Did | Moved | Left | Called | Rested
Trace = list[Note]
