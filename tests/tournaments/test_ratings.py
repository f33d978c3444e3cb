"""Ratings, from simulated tournaments between bots whose strengths are known."""

from itertools import combinations
from math import isfinite
from random import Random

import pytest

from facedown.ratings.round_robin import rate
from facedown.tournaments.results import Outcome


def spread(bots, apart):
    return {f"bot {n}": 1500 + apart * (n - (bots - 1) / 2) for n in range(bots)}


def simulated(strengths, games, rng):
    for pair in combinations(strengths, 2):
        for number in range(games):
            first, second = pair[::-1] if number % 2 else pair
            chance = 1 / (1 + 10 ** ((strengths[second] - strengths[first]) / 400))
            yield Outcome((first, second), number, int(rng.random() > chance), None, "")


def test_ratings_recover_known_strengths():
    strengths = spread(8, 80)
    ratings = rate(list(strengths), simulated(strengths, 600, Random(1)))
    assert {name: x.value for name, x in ratings.items()} == pytest.approx(strengths, abs=15)


@pytest.mark.parametrize(("bots", "games", "tournaments"), [(40, 20, 6), (30, 2, 6)])
def test_intervals_hold_the_true_strength_about_19_times_in_20(bots, games, tournaments):
    strengths, rng, held = spread(bots, 500 / bots), Random(2), []
    for _ in range(tournaments):
        ratings = rate(list(strengths), simulated(strengths, games, rng))
        held += [
            ratings[name].low <= true <= ratings[name].high for name, true in strengths.items()
        ]
    assert 0.92 <= sum(held) / len(held) <= 0.98


@pytest.mark.parametrize("games", [1, 2, 20])
def test_an_unbeaten_bot_has_a_finite_rating_that_is_not_certain(games):
    outcomes = [Outcome(("ada", "bo"), number, 0, None, "") for number in range(games)]
    ada, bo = rate(["ada", "bo"], outcomes).values()
    assert all(map(isfinite, (*ada, *bo)))
    assert ada.low < ada.value < ada.high
    assert bo.value < 1500 < ada.value


def test_the_order_of_games_does_not_matter():
    strengths = spread(4, 100)
    games = list(simulated(strengths, 6, Random(3)))
    assert rate(list(strengths), games) == rate(list(strengths), reversed(games))


def test_a_tie_is_half_a_win():
    ties = [Outcome(("ada", "bo"), number, None, None, "") for number in range(4)]
    assert [x.value for x in rate(["ada", "bo"], ties).values()] == pytest.approx([1500, 1500])
