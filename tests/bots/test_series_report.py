"""The statistics of a match, against simulated players whose strength is known."""

from collections import Counter
from itertools import chain, combinations_with_replacement
from math import factorial, prod
from random import Random

import pytest

from facedown.bots.series_report import SeriesStats


def round_of(rng, chance):
    """Half of all rounds go to whichever seat has the luck, whoever sits in it."""
    if rng.random() < 0.5:
        return (1, 0)
    return tuple(float(rng.random() < 2 * chance - 0.5) for _ in range(2))


def stats_of(rng, chance, rounds, *, stop=False):
    stats = SeriesStats()
    for _ in range(rounds):
        for score in round_of(rng, chance):
            stats.add(score)
        if stop and stats.is_decided():
            break
    return stats


@pytest.mark.parametrize("chance", [0.5, 0.7])
def test_the_interval_holds_the_true_score_19_times_in_20(chance):
    rng = Random(1)
    intervals = [stats_of(rng, chance, 200).interval() for _ in range(300)]
    assert 0.93 <= sum(low <= chance <= high for low, high in intervals) / 300 <= 0.99


def test_a_clean_sweep_is_not_certainty():
    stats = SeriesStats()
    for _ in range(10):
        stats.add(1)
    assert stats.interval()[0] < 0.8


def test_looking_after_every_round_seldom_parts_equal_players():
    rng = Random(2)
    assert sum(stats_of(rng, 0.5, 150, stop=True).is_decided() for _ in range(100)) <= 5


def test_a_stronger_player_is_found_and_its_interval_survives_the_stop():
    rng = Random(3)
    for _ in range(10):
        stats = stats_of(rng, 0.65, 300, stop=True)
        low, high = stats.interval_at_any_time()
        assert stats.is_decided()
        assert 0.5 <= low <= 0.65 <= high


def test_a_very_long_sweep_still_has_an_interval():
    stats = SeriesStats()
    for _ in range(40_000):
        stats.add(1)
    assert stats.interval_at_any_time() == pytest.approx((0.999, 1))


@pytest.mark.parametrize("rounds", range(1, 8))
def test_a_short_match_seldom_parts_equal_players(rounds):
    """Over every way that it can go, where luck has no say and so the scores vary most."""
    parted = 0
    for halves in combinations_with_replacement([(0, 0), (0, 1), (1, 1)], rounds):
        stats = SeriesStats()
        for score in chain(*halves):
            stats.add(score)
        low, high = stats.interval()
        orders = factorial(rounds) / prod(map(factorial, Counter(halves).values()))
        parted += (not low < 0.5 < high) * orders * 2 ** halves.count((0, 1)) / 4**rounds
    assert parted <= 0.05
