"""The interpreter of automata. A step is pure: it returns a new state, and may add to a trace."""

from collections.abc import Sequence
from typing import Any

from facedown.engine.automaton import (
    AT_ONCE,
    NESTED_ENDED,
    Automaton,
    Data,
    Event,
    Input,
    Path,
    Row,
    Signal,
    State,
)
from facedown.engine.trace import Did, Entered, Left, Moved, Read, Trace


class BrokenTable(Exception):
    """A table has no row for an event. This is a fault of the program, never of a player."""


def begin(automaton: Automaton[Data], data: Data) -> State[Data]:
    return State(_entry_path(automaton, automaton.start), data)


def step(
    automaton: Automaton[Data], state: State[Data], signal: Signal, trace: Trace | None = None
) -> State[Data]:
    """Give one event to an automaton, and run it until it waits again."""
    if trace is not None:
        trace.append(signal)
    path, data = _deliver(automaton, state.path, state.data, signal, trace)
    return State(path, data)


def _entry_path(automaton: Automaton[Any], state: str) -> Path:
    """The path on entering a state: whatever nests in it starts afresh."""
    child = automaton.nested.get(state)
    return (state,) if child is None else (state, *_entry_path(child, child.start))


def _deliver(
    automaton: Automaton[Data], path: Path, data: Data, signal: Signal, trace: Trace | None
) -> tuple[Path, Data]:
    """Give the event to the innermost automaton that knows it, then take the rows that follow."""
    state = path[0]
    if trace is not None:
        trace.append(Entered(automaton, state, signal.event))

    event: Event | None = signal.event
    child = automaton.nested.get(state)
    if child is not None and event in child.events:
        inner, data = _deliver(child, path[1:], data, signal, trace)
        path = (state, *inner)
        event = NESTED_ENDED if inner[0] in child.ends else None
    elif event in automaton.ignores.get(state, ()):
        event = None

    if event is not None:
        table = automaton.table
        rows: Sequence[Row[Data]] | None = table.get((state, event), ())
        while rows is not None:
            row = rows[0] if rows and not rows[0].when else _choose(rows, data, signal, trace)
            if row is None:
                raise BrokenTable(f"{automaton.id} has no row for {event.id} in the state {state}")
            for action in row.do:
                data = action.run(data, signal)
            if trace is not None:
                trace += [*map(Did, row.do), Moved(automaton, state, row)]
            state, event = row.to, AT_ONCE
            rows = table.get((state, event))
        path = _entry_path(automaton, state) if state in automaton.nested else (state,)

    if trace is not None:
        trace.append(Left(automaton, state))
    return path, data


def _choose(
    rows: Sequence[Row[Data]], data: Data, signal: Signal, trace: Trace | None
) -> Row[Data] | None:
    """The first row whose guard holds. Each input is read once at most."""
    values: dict[Input[Data], bool] = {}
    for row in rows:
        for condition in row.guard:
            question = condition.input
            if question in values:
                value = values[question]
            else:
                value = values[question] = question.read(data, signal)
                if trace is not None:
                    trace.append(Read(question, value))
            if value != condition.wanted:
                break
        else:
            return row
    return None
