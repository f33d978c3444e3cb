"""Hierarchical finite state machines, written as transition tables.

The interpreter, the log, the diagrams and the checks all read these same objects.

The names follow Shalyto's notation: events are `e1`, input variables `x1`, output actions `z1`.
Every `says` is a message for translators, and every `peer` names who is on the other end.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from facedown.engine.turn import Seat, Slot
from facedown.i18n import N_
from facedown.text import label_of

Data = TypeVar("Data")
Path = tuple[str, ...]  # A state is named by a string, which may be a member of a StrEnum.

# Who is on the other end of an event, an input or an action.
PLAYER = N_("player")
CHANCE = N_("chance")
MATCH = N_("match")


@dataclass(frozen=True, eq=False)
class Event:
    """A kind of thing that can happen, such as a shot. It selects the rows to try."""

    id: str
    says: str
    peer: str = PLAYER
    secret: bool = False  # Others learn that it happened, but not its text.
    # Where a state takes several events: the first word of the moves that are this one.
    word: str = ""


# Two events come from the automaton's own structure, and never from the queue.
AT_ONCE = Event("ε", N_("at once, with no event"), peer="")
NESTED_ENDED = Event("e0", N_("the nested automaton has ended"), peer="")


class Signal(NamedTuple):
    """One occurrence of an event: who caused it, and the move or outcome in notation."""

    event: Event
    seat: Seat | None = None
    text: str = ""
    moves: tuple[str, ...] = ()  # In a state that waits for `BOTH`: each seat's move.

    @property
    def mover(self) -> Seat:
        assert self.seat is not None, f"no seat sent {self.event.id}"
        return self.seat


@dataclass(frozen=True, eq=False)
class Input(Generic[Data]):
    """A yes-or-no question about the data. In a guard, `~question` asks for a no."""

    id: str
    says: str
    peer: str
    read: Callable[[Data, Signal], bool]

    def __invert__(self) -> Condition[Data]:
        return Condition(self, False)


@dataclass(frozen=True)
class Condition(Generic[Data]):
    """One part of a guard: an input, and the answer that it must give."""

    input: Input[Data]
    wanted: bool


@dataclass(frozen=True, eq=False)
class Action(Generic[Data]):
    """A pure update: it returns new data, and changes nothing."""

    id: str
    says: str
    peer: str
    run: Callable[[Data, Signal], Data]


@dataclass(frozen=True, eq=False)
class Row(Generic[Data]):
    """In `state`, on `event`, `when` all conditions hold: `do` the actions and go `to` a state.

    Rows for one state and event must exclude each other, unless they state different `order`s.
    """

    state: str | tuple[str, ...]
    event: Event
    to: str
    when: tuple[Input[Data] | Condition[Data], ...] = ()
    do: tuple[Action[Data], ...] = ()
    order: int | None = None

    @cached_property
    def sources(self) -> tuple[str, ...]:
        return self.state if isinstance(self.state, tuple) else (self.state,)

    @cached_property
    def guard(self) -> tuple[Condition[Data], ...]:
        return tuple(Condition(x, True) if isinstance(x, Input) else x for x in self.when)


@dataclass(frozen=True, eq=False, kw_only=True)
class Automaton(Generic[Data]):
    """A state machine: its states, its transition table, and the automata nested in its states."""

    id: str = "A0"
    title: str = N_("The game")
    # Each state, and what it is called in words. By default, those of the rows, by their names.
    states: Mapping[Any, str] = field(default_factory=dict)
    start: str
    ends: tuple[str, ...] = ("over",)
    rows: tuple[Row[Data], ...]
    # While in one of these states, events go to the nested automaton if it knows them.
    nested: Mapping[Any, Automaton[Data]] = field(default_factory=dict)
    # The states that wait, and for which seats or which chance event.
    slots: Mapping[Any, Slot | Callable[[Data], Slot]] = field(default_factory=dict)
    # If it is given, every state must either have a row for each event or ignore it.
    ignores: Mapping[Any, tuple[Event, ...]] = field(default_factory=dict)
    # For a seat's controller (an agent or an editor): the slots that it runs in.
    runs_in: tuple[str, ...] = ()
    private: bool = False  # Only the seat that it runs for may watch it before the game ends.
    # The agent that a replay may run again to rebuild these steps. Its path through the table
    # must then depend on its view alone, and never on its luck.
    rebuilt_for: str | None = None

    def __post_init__(self) -> None:
        if not self.states:
            named = [state for row in self.rows for state in (*row.sources, row.to)]
            named = [self.start, *(x for x in named if x not in self.ends), *self.ends]
            object.__setattr__(self, "states", {x: label_of(x) for x in named})

    @cached_property
    def table(self) -> Mapping[tuple[str, Event], tuple[Row[Data], ...]]:
        """The rows for each state and event, in the order in which they are tried."""
        found: dict[tuple[str, Event], tuple[Row[Data], ...]] = {}
        for row in sorted(self.rows, key=lambda row: row.order or 0):
            for state in row.sources:
                found[state, row.event] = (*found.get((state, row.event), ()), row)
        return found

    @cached_property
    def events(self) -> frozenset[Event]:
        """The outside events that it, or an automaton nested in it, has rows for."""
        known = {row.event for automaton in self.family() for row in automaton.rows}
        return frozenset(known - {AT_ONCE, NESTED_ENDED})

    @cached_property
    def has_secret_events(self) -> bool:
        return any(event.secret for event in self.events)

    def family(self) -> Iterator[Automaton[Data]]:
        """This automaton and all that nest in it, outermost first."""
        yield self
        for child in dict.fromkeys(self.nested.values()):
            yield from child.family()

    def along(self, path: Path) -> Iterator[tuple[Automaton[Data], str]]:
        """Each active automaton with its state, outermost first."""
        yield self, path[0]
        if len(path) > 1:
            yield from self.nested[path[0]].along(path[1:])


class State(NamedTuple, Generic[Data]):
    """The state of each active automaton, outermost first, and the data that they share."""

    path: Path
    data: Data
    held: Signal | None = None  # A move that waits face down for the other seat's.
    stopped: Signal | None = None  # What ended the game before its rules did.

    @property
    def phase(self) -> str:
        """The state of the top automaton."""
        return str(self.path[0])
