import json
from collections import Counter
from itertools import combinations
from math import comb
from pathlib import Path
from random import Random

import numpy as np
import pytest

from facedown.engine.agent import Turn
from facedown.errors import BadPosition
from facedown.games.seabattle import grid, known_cells, random_fleets, rules
from facedown.games.seabattle.expert import EXPERT
from facedown.games.seabattle.game import SeaBattle
from facedown.games.seabattle.solver import counting, openings

CASES = Path(__file__).with_name("counted.jsonl").read_text("utf-8").splitlines()


def advise(target, **options):
    game = SeaBattle({"size": len(target), **options})
    return EXPERT.advise(Turn(game, 0, {"phase": "battle", "target": target}, Random(1)))


def every_fleet(sea):
    fleets = [()]
    for length, number in Counter(sea.lengths).items():
        fleets = [
            fleet + ships
            for fleet in fleets
            for ships in combinations(rules.free_placements(sea, fleet, length), number)
            if not any(one.halo & another.cells for one, another in combinations(ships, 2))
        ]
    return fleets


def answers(fleet, shots):
    """The cells that show a hit, and those that show a sinking."""
    sunk = sum(ship.cells for ship in fleet if not ship.cells & ~shots)
    return sum(ship.cells for ship in fleet) & shots & ~sunk, sunk


def drawn(size, shots, hit, sunk):
    def mark(cell):
        return "#" if sunk & cell else "x" if hit & cell else "o" if shots & cell else "."

    return ["".join(mark(1 << r * grid.DOWN + c) for c in range(size)) for r in range(size)]


@pytest.mark.parametrize("case", [json.loads(line) for line in CASES])
def test_advice_agrees_with_the_reference(case):
    advice = advise(case["turn"]["view"]["target"])
    assert advice["exact"]
    assert advice["layouts"] == case["layouts"]
    np.testing.assert_allclose(advice["chances"], case["chances"], atol=1e-6)


def test_every_russian_fleet_is_counted():
    assert advise(["." * 10] * 10)["layouts"] == 1_855_545_978_831_780


@pytest.mark.parametrize(
    ("size", "fleet"), [(5, [3, 2, 1]), (5, [2, 2, 1, 1]), (5, [5, 3, 3]), (6, [4, 2, 2])]
)
def test_the_count_agrees_with_brute_force(size, fleet):
    sea, rng = SeaBattle({"size": size, "fleet": fleet}).sea, Random(size)
    fleets, cells = every_fleet(sea), list(grid.each(grid.square(size)))
    for fired in range(16):
        shots = sum(1 << cell for cell in rng.sample(cells, fired))
        seen = answers(rng.choice(fleets), shots)
        if seen[1].bit_count() == sum(fleet):
            continue
        fitting = [ships for ships in fleets if answers(ships, shots) == seen]
        covered = Counter(c for ships in fitting for s in ships for c in grid.each(s.cells))
        advice = advise(drawn(size, shots, *seen), fleet=fleet)
        assert advice["layouts"] == len(fitting)
        expected = [covered[cell] / len(fitting) for cell in cells]
        np.testing.assert_allclose(np.ravel(advice["chances"]), expected, atol=1e-8)


def test_a_wounded_ship_is_longer_than_its_hits():
    advice = advise(["xx...", ".....", ".....", ".....", "....."], fleet=[3, 2])
    assert advice["chances"][0][2] == 1
    assert advice["move"] == "C1"


def test_a_count_too_large_for_floats_or_words_is_exact_to_the_last_digit():
    islands = ["o" * 15 if row % 2 else ".o" * 7 + "." for row in range(15)]
    assert advise(islands, fleet=[1] * 31)["layouts"] == comb(64, 31)

    channels = ["o" * 15 if row % 2 else "." * 15 for row in range(15)]
    ways = np.array([1], object)
    for _ in range(8):
        ways = np.convolve(ways, np.array([comb(16 - ships, ships) for ships in range(9)], object))
    assert ways[30] > 2**64
    assert advise(channels, fleet=[1] * 30)["layouts"] == ways[30]


def test_the_mirror_images_of_an_opening_share_one_count():
    sea = SeaBattle({"size": 6, "fleet": [3, 2, 1]}).sea
    board = np.array([list(x) for x in (".x...o", "......", "....o.", *["......"] * 3)])
    openings.remembered.cache_clear()
    for image in (np.rot90(x, turns) for x in (board, board.T) for turns in range(4)):
        target = list(map("".join, image))
        found, exact = (
            openings.count(sea, target),
            counting.count(sea, known_cells.read(sea, target)),
        )
        assert found.layouts == exact.layouts
        np.testing.assert_allclose(found.shares, exact.shares, atol=1e-12)
        np.testing.assert_allclose(found.chances, exact.chances, atol=1e-12)
    assert openings.remembered.cache_info().misses == 2  # The other is of the empty board.


def test_a_board_too_large_to_count_is_estimated_and_says_so():
    advice = advise(["." * 15] * 15)
    assert not advice["exact"]
    assert "layouts" not in advice
    assert np.sum(advice["chances"]) == pytest.approx(20, abs=0.01)


def test_a_large_board_is_counted_once_little_of_it_is_left():
    sea = SeaBattle({"size": 15}).sea
    fleet = random_fleets.random_fleet(sea, Random(2))
    shots = sum(1 << cell for cell in Random(2).sample(list(grid.each(grid.square(15))), 130))
    count = counting.count(sea, known_cells.read(sea, drawn(15, shots, *answers(fleet, shots))))
    assert count.chances.sum() == pytest.approx(20)


@pytest.mark.parametrize(
    ("target", "why"),
    [
        ("..o.. ..o.. ooooo ..o.. ..o..", "too little room for the ships of length 3"),
        ("...oo ..ooo ooooo ooooo ooooo", "cannot all be placed"),
        ("x.x.x ..... ..... ..... ..x..", "cannot all be placed"),
        ("....o ...ox ....o ..... .....", "can lie on the hit at E2"),
        ("..... ..... ..... o.... xo...", "can lie on the hit at A5"),
        ("####. ..... ..... ..... .....", "No fleet that is still afloat"),
        ("###.. ..... ##... ..... .....", "No fleet that is still afloat"),
    ],
)
def test_marks_that_no_fleet_fits_are_refused_with_the_reason(target, why):
    with pytest.raises(BadPosition, match=why):
        advise(target.split(), fleet=[3, 2])
