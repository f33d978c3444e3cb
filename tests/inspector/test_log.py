import json
import re
from itertools import islice
from random import Random

import pytest

from facedown import registry
from facedown.engine.match import Match
from facedown.engine.record import Record
from facedown.engine.turn import other
from facedown.inspector.lines import format_line
from facedown.inspector.log import read_log
from facedown.inspector.retrace import retrace
from tests.playing import SETUPS, finished, name_of, positions
from tests.twins import twins

SMALL_SEA = {"size": 6, "fleet": [3, 2]}


def text(match, seat, **how):
    return [format_line(line) for step in read_log(match, seat, **how) for line in step.lines]


def as_sent(match, seat):
    return json.dumps([step.to_json() for step in read_log(match, seat)])


def against_the_robot(*commands, robot_seed=0):
    """A battle about to begin, after seat 0 has placed its fleet in the editor."""
    match = Match(registry.open_game("seabattle", SMALL_SEA), ("Ada", "classic"), trace=[])
    editor = registry.spec("seabattle").editor(match.game, match.view(0))
    draft = editor.start()
    for command in commands or ("a1 down", "c1", "done"):
        draft = match.edit(0, editor, draft, command, Random(0))
    match.play(0, editor.move(draft))
    match.ask(1, registry.agent("seabattle", "classic"), Random(robot_seed))
    return match


def fought_out(match):
    rng = Random(1)
    while match.to_move:
        (seat,) = match.to_move
        match.ask(seat, registry.agent("seabattle", ("random", "classic")[seat]), rng)
    return match


def test_all_five_automata_appear_nested_as_in_the_paper():
    inside, nestings = [], set()
    for line in text(fought_out(against_the_robot()), 0):
        if entered := re.match(r"( +)\{ (A\d)", line):
            assert len(entered[1]) == 2 + 2 * len(inside)
            inside.append(entered[2])
            nestings.add(" ".join(inside))
        elif left := re.match(r" +\} (A\d)", line):
            assert inside.pop() == left[1]
    assert nestings == {"A0", "A0 A1", "A0 A2", "A0 A3", "A0 A3 A4"}
    assert not inside


def test_the_robots_placement_is_one_line_until_the_end():
    match = against_the_robot()
    fleet = match.record.entries[1].move
    during = "\n".join(text(match, 0))
    assert "A2 (Robot's placement) runs in secret" in during
    assert "z34" not in during
    assert fleet not in during
    match.play(0, "resign")
    assert "z34" in (after := "\n".join(text(match, 0)))
    assert fleet in after


@pytest.mark.parametrize("onlooker", [0, None])
def test_the_robots_dead_ends_do_not_show(onlooker):
    def placed(seed):
        game = registry.open_game("seabattle", {"size": 5, "fleet": [4, 3, 3, 1]})
        match = Match(game, trace=[])
        match.ask(1, registry.agent("seabattle", "classic"), Random(seed))
        return match

    matches = [placed(seed) for seed in range(10)]
    assert len({len(match.trace) for match in matches}) > 1
    assert len({as_sent(match, onlooker) for match in matches}) == 1


@pytest.mark.parametrize("onlooker", [1, None])
def test_not_even_the_number_of_edits_shows(onlooker):
    quick = against_the_robot("a1-a3 c1-c2")
    slow = against_the_robot("b2", "back", "random", "done")
    assert as_sent(quick, onlooker) == as_sent(slow, onlooker)
    assert as_sent(quick, 0) != as_sent(slow, 0)


@pytest.mark.parametrize("setup", [s for s in SETUPS if s[0] != "pigtail"], ids=name_of)
def test_twins_have_the_same_log(setup):
    blank = next(positions(setup, 0))
    pairs = [pair for seed in range(3) for pair in islice(twins(setup, seed), 25)]
    assert pairs
    for owner, *histories in pairs:
        real, twin = (retrace(Record(blank.game, ("classic", "classic"), x)) for x in histories)
        assert as_sent(real, owner) != as_sent(twin, owner)
        for onlooker in (other(owner), None):
            assert as_sent(real, onlooker) == as_sent(twin, onlooker)


def test_a_replay_rebuilds_every_step_but_the_editors_and_the_robots_placement():
    match = fought_out(against_the_robot())
    live = read_log(match, 0)
    lost = [step for step in live if {"A1", "A2"} & {line.automaton for line in step.lines}]
    assert len(lost) == 4
    assert read_log(retrace(match.record), 0) == [step for step in live if step not in lost]


@pytest.mark.parametrize("setup", SETUPS, ids=name_of)
def test_steps_count_the_moves_and_end_where_the_match_is(setup):
    match = finished(setup, 1, trace=[])
    steps = read_log(match, None)
    moves = sum(hasattr(entry, "move") for entry in match.record.entries)
    assert sorted({step.move for step in steps}) == list(range(moves + 1))
    assert list(steps[-1].states.values()) == list(match.state.path)
    assert read_log(match, None, start=3) == steps[3:]
    for line in (line for step in steps for line in step.lines):
        assert format_line(line).startswith("#") == (line.kind == "event")
        assert line.id is None or re.fullmatch(r"[exz]\d+", line.id)


@pytest.mark.parametrize(
    ("state", "moves"),
    [
        ("both_place", []),
        ("second_places", [(0, "A1-A3 C1-C2")]),
        ("first_places", [(1, "A1-A3 C1-C2")]),
        ("battle", [(0, "A1-A3 C1-C2"), (1, "A1-A3 C1-C2")]),
        ("over", [(0, "resign")]),
    ],
)
def test_start_again_is_taken_by_a0_in_each_of_its_states(state, moves):
    match = Match(registry.open_game("seabattle", SMALL_SEA), trace=[])
    for seat, move in moves:
        match.play(seat, move)
    match.start_again(0)
    assert f"    A0: {state} -> both_place (e92)" in text(match, 0)
    assert match.state == match.game.start()
