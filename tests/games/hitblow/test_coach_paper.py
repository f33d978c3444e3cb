"""Help with a game of Hit & Blow that is played elsewhere."""

from itertools import combinations
from random import Random

import pytest

from facedown.coach import advice as coach_advice
from facedown.errors import UnreadableMove
from facedown.games.hitblow.game import HitAndBlow
from facedown.games.hitblow.rules import answer
from tests.games.hitblow.walking import every_code


def page(*entries, settings=(), **options):
    return coach_advice.page(HitAndBlow(options), entries, settings)


@pytest.mark.parametrize(
    ("preset", "settings", "secret", "with_hits", "most"),
    [
        ("hitblow", [], "7281", 1, 7),
        ("hitblow", ["blow"], "0935", 0, 7),
        ("bulls", [], "4096", 0, 7),
        ("mastermind", [], "6446", 0, 6),
    ],
)
def test_following_the_hints_solves_the_game(preset, settings, secret, with_hits, most):
    entries = []
    while not (now := page(*entries, settings=settings, preset=preset))["solved"]:
        code, hits, near = answer(secret, now["blanks"][0]["value"])
        assert code == now["hint"]["move"]
        entries.append(f"{code} {hits} {near + with_hits * hits}")
        assert len(entries) <= most
    assert secret in now["summary"]
    assert (now["hint"], now["blanks"]) == (None, [])
    with pytest.raises(UnreadableMove, match="has been found"):
        page(*entries, entries[0], settings=settings, preset=preset)


def test_undoing_a_conflict_gives_back_the_page_before_it():
    before = page("1234 0 0", "5678 1 2")
    wrong = page("1234 0 0", "5678 1 2", "1239 0 2")
    assert (wrong["conflict"], wrong["hint"]) == ([0, 2], None)
    assert "entries 1, 3" in wrong["summary"]
    assert page("1234 0 0", "5678 1 2") == before


def test_a_conflict_has_no_entry_to_spare():
    options, rng = {"preset": "bulls", "length": 3, "symbols": 6}, Random(2)
    codes, sizes = every_code(HitAndBlow(options).codes), set()

    def fit(guesses):
        return any(all(answer(x, g.code) == g for g in guesses) for x in codes)

    for _ in range(60):
        guesses = [answer(*rng.sample(codes, 2)) for _ in range(4)]
        conflict = page(*(f"{c} {h} {n}" for c, h, n in guesses), **options)["conflict"]
        assert fit(guesses) == (not conflict)
        if blamed := [guesses[index] for index in conflict]:
            assert not fit(blamed)
            assert all(map(fit, combinations(blamed, len(blamed) - 1)))
            sizes.add(len(blamed))
    assert sizes >= {2, 3}


@pytest.mark.parametrize(
    ("entries", "settings", "advice"),
    [
        (["1234 2 1"], [], "if Blow left out the Hits"),
        (["1234 1 1", "1243 0 2"], [], "if Blow left out the Hits"),
        (["1234 2 4"], ["blow"], "if Blow included the Hits"),
        (["1234 0 0", "1235 2 2"], [], "undo back"),
        (["1234 0 0", "1234 4 4"], [], "undo back"),
    ],
)
def test_a_conflict_says_whether_the_other_count_of_blow_would_fit(entries, settings, advice):
    wrong = page(*entries, settings=settings)
    assert wrong["conflict"] == list(range(len(entries)))
    assert advice in wrong["summary"]
    assert not wrong["solved"]


def test_only_hit_and_blow_has_a_blow_to_count():
    assert [setting["name"] for setting in page()["settings"]] == ["blow"]
    assert page(preset="bulls")["settings"] == []
    assert "Blow" not in page("1234 2 4", preset="bulls")["summary"]


@pytest.mark.parametrize(
    ("preset", "line", "texts"),
    [
        (
            "hitblow",
            "1234: Hit 1, Blow 3",
            "1234 1 3|1 2 3 4 1 3|１２３４　１　３|1234: 1H 3B|1234 blow 3, HIT 1|1234 1A2B"
            "|1234 1ヒット3ブロー|1234 = 1-3|1234: Hit 1, Blow 3",
        ),
        ("hitblow", "1234: Hit 4, Blow 4", "1234 4 4|1234 4 0|1234 4 hits"),
        ("bulls", "1234: Bulls 1, Cows 2", "1234 1 2|1234 1b2c|1234 2 cows 1 bull|1234 1б 2к"),
        (
            "mastermind",
            "1123: Black 1, White 2",
            "1123 1 2|1123 bww|1123 ○ ● ○|Red red blue green 1 black 2 white|1123 2w 1b",
        ),
    ],
)
def test_an_entry_may_be_typed_in_many_ways(preset, line, texts):
    for text in texts.split("|"):
        assert page(text, preset=preset)["lines"] == [line], text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a guess with its answer"),
        ("1234", "not a guess with its answer"),
        ("1234 1", "not a guess with its answer"),
        ("1234 1 2 3", "not a guess with its answer"),
        ("1234 1 hit 2 hits", "not a guess with its answer"),
        ("1234 1 pig 2 cows", "not a guess with its answer"),
        ("1234 -1 2", "not a guess with its answer"),
        ("1234 1 " + "9" * 5000, "not a guess with its answer"),
        ("123 1 2", "has 4 digits"),
        ("1123 1 2", "repeated"),
        ("1234 1 5", "more than 4"),
    ],
    ids=lambda text: text[:20],
)
def test_an_unreadable_entry_is_refused_with_its_cause(text, cause):
    with pytest.raises(UnreadableMove, match=cause):
        page(text)


def test_a_game_may_outlast_its_tries_but_not_go_on_for_ever():
    assert page("1234 0 0", "5678 1 2", tries=1)["hint"]
    with pytest.raises(UnreadableMove, match="no room"):
        page(*["1234 0 0"] * 51)
