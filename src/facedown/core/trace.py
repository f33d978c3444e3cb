"""A trace: what the automata did, as plain notes that a log or an inspector can show."""

from __future__ import annotations

from enum import StrEnum
from typing import Any, NamedTuple

from facedown.core.automaton import Action, Automaton, Event, Input, Row, Signal


class Entered(NamedTuple):
    automaton: Automaton[Any]
    state: StrEnum
    event: Event | None  # None while it only hosts a controller.


class Read(NamedTuple):
    input: Input[Any]
    value: bool


class Did(NamedTuple):
    action: Action[Any]


class Moved(NamedTuple):
    automaton: Automaton[Any]
    source: StrEnum
    row: Row[Any]


class Left(NamedTuple):
    automaton: Automaton[Any]
    state: StrEnum


Note = Signal | Entered | Read | Did | Moved | Left
Trace = list[Note]
