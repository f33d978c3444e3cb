"""The stepper, on a turnstile that nests in a station."""

from enum import StrEnum

import pytest

from facedown.engine.automaton import (
    AT_ONCE,
    NESTED_ENDED,
    Action,
    Automaton,
    Event,
    Input,
    Row,
    Signal,
    State,
)
from facedown.engine.interpreter import BrokenTable, begin, step
from facedown.engine.trace import Read

Gate = StrEnum("Gate", "LOCKED COUNTING OPEN PASSED")
Station = StrEnum("Station", "ENTRANCE PLATFORM")
COIN, PUSH, LEAVE = (Event(f"e{n}", "", "") for n in (1, 2, 3))
paid = Input("x1", "", "", lambda coins, _: coins >= 2)
count = Action("z1", "", "", lambda coins, _: coins + 1)
keep = Action("z2", "", "", lambda coins, _: 0)

GATE = Automaton(
    id="G",
    title="",
    states=dict.fromkeys(Gate, ""),
    start=Gate.LOCKED,
    ends=(Gate.PASSED,),
    rows=(
        Row(Gate.LOCKED, COIN, do=(count,), to=Gate.COUNTING),
        Row(Gate.COUNTING, AT_ONCE, when=(paid,), do=(keep,), to=Gate.OPEN),
        Row(Gate.COUNTING, AT_ONCE, when=(~paid,), to=Gate.LOCKED),
        Row(Gate.OPEN, PUSH, to=Gate.PASSED),
    ),
    ignores={Gate.LOCKED: (PUSH,)},
)
STATION = Automaton(
    id="S",
    title="",
    states=dict.fromkeys(Station, ""),
    start=Station.ENTRANCE,
    ends=(Station.PLATFORM,),
    nested={Station.ENTRANCE: GATE},
    rows=(
        Row(Station.ENTRANCE, NESTED_ENDED, to=Station.PLATFORM),
        Row((Station.ENTRANCE, Station.PLATFORM), LEAVE, to=Station.ENTRANCE),
    ),
)


def after(*events, trace=None):
    state = begin(STATION, 0)
    for event in events:
        state = step(STATION, state, Signal(event), trace)
    return state


def test_an_event_reaches_the_nested_automaton_which_runs_until_it_waits():
    assert after(COIN) == State((Station.ENTRANCE, Gate.LOCKED), 1)
    assert after(COIN, COIN) == State((Station.ENTRANCE, Gate.OPEN), 0)


def test_the_outer_automaton_moves_on_when_the_nested_one_ends():
    assert after(COIN, COIN, PUSH).path == (Station.PLATFORM,)


def test_entering_a_state_starts_its_nested_automaton_afresh():
    assert after(COIN, COIN, LEAVE).path == (Station.ENTRANCE, Gate.LOCKED)


def test_an_ignored_event_changes_nothing():
    assert after(COIN, PUSH) == after(COIN)


def test_an_event_that_is_neither_handled_nor_ignored_is_a_fault_of_the_table():
    with pytest.raises(BrokenTable, match="G has no row for e1 in the state open"):
        after(COIN, COIN, COIN)


def test_an_input_that_two_rows_ask_about_is_read_once():
    trace = []
    after(COIN, trace=trace)
    assert [note for note in trace if isinstance(note, Read)] == [Read(paid, False)]
