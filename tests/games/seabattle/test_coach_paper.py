from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from facedown.coach.advice import page
from facedown.errors import UnreadableMove
from facedown.games.seabattle import faults, grid, random_fleets, rules
from facedown.games.seabattle.game import SeaBattle

RUSSIAN, WESTERN = SeaBattle(), SeaBattle({"preset": "western"})
SMALL = [
    SeaBattle({"size": 5, "fleet": [4, 3]}),
    SeaBattle({"size": 5, "fleet": [3, 2], "touching": True}),
]


def answers(game, fleet, shots):
    battle = rules.hide_fleet(rules.new_battle(game.sea), 1, fleet)
    for cell in map(grid.CELLS.get, shots):
        mark = rules.mark_miss
        if rules.hits(battle, 0, cell):
            mark = rules.mark_sunk if rules.sinks(battle, 0, cell) else rules.mark_hit
        battle = mark(battle, 0, cell)
        yield battle.last.answer


def written(shots, told):
    return [f"{shot} {answer}" for shot, answer in zip(shots, told, strict=True)]


@cache
def every_fleet(game):
    placements = (grid.placements(game.sea.size, length) for length in game.sea.lengths)
    return [ships for ships in product(*placements) if not faults.of_fleet(game.sea, ships)]


def chances(found):
    cells = (cell for row in found["hint"]["picture"]["cells"] for cell in row)
    return {cell["move"]: cell["share"] for cell in cells if cell["move"]}


@pytest.mark.parametrize("game", [SeaBattle({"size": 8, "fleet": [4, 3, 2, 2, 1]}), WESTERN])
def test_following_the_hints_sinks_the_fleet_and_ends_the_page(game):
    fleet, shots, entries = random_fleets.random_fleet(game.sea, Random(3)), [], []
    while not (found := page(game, entries))["solved"]:
        shots.append(found["blanks"][0]["value"])
        assert shots[-1] == found["hint"]["move"]
        entries = written(shots, answers(game, fleet, shots))
    assert found["summary"] == f"The whole fleet is sunk, in {len(shots)} shots."
    assert (found["hint"], found["blanks"]) == (None, [])
    assert page(game, entries[:-1])["hint"]["move"] == shots[-1]
    spare = next(x for x in grid.names_of(grid.square(game.sea.size)) if x not in shots)
    with pytest.raises(UnreadableMove, match="no shot to add"):
        page(game, [*entries, f"{spare} miss"])


@pytest.mark.parametrize("game", SMALL)
def test_chances_and_conflicts_agree_with_trying_every_fleet(game):
    rng, fleets, outcomes = Random(0), every_fleet(game), Counter()
    for _ in range(4):
        shots = rng.sample(grid.names_of(grid.square(5)), 12)
        replies = [list(answers(game, fleet, shots)) for fleet in fleets]

        def fitting(told, indexes, replies=replies):
            pairs = zip(fleets, replies, strict=True)
            return [fleet for fleet, said in pairs if all(said[at] == told[at] for at in indexes)]

        for _ in range(25):
            told = list(rng.choice(replies))
            told[rng.randrange(12)] = rng.choice(["miss", "hit", "sunk"])
            if told[:-1].count("sunk") > 1:
                continue
            found, left = page(game, written(shots, told)), fitting(told, range(12))
            outcomes[bool(left)] += 1
            if conflict := set(found["conflict"]):
                assert not fitting(told, conflict)
                assert all(fitting(told, conflict - {spared}) for spared in conflict)
            elif found["solved"]:
                assert left
            else:
                counts = Counter(x for f in left for s in f for x in grid.names_of(s.cells))
                expected = {cell: counts[cell] / len(left) for cell in chances(found)}
                assert chances(found) == pytest.approx(expected, abs=1e-6)
    assert min(outcomes[True], outcomes[False]) > 10


@pytest.mark.parametrize(
    ("game", "entries", "conflict", "cause"),
    [
        (RUSSIAN, "E5 m,A1 m,E5 h", [0, 2], "E5 has been given two answers"),
        (RUSSIAN, "E5 h,A1 m,F6 h,J1 m", [0, 2], "E5 and F6 meet at a corner"),
        (RUSSIAN, "E5 s,A1 m,E6 h", [0, 2], "E6 touches the sunk ship at E5"),
        (RUSSIAN, "A2 m,J5 m,B1 m,A1 h", [0, 2, 3], "A1 was hit and did not sink"),
        (RUSSIAN, "A1 s,C1 s,E1 s,J9 m,G1 s,I1 s", [0, 1, 2, 4, 5], "More ships of length 1"),
        (WESTERN, "A1 m,E5 s", [1], "No ship of this fleet can have been sunk at E5"),
        (WESTERN, "E4 h,E5 s 3", [1], "No ship of this fleet can have been sunk at E5"),
        (
            SeaBattle({"size": 5, "fleet": [5]}),
            "A1 m,B2 m,A2 m,C3 m,D4 m,E5 m",
            [0, 1, 3, 4, 5],
            "too little room for the ships of length 5",
        ),
        (SeaBattle({"size": 5, "fleet": [2]}), "A1 h,C3 m,E5 h", [0, 2], "cannot all be placed"),
    ],
)
def test_a_contradiction_points_at_its_entries_and_says_what_is_wrong(
    game, entries, conflict, cause
):
    found = page(game, entries.split(","))
    assert (found["conflict"], found["hint"], found["solved"]) == (conflict, None, False)
    assert cause in found["summary"]


def test_a_wreck_of_unknown_length_is_settled_by_being_told():
    hits = ["C5 hit", "D5 hit"]
    assert page(WESTERN, [*hits, "E5 sunk"])["summary"] == "4 ships are afloat."
    found = page(WESTERN, [*hits, "E5 sunk 2"])
    assert found["summary"] == "4 ships are afloat, of lengths 5, 4, 3, 3."
    assert found["hint"]["move"] in ("B5", "C4", "C6")


def test_every_choice_of_answer_makes_an_entry():
    cell, answer = page(WESTERN, [])["blanks"]
    told = [page(WESTERN, [f"{cell['value']} {x['value']}"])["lines"] for x in answer["choices"]]
    assert len({line for [line] in told}) == 7


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("e5 MISS", "E5: miss"),
        ("Д5 мимо", "E5: miss"),
        ("д-5 — Ранил!", "E5: hit"),
        ("д5 убил", "E5: sunk"),
        ("Ｅ５　ｈｉｔ", "E5: hit"),
        ("5e: x", "E5: hit"),
        ("e 5 sunk 1 ", "E5: sunk, length 1"),
        ("e5m", "E5: miss"),
    ],
)
def test_entries_are_read_generously(typed, line):
    assert page(SeaBattle({"size": 6, "fleet": [2, 1]}), [typed])["lines"] == [line]


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        (["e5"], "is not a shot"),
        ([""], "is not a shot"),
        (["e5 perhaps"], "is not a shot"),
        (["55 hit"], "is not a shot"),
        (["z5 hit"], "off the board"),
        (["e5 hit 3"], "only for a sunk ship"),
        (["e5 sunk 9"], "no ship of length 9"),
        (["e5 miss", "E5 m"], "already shot at E5"),
    ],
)
def test_an_unreadable_entry_is_refused_with_the_cause(entries, cause):
    with pytest.raises(UnreadableMove, match=cause):
        page(RUSSIAN, entries)
