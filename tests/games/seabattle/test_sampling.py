"""The sampler and its exact count, against a brute force that knows only the rules."""

from functools import cache
from itertools import combinations
from random import Random

import numpy as np
import pytest

from facedown.errors import BadPosition
from facedown.games.seabattle import grid, random_fleets, rules
from facedown.games.seabattle.grid import DOWN
from facedown.games.seabattle.rules import Sea
from facedown.games.seabattle.solver import sampling, sampling_kernels, sampling_placements
from facedown.games.seabattle.solver.sampling import Effort, best_shots, estimate

WESTERN = Sea(10, (5, 4, 3, 3, 2), True, False)
NEVER_COUNT = Effort(draws=20_000, countable=0)
SMALL = [
    Sea(5, (3, 2, 2), True, False),
    Sea(5, (4, 2, 1, 1), True, False),
    Sea(5, (3, 2, 2, 1), False, False),
    Sea(5, (2, 1, 1, 1), False, False),
]


def marks_of(sea, fleet, shots):
    hulls = sum(ship.cells for ship in fleet)
    sunk = sum(ship.cells for ship in fleet if not ship.cells & ~shots)

    def mark(bit):
        return "." if not shots & bit else "#" if sunk & bit else "x" if hulls & bit else "o"

    span = range(sea.size)
    return ["".join(mark(1 << row * DOWN + column) for column in span) for row in span]


def as_array(sea, cells):
    span = range(sea.size)
    return np.array([[cells >> row * DOWN + column & 1 for column in span] for row in span])


@cache
def all_fleets(sea):
    fleets = [()]
    for length in set(sea.lengths):
        fleets = [
            fleet + ships
            for fleet in fleets
            for ships in combinations(
                rules.free_placements(sea, fleet, length), sea.lengths.count(length)
            )
            if not any(rules.claimed(sea, [a]) & b.cells for a, b in combinations(ships, 2))
        ]
    return [(sum(ship.cells for ship in fleet), fleet) for fleet in fleets]


def brute_force(sea, target):
    miss, hit, sunk = (grid.marked(target, mark) for mark in "ox#")
    shots = miss | hit | sunk
    fitting = [
        hulls
        for hulls, fleet in all_fleets(sea)
        if hulls & shots == hit | sunk
        and sum(ship.cells for ship in fleet if not ship.cells & ~shots) == sunk
    ]
    bits = np.array(fitting, object)[:, None] >> np.array(list(grid.each(grid.square(sea.size))))
    return len(fitting), (bits & 1).sum(0).reshape(sea.size, -1).astype(float) / (len(fitting) or 1)


def poor_play(sea, fleet, rng, on_ships, on_water):
    hulls = sum(ship.cells for ship in fleet)
    cells = grid.each(grid.square(sea.size))
    shots = sum(1 << c for c in cells if rng.random() < (on_ships if hulls >> c & 1 else on_water))
    return marks_of(sea, fleet, shots)


def small_positions(sea):
    rng = Random(1)
    for share in (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8):
        yield poor_play(sea, rng.choice(all_fleets(sea))[1], rng, share, share / 2)


@pytest.mark.parametrize("sea", SMALL)
def test_few_fleets_are_counted_exactly(sea):
    for target in small_positions(sea):
        layouts, chances = brute_force(sea, target)
        found = estimate(sea, target, Random(0))
        assert (found.layouts, found.exact) == (layouts, True), target
        np.testing.assert_allclose(found.chances, chances, atol=1e-12)


@pytest.mark.parametrize("sea", SMALL)
def test_sampled_chances_are_within_the_sampling_error(sea):
    for target in small_positions(sea):
        found = estimate(sea, target, Random(0), NEVER_COUNT)
        assert (found.layouts, found.exact) == (None, False)
        # Four standard errors of 10,000 fair draws.
        np.testing.assert_allclose(found.chances, brute_force(sea, target)[1], atol=0.02)


def test_an_estimate_knows_its_own_error():
    sea, target = SMALL[0], [".....", ".x...", "...o.", ".....", "....."]
    right, effort = brute_force(sea, target)[1], Effort(draws=1000, countable=0)
    found = [estimate(sea, target, Random(seed), effort) for seed in range(30)]
    actual = np.mean([np.square(x.chances - right) for x in found]) ** 0.5
    stated = np.mean([np.square(x.deviations).sum(0) for x in found]) ** 0.5
    assert stated == pytest.approx(actual, rel=0.25)


@pytest.mark.parametrize("sea", SMALL[::2])
def test_marks_are_refused_exactly_when_no_fleet_fits(sea):
    rng, refused = Random(2), 0
    for _ in range(40):
        target = ["".join(rng.choices(".ox#", (20, 5, 3, 1), k=5)) for _ in range(5)]
        if layouts := brute_force(sea, target)[0]:
            assert estimate(sea, target, rng).layouts == layouts
        else:
            refused += 1
            with pytest.raises(BadPosition):
                estimate(sea, target, rng)
    assert 0 < refused < 40


@pytest.mark.parametrize("effort", [sampling.ADVICE, NEVER_COUNT])
def test_each_division_of_a_wreck_weighs_as_much_as_its_completions(effort):
    # The wreck is the 4, which leaves the 2 and two singles; or it is those, in three orders.
    sea, target = SMALL[1], ["####o", "ooooo", ".....", "oo..o", "ooooo"]
    layouts, chances = brute_force(sea, target)
    assert layouts == 7 * 10 + 3 * 2
    np.testing.assert_allclose(estimate(sea, target, Random(0), effort).chances, chances, atol=0.01)


def test_a_wounded_ship_is_not_yet_sunk():
    # A 2 on the hits would be sunk, so they are the 3, and the 2 is at one end of the last row.
    target = ["xx.oo", "ooooo", "ooooo", "ooooo", "...oo"]
    found = estimate(Sea(5, (3, 2), True, False), target, Random(0))
    assert found.layouts == 2
    assert found.chances[0, 2] == 1
    assert found.chances[4].tolist() == [0.5, 1, 0.5, 0, 0]


@pytest.mark.parametrize(
    ("target", "why"),
    [
        (["#....", ".....", ".....", ".....", "....."], "sunk at A1"),
        (["....o", "...ox", "....o", ".....", "....."], "hit at E2"),
        (["..o..", "..o..", "ooooo", "..o..", "..o.."], "length 3"),
        (["x...x", ".....", ".....", ".....", "x...x"], "cannot all be placed"),
    ],
)
def test_a_refusal_says_why(target, why):
    with pytest.raises(BadPosition, match=why):
        estimate(SMALL[0], target, Random(0))


@pytest.mark.parametrize(
    "sea",
    [
        WESTERN,
        Sea(10, (4, 3, 3, 2, 2, 2, 1, 1, 1, 1), True, True),
        Sea(5, (5, 5, 4, 3, 3, 2, 2, 1), True, False),
        Sea(15, (15, 9, 7, 5, 4, 4, 3, 3, 2, 2, 1, 1), False, True),
        Sea(12, (5,) * 6 + (4,) * 8 + (3,) * 10 + (2,) * 10, True, False),
        Sea(15, (1,) * 64, False, True),
    ],
    ids=lambda sea: f"{len(sea.lengths)} ships on {sea.size}",
)
def test_a_real_position_is_always_answered(sea):
    rng = Random(3)
    fleet = random_fleets.shuffled_packing(sea, rng)
    hulls = as_array(sea, sum(ship.cells for ship in fleet))
    for on_ships, on_water in ((0, 0), (0.5, 0.1), (0.8, 0.8)):
        target = poor_play(sea, fleet, rng, on_ships, on_water)
        marks = np.array([list(row) for row in target])
        found = estimate(sea, target, rng, sampling.SHOT)
        assert ((found.chances >= 0) & (found.chances <= 1)).all()
        assert (found.chances[marks != "."] == hulls[marks != "."]).all()
        if found.exact:
            assert found.chances[hulls == 1].all()
            assert found.chances.sum() == pytest.approx(sum(sea.lengths))


def test_the_mean_weight_is_the_known_number_of_western_fleets():
    placements = sampling_placements.fitting_placements(
        WESTERN, sampling_placements.read_marks(["." * 10] * 10)
    )
    rough, uniforms = (
        sampling_kernels.rough_shares(placements),
        np.random.default_rng(0).random((40_000, 5)),
    )
    weights = sampling_kernels.sample(placements, rough, uniforms, np.zeros(len(rough)))
    assert weights.mean() == pytest.approx(30_093_975_536 / 2, rel=0.003)


def test_a_board_too_crowded_to_sample_still_gets_a_guess():
    # The only fleet has a ship on every second cell of every second row.
    found = estimate(Sea(15, (1,) * 64, False, True), ["." * 15] * 15, Random(0))
    assert not found.exact
    assert found.chances.sum() == pytest.approx(64)


def test_the_hunt_for_the_last_ship_keeps_to_one_lattice():
    sea, rng, shots = Sea(8, (2,), True, False), Random(5), []
    for _ in range(20):
        target = marks_of(sea, (), sum(1 << shot for shot in shots))
        shots.append(grid.CELLS[rng.choice(best_shots(sea, target, rng))])
    assert len({sum(divmod(shot, DOWN)) % 2 for shot in shots}) == 1


def test_a_sunk_fleet_leaves_nothing_to_shoot():
    with pytest.raises(BadPosition, match="over"):
        best_shots(SMALL[0], ["###..", "####.", ".....", ".....", "....."], Random(0))


def test_a_seed_repeats_an_estimate():
    one, again, other = (estimate(WESTERN, ["." * 10] * 10, Random(s)).chances for s in (1, 1, 2))
    assert (one == again).all()
    assert (one != other).any()


def test_best_shots_sink_western_fleets_far_sooner_than_hunting_by_parity():
    rng, total = Random(4), 0
    for _ in range(8):
        fleet, shots = random_fleets.random_fleet(WESTERN, rng), 0
        while any(ship.cells & ~shots for ship in fleet):
            best = best_shots(WESTERN, marks_of(WESTERN, fleet, shots), rng)
            shot = 1 << grid.CELLS[rng.choice(best)]
            assert not shot & shots
            shots |= shot
        total += shots.bit_count()
    assert total / 8 < 52  # Hunting by parity needs 61.
