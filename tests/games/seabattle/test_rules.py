import pytest

from facedown.engine.match import Match
from facedown.errors import BadOptions, BadPosition, IllegalMove, OutOfTurn, UnreadableMove
from facedown.games.seabattle.game import SeaBattle

RUSSIAN = "A1-A4 C1-C3 E1-E3 G1-G2 I1-I2 A6-B6 D6 F6 H6 J6"
SMALL = {"size": 5, "fleet": [3, 1]}


def battle(*shots, **options):
    match = Match(SeaBattle(SMALL | options))
    match.play(1, "A1-C1 E5")
    match.play(0, "B2-B4 D2")
    for shot in shots:
        match.play(match.to_move[0], shot)
    return match


def test_seat_0_shoots_first_whoever_placed_first():
    assert battle().to_move == (0,)


@pytest.mark.parametrize(
    ("shots", "extra_shot", "mover"),
    [("D4", True, 1), ("A1", True, 0), ("E5", True, 0), ("A1", False, 1), ("E5", False, 1)],
)
def test_only_a_hit_can_earn_another_shot(shots, extra_shot, mover):
    assert battle(shots, extra_shot=extra_shot).to_move == (mover,)


def test_a_ship_hit_three_times_in_one_cell_is_not_sunk():
    match = battle("A1")
    for _ in range(2):
        with pytest.raises(IllegalMove, match="already shot at A1"):
            match.play(0, "A1")
    assert match.view(0)["target"][0] == "x...."
    assert match.view(0)["shots"] == [1, 0]
    assert match.to_move == (0,)


def test_water_beside_a_sunk_ship_is_known_empty_and_a_legal_miss():
    match = battle("E5")
    assert match.view(0)["fleets"][1]["empty"] == ["D4", "E4", "D5"]
    match.play(0, "D4")
    assert match.view(0)["target"] == [".....", ".....", ".....", "...o.", "....#"]
    assert match.view(0)["fleets"][1]["empty"] == ["E4", "D5"]


def test_no_water_is_known_empty_where_ships_may_touch():
    assert battle("E5", touching=True).view(0)["fleets"][1]["empty"] == []


def test_sinking_the_fleet_wins_shows_both_fleets_and_ends_play():
    match = battle("D4", "A1", "A1", "B1", "C1", "E5")
    assert match.result == (0, (5, 1))
    for seat in (0, 1, None):
        ships = [fleet["ships"] for fleet in match.view(seat)["fleets"]]
        assert ships == [["B2-B4", "D2"], ["A1-C1", "E5"]]
    with pytest.raises(OutOfTurn):
        match.play(0, "A5")


def test_a_spectator_sees_only_sunk_ships():
    assert [fleet["ships"] for fleet in battle("A1", "E5").view(None)["fleets"]] == [[], ["E5"]]


@pytest.mark.parametrize(
    ("typed", "cell"),
    [
        *((typed, "E5") for typed in ("e5", "E 5", "5e", "5 E", "Ｅ５", "д5", " e05 ")),
        *(("В3", "C3"), ("е1", "F1"), ("к10", "J10"), ("k11", "K11"), ("л1", "K1")),
        ("П15", "O15"),
    ],
)
def test_a_cell_can_be_typed_in_many_ways(typed, cell):
    assert SeaBattle({"size": 15}).parse({"phase": "battle"}, typed) == cell


@pytest.mark.parametrize("typed", ["", "e", "5", "ee5", "й1", "e5!", "a" + "9" * 50])
def test_other_text_is_unreadable(typed):
    with pytest.raises(UnreadableMove):
        battle().play(0, typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("F1", "off the board"), ("a6", "off the board"), ("a0", "off the board"), ("a1 a2", "one")],
)
def test_a_shot_is_one_cell_of_the_board(typed, cause):
    with pytest.raises(IllegalMove, match=cause):
        battle().play(0, typed)


def test_a_fleet_is_stored_in_one_form_however_it_was_typed():
    typed = "j6, h6; 6f d 6 b6-a6 i2 – i1 ж1-ж2 Ｅ１－Ｅ３ c1-c3 a4-a1"
    assert Match(SeaBattle()).play(0, typed) == RUSSIAN


@pytest.mark.parametrize(
    ("fleet", "cause"),
    [
        ("A1-C1 D2", "would touch"),
        ("A1-C1 B1", "would overlap"),
        ("A1-C3 E5", "one row or one column"),
        ("D1-F1 A5", "off the board"),
        ("A1-C1", "lengths 3, 1, but these are 3"),
        ("A1-C1 A3 E5", "these are 3, 1, 1"),
    ],
)
def test_an_illegal_fleet_is_refused_with_its_cause(fleet, cause):
    match = Match(SeaBattle(SMALL))
    with pytest.raises(IllegalMove, match=cause):
        match.play(0, fleet)
    assert match.to_move == (0, 1)


def test_the_fleet_option_is_stored_longest_first():
    game = SeaBattle({"fleet": "2,3,3,4,5", "touching": True, "extra_shot": False})
    assert (game.options["fleet"], game.preset) == ([5, 4, 3, 3, 2], "western")


@pytest.mark.parametrize(
    "options",
    [
        {"size": 5, "fleet": [6]},
        {"size": 6},
        {"fleet": [1] * 26},
        {"fleet": [4] * 25, "touching": True},  # The area is right, but no tiling exists.
        {"fleet": [1] * 100_000},
    ],
)
def test_a_fleet_that_cannot_fit_is_refused(options):
    with pytest.raises(BadOptions, match="does not fit"):
        SeaBattle(options)


@pytest.mark.parametrize(
    "target",
    [
        None,
        ["....."] * 4,
        ["....?"] + ["....."] * 4,
        ["##...", ".....", ".....", ".....", "....."],
        ["xxx..", ".....", ".....", ".....", "....."],
        ["xo...", "o....", ".....", ".....", "....."],
        ["x....", ".x...", ".....", ".....", "....."],
        ["###..", ".....", ".....", ".....", "....#"],
        ["ooooo"] * 5,
    ],
)
def test_a_view_that_cannot_occur_is_refused(target):
    with pytest.raises(BadPosition):
        SeaBattle(SMALL).read_view({"phase": "battle", "target": target})
