import json

import pytest

from facedown.engine.record import ChanceOutcome, Ending, Move, Record
from facedown.errors import BadRecord
from facedown.replays import film as filming
from facedown.replays.film import cut, make_film, pack
from tests.playing import SETUPS, finished, name_of, positions, rebuilt
from tests.replays.films import record_of, unpack
from tests.twins import twins

SMALL_SEA = {"size": 5, "fleet": [2, 1]}
RACE = {"length": 2, "symbols": 4, "tries": 4, "mode": "race"}
REVEALED = 2


def reels(record):
    return unpack(make_film(record))["reels"]


def last_frames(*record):
    return [reel["frames"][-1] for reel in reels(record_of(*record))]


@pytest.mark.parametrize("setup", SETUPS, ids=name_of)
def test_each_frame_is_what_that_seat_saw_after_that_move(setup):
    seen = [([m.view(0), m.view(1)], list(m.to_move)) for m in positions(setup, 3)]
    match = finished(setup, 3)
    first, second, revealed = reels(match.record)
    pairs = zip(first["frames"], second["frames"], strict=True)
    assert [([a["view"], b["view"]], a["to_move"]) for a, b in pairs] == seen
    assert revealed["frames"][-1]["result"] == match.result.to_json()
    for reel in (first, second, revealed):
        assert {step["move"] for step in reel["log"]} == set(range(len(seen)))


@pytest.mark.parametrize(
    "setup", [("seabattle", SMALL_SEA), ("hitblow", RACE), ("arena", {"fights": 1})], ids=name_of
)
def test_twins_differ_only_in_the_reels_that_may_know_the_secret(setup):
    game, pairs = finished(setup, 1).game, list(twins(setup, 1))[:8]
    assert pairs
    for keeper, *both in pairs:
        one, another = (reels(Record(game, ("Ada", "Bo"), entries)) for entries in both)
        assert one[1 - keeper] == another[1 - keeper]
        assert one[REVEALED]["frames"][-1]["view"] != another[REVEALED]["frames"][-1]["view"]


def test_the_end_of_a_game_opens_nothing_earlier_in_a_seats_reel():
    moves = Move(1, "4629"), Move(0, "1234"), Move(0, "4629")
    guesser, _, revealed = reels(record_of("hitblow", {}, *moves))
    before_the_end = [guesser["frames"][:-1], guesser["log"][:-1]]
    assert "4629" not in json.dumps(before_the_end)
    assert "4629" in revealed["log"][1]["title"]


def test_all_revealed_shows_both_fleets_in_mid_game():
    *_, frame = last_frames("seabattle", SMALL_SEA, Move(0, "A1-B1 E5"), Move(1, "A3-B3 E1"))
    assert [sorted(fleet["ships"]) for fleet in frame["view"]["fleets"]] == [
        ["A1-B1", "E5"],
        ["A3-B3", "E1"],
    ]


def test_all_revealed_shows_the_secrets_and_a_guess_that_waits_for_the_other():
    blind, _, frame = last_frames("hitblow", RACE, Move(0, "12"), Move(1, "34"), Move(1, "21"))
    assert frame["view"]["secrets"] == ["12", "34"]
    assert frame["view"]["other"] == [{"code": "21", "hits": 0, "near": 2}]
    assert (blind["view"]["other"], blind["by"], blind["move"]) == ([], 1, None)


def test_all_revealed_shows_a_strategy_that_waits_for_the_other():
    blind, own, frame = last_frames("arena", {}, Move(0, "fight Troll"), Move(1, "feint"))
    assert frame["view"]["choices"] == [None, "feint"]
    assert [each["move"] for each in (blind, own, frame)] == [None, "feint", "feint"]
    assert blind["news"] == ["Bo has moved in secret."]


@pytest.mark.parametrize(
    ("last", "how"), [(Move(1, "resign"), "resign"), (Ending("timeout", 1), "timeout")]
)
def test_an_ending_is_a_step_even_while_luck_is_due(last, how):
    frames = reels(record_of("pigtail", {}, Move(0, "draw"), last))[0]["frames"]
    assert [frame["ending"] for frame in frames] == [None, None, {"how": how, "seat": 1}]
    assert frames[-1]["result"]["winner"] == 0


@pytest.mark.parametrize(
    ("given", "shown"),
    [(("", "Bo"), ["Player 1", "Bo"]), (("Al", "Al"), ["Al (1)", "Al (2)"])],
)
def test_the_players_can_always_be_told_apart(given, shown):
    assert unpack(make_film(record_of("pigtail", {}, players=given)))["players"] == shown


def test_a_cut_keeps_the_luck_that_followed_its_move():
    entries = Move(0, "draw"), ChanceOutcome("H3"), Move(1, "draw"), ChanceOutcome("S2")
    record = record_of("pigtail", {}, *entries)
    assert [len(cut(record, step).entries) for step in range(3)] == [0, 2, 4]
    for step in (-1, 3):
        with pytest.raises(BadRecord, match="from 0 to 2"):
            cut(record, step)


def test_the_robots_steps_are_in_the_film_of_a_record_that_names_classic():
    match = finished(("seabattle", SMALL_SEA), 2)
    record = Record(match.game, ("Ada", "classic"), rebuilt(match).record.entries)
    lines = (line for step in reels(record)[REVEALED]["log"] for line in step["lines"])
    assert "A4" in {line["automaton"] for line in lines}


def test_a_record_over_the_limit_is_refused_with_the_limit(monkeypatch):
    monkeypatch.setattr(filming, "LONGEST_FILM", 1)
    make_film(record_of("pigtail", {}, Move(0, "draw")))
    with pytest.raises(BadRecord, match=r"has 2 moves .* at most 1\."):
        make_film(record_of("pigtail", {}, Move(0, "draw"), ChanceOutcome("H3")))


def test_packing_keeps_values_that_python_takes_for_equal():
    value = {"a": [1, True, 1.0, 0, False, None, "", [], {}], "b": [{"x": 1}, {"y": 1}, [1]]}
    assert json.dumps(unpack(pack(value))) == json.dumps(value)


def test_a_film_is_a_small_part_of_what_it_unpacks_to():
    packed = make_film(finished(("seabattle", {}), 1).record)
    assert len(json.dumps(packed)) * 5 < len(json.dumps(unpack(packed)))
