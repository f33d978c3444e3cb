from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from facedown.engine.match import Match
from facedown.errors import BadInput, IllegalMove, UnreadableMove
from facedown.games.seabattle.editor import FleetEditor
from facedown.games.seabattle.game import SeaBattle

RUSSIAN = "A1-A4 C1-C3 E1-E3 G1-G2 I1-I2 A6-B6 D6 F6 H6 J6"


def edited(commands, **options):
    """What the editor shows, and its move, after commands that are separated by slashes."""
    editor, rng = FleetEditor(SeaBattle(options).sea), Random(0)
    draft = editor.start()
    for command in commands.split("/"):
        draft = editor.edit(draft, command, rng)
    return editor.show(draft) | {"move": editor.move(draft)}


@pytest.mark.parametrize(
    ("commands", "ships"),
    [
        ("a1", "A1-D1"),
        ("a1 down/c1", "A1-A4 C1-C3"),
        ("А1 вниз", "A1-A4"),
        ("rotate/a1", "A1-A4"),
        ("c3-c2", "C2-C3"),
        ("c3-c3", "C3"),
        ("ship 2/a1/a3", "A1-B1 A3-B3"),
        ("a1/a3/back", "A1-D1"),
        ("a1/a3/back c1/a5", "A3-C3 A5-D5"),
        ("a1/a3/clear/j1 down", "J1-J4"),
        ("a1/set c3 e5-e7", "C3 E5-E7"),
    ],
)
def test_commands_place_ships(commands, ships):
    assert edited(commands)["ships"] == ships.split()


@pytest.mark.parametrize(
    ("commands", "cause"),
    [
        ("h1", "run off the board"),
        ("a1/b1", "overlap"),
        ("a1/e2", "touch"),
        ("c1 down/a3 across", "overlap"),
        ("ship 5", "no ship of length 5"),
        ("ship 0", "no ship of length 0"),
        ("a1/a3-d3", "length 4 is already placed"),
        ("back", "no ship to take back"),
        ("a1/back j9", "no ship at J9"),
        ("a1/done", "Lengths left: 3, 3, 2"),
        ("random/a1", "Every ship is placed"),
        ("set a1 a2", "touch"),
        ("a1-a4 c1-c3", "these are 4, 3"),
    ],
)
def test_a_refusal_names_its_cause(commands, cause):
    with pytest.raises(IllegalMove, match=cause):
        edited(commands)


@pytest.mark.parametrize("command", ["", "ship", "a1 sideways", "back there", "done now"])
def test_other_text_is_unreadable(command):
    with pytest.raises(UnreadableMove):
        edited(command)


def test_a_whole_fleet_is_confirmed_at_once():
    assert edited(f"e5/{RUSSIAN.lower()}")["move"] == RUSSIAN
    assert edited("c3", fleet=[1])["move"] == "C3"


def test_any_other_fleet_waits_to_be_confirmed():
    assert edited(f"set {RUSSIAN}")["move"] is None
    assert edited(f"set {RUSSIAN}/done")["move"] == RUSSIAN


@pytest.mark.parametrize("before", ["ship 2", "ship 2/a1", "random"])
def test_placing_at_random_after_choosing_a_ship_gives_exactly_one_fleet(before):
    fleet = edited(f"{before}/random/done")["move"]
    assert len(Match(SeaBattle()).play(0, fleet).split()) == 10


def test_random_keeps_placed_ships_until_the_fleet_is_full():
    first = edited("b2/random")["ships"]
    assert first[0] == "B2-E2"
    assert edited("b2/random/random")["ships"] != first


def test_a_dead_end_is_noticed_and_can_be_left():
    options = {"size": 5, "fleet": [5, 5, 1]}
    assert edited("b2-b2", **options)["stuck"]
    assert not edited("b2-b2/back", **options)["stuck"]
    assert edited("b2-b2/random", **options)["ready"]


def test_every_cell_has_a_verdict_for_the_chosen_ship():
    places = edited("a1")["places"]
    assert len(places) == 100
    assert places["A3"] == {"ship": "A3-C3", "fault": None}
    assert places["I3"]["ship"] == "I3-J3"
    assert "off the board" in places["I3"]["fault"]
    assert "would touch A1-D1" in places["E2"]["fault"]


WORDS = ["a1", "c3", "e5", "b2-b4", "down", "ship", "1", "²", "back", "set", "random", "done", "r"]


@given(st.lists(st.text() | st.lists(st.sampled_from(WORDS), max_size=2).map(" ".join)))
def test_any_commands_end_in_a_refusal_or_a_legal_fleet(commands):
    game, rng = SeaBattle({"size": 5, "fleet": [3, 1, 1]}), Random(0)
    editor = FleetEditor(game.sea)
    draft = editor.start()
    for command in [*commands, "random", "done"]:
        try:
            draft = editor.edit(draft, command, rng)
        except BadInput:
            continue
    assert Match(game).play(0, editor.move(draft)) == editor.move(draft)
