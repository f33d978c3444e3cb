"""Each check finds the fault that is planted for it, in a table that has no other."""

from dataclasses import replace
from enum import StrEnum
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facedown import registry
from facedown.engine.automaton import AT_ONCE, NESTED_ENDED, Action, Automaton, Event, Input, Row
from facedown.engine.interruptions import RESIGNED
from facedown.games.pigtail.flow import P0, P1, Phase, Play
from facedown.games.seabattle.robot import A4
from facedown.inspector.checks import faults_of, table_faults


class Door(StrEnum):
    SHUT = "shut"
    TRIED = "tried"
    OPEN = "open"
    CELLAR = "cellar"


PUSH, KNOCK = Event("e1", "push", "guest"), Event("e2", "knock", "guest")
locked, bolted, oiled = (Input(f"x{n}", "", "", lambda *_: True) for n in (1, 2, 3))
rattle = Action("z1", "rattle", "door", lambda data, _: data)

TRY = Row(Door.SHUT, PUSH, to=Door.TRIED)
STAY = Row(Door.TRIED, AT_ONCE, when=(locked,), to=Door.SHUT)
YIELD = Row(Door.TRIED, AT_ONCE, when=(~locked,), to=Door.OPEN)
DOOR = Automaton(
    id="D0",
    title="Door",
    states={Door.SHUT: "Shut", Door.TRIED: "Tried", Door.OPEN: "Open"},
    start=Door.SHUT,
    ends=(Door.OPEN,),
    rows=(TRY, STAY, YIELD),
    ignores={Door.OPEN: (PUSH,)},
)
WITH_CELLAR = {**DOOR.states, Door.CELLAR: "Cellar"}


def faults(*rows, **changes):
    return [x.text for x in table_faults(replace(DOOR, rows=rows or DOOR.rows, **changes))]


def game_faults(flow=P0, controllers=()):
    spec = registry.spec("pigtail")
    game = type("Planted", (spec.game,), {"flow": flow})
    return faults_of(replace(spec, game=game, controllers=controllers))


@pytest.mark.parametrize("game", registry.GAMES)
def test_the_games_have_no_faults(game):
    assert faults_of(registry.spec(game)) == []


def test_a_sound_table_has_no_faults():
    assert faults() == []


def test_a_state_that_nothing_leads_to_is_a_fault():
    way_out = Row(Door.CELLAR, PUSH, to=Door.OPEN)
    assert faults(*DOOR.rows, way_out, states=WITH_CELLAR) == [
        "The state cellar cannot be reached."
    ]


def test_a_trap_is_a_fault_even_if_one_can_resign_from_it():
    fall, push = replace(STAY, to=Door.CELLAR), Row(Door.CELLAR, PUSH, to=Door.CELLAR)
    resign = Row((Door.SHUT, Door.CELLAR), RESIGNED, to=Door.OPEN)
    ignores = {Door.OPEN: (PUSH, RESIGNED)}
    assert faults(TRY, fall, YIELD, push, resign, states=WITH_CELLAR, ignores=ignores) == [
        "No end can be reached from the state cellar."
    ]


def test_a_state_must_be_declared():
    assert faults(TRY, STAY, replace(YIELD, to=Door.CELLAR)) == [
        "The state cellar is used, but is not among its states."
    ]


@pytest.mark.parametrize("orders", [(None, None), (1, None), (1, 1)])
def test_guards_that_overlap_need_an_order_each(orders):
    stay = replace(STAY, order=orders[0])
    stick = Row(Door.TRIED, AT_ONCE, when=(locked, bolted), order=orders[1], to=Door.SHUT)
    (fault,) = faults(TRY, stay, YIELD, stick)
    assert "both take ε [x1 x2], with no stated order." in fault


def test_a_stated_order_settles_an_overlap():
    assert faults(TRY, replace(STAY, order=1), replace(YIELD, when=(), order=2)) == []


def test_a_row_that_earlier_rows_hide_is_a_fault():
    assert faults(TRY, replace(STAY, order=2), replace(YIELD, when=(), order=1)) == [
        "In the state tried, row 2 can never be taken."
    ]


def test_guards_must_cover_every_case():
    (fault,) = faults(TRY, STAY, replace(YIELD, when=(~locked, oiled)))
    assert fault.startswith("In the state tried, no row takes ε [¬x1 ¬x3].")


CONDITIONS = st.tuples(st.sampled_from([locked, bolted, oiled]), st.booleans())


@settings(max_examples=200)
@given(st.lists(st.lists(CONDITIONS, max_size=3), min_size=1, max_size=5))
def test_overlaps_and_gaps_are_those_of_the_truth_table(guards):
    rows = [replace(YIELD, when=tuple(x if yes else ~x for x, yes in each)) for each in guards]
    cases = [
        dict(zip((locked, bolted, oiled), values, strict=True))
        for values in product((False, True), repeat=3)
    ]
    holding = [sum(all(case[x] == yes for x, yes in each) for each in guards) for case in cases]
    found = " ".join(faults(TRY, *rows))
    assert ("both take" in found) == (max(holding) > 1)
    assert ("no row takes" in found) == (min(holding) == 0)


def test_each_event_is_handled_or_ignored_wherever_the_automaton_rests():
    knock = Row(Door.SHUT, KNOCK, to=Door.SHUT)
    assert faults(*DOOR.rows, knock) == ["In the state open, e2 is neither handled nor ignored."]
    assert faults(ignores={Door.OPEN: (PUSH,), Door.SHUT: (PUSH,)}) == [
        "In the state shut, e1 is both handled and ignored."
    ]


def test_a_table_that_ignores_nothing_need_not_answer_every_event():
    assert faults(*DOOR.rows, Row(Door.SHUT, KNOCK, to=Door.SHUT), ignores={}) == []


def test_a_row_for_an_event_that_cannot_come_is_a_fault():
    assert faults(*DOOR.rows, Row(Door.TRIED, PUSH, to=Door.OPEN)) == [
        "The state tried has a row for e1, which never comes to it."
    ]


def test_a_loop_with_no_event_needs_an_action():
    loop = replace(STAY, to=Door.TRIED)
    assert faults(TRY, replace(loop, do=(rattle,)), YIELD) == []
    assert faults(TRY, loop, YIELD) == [
        "The state tried can lead back to itself at once, with no action."
    ]


def test_an_automaton_starts_by_waiting():
    assert faults(start=Door.TRIED) == [
        "The state tried must wait for an event, but is left at once."
    ]


def test_the_end_of_a_nested_automaton_must_be_handled():
    rows = tuple(replace(x, event=KNOCK) if x.event is NESTED_ENDED else x for x in P0.rows)
    found = game_faults(replace(P0, rows=rows, ignores={**P0.ignores, Phase.PLAY: (NESTED_ENDED,)}))
    assert "P0: In the state play, e0 is neither handled nor ignored." in found


def test_the_rules_rest_only_where_something_is_due():
    turns = replace(P1, slots={Play.CHOOSING: P1.slots[Play.CHOOSING]})
    (fault,) = game_faults(replace(P0, nested={Phase.PLAY: turns}))
    assert fault.startswith("P1: The state drawing has no slot")
    assert game_faults(replace(P0, slots={Phase.PLAY: 0})) == [
        "P0: The state play must be just one of a slot, a nest and an end."
    ]


def test_a_controller_runs_in_slots_of_its_own_game():
    assert game_faults(controllers=(replace(A4, runs_in=(Play.CHOOSING,)),)) == []
    for elsewhere in [(), A4.runs_in, (Play.LAID,)]:
        assert game_faults(controllers=(replace(A4, runs_in=elsewhere),)) == [
            "A4: A controller must run in slots of one automaton."
        ]


def test_an_id_names_one_thing_in_a_game():
    door = replace(DOOR, id="P1", runs_in=(Play.CHOOSING,))
    assert sorted(game_faults(controllers=(door,))) == [
        f"P0: The id {name} names more than one thing." for name in ("P1", "e1", "x1")
    ]
