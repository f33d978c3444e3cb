"""Before its kernels are compiled, the solver gives the same answers with NumPy."""

import json
from bisect import bisect_left
from random import Random

import numpy as np
import pytest

from facedown.errors import BadPosition
from facedown.games.seabattle import grid, known_cells, random_fleets
from facedown.games.seabattle.game import SeaBattle
from facedown.games.seabattle.solver import counting, openings, sampling, sampling_kernels
from facedown.games.seabattle.solver.sampling_placements import fitting_placements, read_marks
from facedown.jit import NotCompiled, without_compiling
from tests.games.seabattle.test_counting import answers, drawn

RUSSIAN, WESTERN = (SeaBattle({"preset": name}).sea for name in ("russian", "western"))
CROWDED = SeaBattle({"size": 6, "fleet": [3, 2, 2, 2, 1, 1]}).sea


def board(sea, fired):
    rng = Random(fired)
    shots = sum(1 << cell for cell in rng.sample([*grid.each(grid.square(sea.size))], fired))
    return drawn(sea.size, shots, *answers(random_fleets.shuffled_packing(sea, rng), shots))


def both_ways(function):
    with without_compiling():
        fallback = function()
    return fallback, function()


def count(sea, target):
    return counting.count.__wrapped__(sea, known_cells.read(sea, target))


@pytest.mark.parametrize(
    ("sea", "fired"), [(RUSSIAN, 12), (RUSSIAN, 30), (RUSSIAN, 70), (CROWDED, 0), (CROWDED, 9)]
)
def test_a_count_is_the_same_to_the_bit(sea, fired):
    fallback, compiled = both_ways(lambda: count(sea, board(sea, fired)))
    assert fallback.layouts == compiled.layouts
    assert fallback.shares.tolist() == compiled.shares.tolist()


def test_marks_that_no_fleet_fits_are_refused():
    sea = SeaBattle({"size": 5, "fleet": [2, 2]}).sea
    with without_compiling(), pytest.raises(BadPosition, match="cannot all be placed"):
        count(sea, ["..ooo", "..ooo", *["ooooo"] * 3])


def test_a_count_past_exact_floats_is_left_to_the_kernels():
    sea = SeaBattle({"size": 15, "fleet": [1] * 20}).sea
    with without_compiling(), pytest.raises(NotCompiled):
        count(sea, [mark * 15 for mark in ".o" * 7 + "."])


def test_the_shipped_count_of_the_empty_board_is_the_solvers(monkeypatch):
    assert json.loads(openings.EMPTY_BOARD.read_text("utf-8")) == openings.count_empty_board()
    counted = counting.count(RUSSIAN, known_cells.read(RUSSIAN, ["." * 10] * 10))
    monkeypatch.delattr(counting, "count")
    with without_compiling():
        shipped = openings.remembered.__wrapped__(RUSSIAN, "." * 100)
    np.testing.assert_equal(shipped, counted)


@pytest.mark.parametrize(
    ("sea", "fired"), [(WESTERN, 0), (WESTERN, 25), (WESTERN, 75), (CROWDED, 3), (CROWDED, 12)]
)
def test_the_same_random_numbers_give_the_same_estimate(sea, fired):
    target, effort = board(sea, fired), sampling.Effort(draws=100, countable=0, groups=1)
    fallback, compiled = both_ways(lambda: sampling.estimate(sea, target, Random(1), effort))
    np.testing.assert_allclose(fallback.chances, compiled.chances, atol=1e-12)
    assert fallback.worth == pytest.approx(compiled.worth)


@pytest.mark.parametrize(("sea", "fired"), [(WESTERN, 55), (WESTERN, 75), (CROWDED, 12)])
def test_listing_the_fleets_gives_up_at_the_same_step(sea, fired):
    placements = fitting_placements(sea, read_marks(board(sea, fired)))

    def count_all(steps):
        tally = np.zeros(len(placements.length))
        layouts = sampling_kernels.count_all(placements, steps, tally)
        return None if layouts == sampling_kernels.GAVE_UP else (layouts, tally.tolist())

    needed = bisect_left(range(100_000), True, key=lambda steps: count_all(steps) is not None)
    fallback, compiled = both_ways(lambda: [count_all(needed - 1), count_all(needed)])
    assert fallback == compiled
    assert [found is None for found in compiled] == [True, False]


@pytest.mark.parametrize("fired", [0, 8, 40, 80])
def test_the_western_expert_picks_from_the_same_cells(fired):
    target = board(WESTERN, fired)
    fallback, compiled = both_ways(lambda: sampling.best_shots(WESTERN, target, Random(fired)))
    assert fallback == compiled
