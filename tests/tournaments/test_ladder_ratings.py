"""The ladder's ratings and pairing, in simulated classes whose strengths are known."""

from itertools import combinations
from math import inf, isfinite

import numpy as np
import pytest

from facedown.ratings import ELO, ladder


def play(evidence, strengths, pairs, rng, games=2):
    """A round for each pair. With one game, it has a single winner."""
    first, second = np.array(pairs).T
    chances = 1 / (1 + np.exp((strengths[second] - strengths[first]) / ELO))
    scores = rng.binomial(games, chances) / games
    evidence.add(first, second, 1, scores, scores @ (1 - scores))


def next_pairs(evidence, rounds, seconds=None, count=4):
    seconds = np.ones(len(rounds)) if seconds is None else np.array(seconds, float)
    everybody = np.ones(len(rounds), bool)
    return ladder.choose(ladder.fit(evidence), np.array(rounds), seconds, everybody, count)


def among(strengths, rounds, anchor=0):
    """Evidence in which every pair has played so many rounds, and scored what it should."""
    evidence = ladder.Evidence(len(strengths), anchor)
    for a, b in combinations(range(len(strengths)), 2):
        evidence.add(a, b, rounds, rounds / (1 + 10 ** ((strengths[b] - strengths[a]) / 400)))
    return evidence


def test_ratings_recover_known_strengths_around_the_anchor():
    strengths = [1200, 1400, 1500, 1550, 1900]
    ratings = ladder.fit(among(strengths, 1000, anchor=2)).ratings()
    assert [x.value for x in ratings] == pytest.approx(strengths, abs=5)
    assert ratings[2] == (1500, 1500, 1500)


@pytest.mark.parametrize("games", [1, 2])
def test_intervals_hold_the_true_rating_whether_or_not_a_round_can_be_shared(games):
    rng, held = np.random.default_rng(1), []
    for _ in range(40):
        strengths, evidence = np.append(1500, rng.normal(1500, 200, 19)), ladder.Evidence(20, 0)
        play(evidence, strengths, list(combinations(range(20), 2)) * 2, rng, games)
        _values, low, high = np.array(ladder.fit(evidence).ratings())[1:].T
        held += list((low <= strengths[1:]) & (strengths[1:] <= high))
    assert 0.925 <= np.mean(held) <= 0.98


@pytest.mark.parametrize("rounds", [1, 200, 5000])
def test_an_unbeaten_bot_has_a_finite_rating_that_is_not_certain(rounds):
    evidence = ladder.Evidence(2, 1)
    evidence.add(0, 1, rounds, rounds, 0)
    ada = ladder.fit(evidence).ratings()[0]
    assert all(map(isfinite, ada))
    assert ada.value > max(1500, ada.low + 300)


def test_a_new_version_starts_at_its_predecessors_rating_however_weak_the_class_is():
    evidence = ladder.Evidence(5, 0)
    evidence.points[:4, :4] = among([1500, 700, 600, 500], 100).points
    evidence.previous[4] = 1650
    assert ladder.fit(evidence).ratings()[4] == pytest.approx((1650, 1062, 2238), abs=1)


def test_rounds_go_where_the_order_is_in_doubt_and_stop_when_it_is_not():
    assert next_pairs(among([0, 600, 610, 1200], 20), [60] * 4, count=1)[0] in [(1, 2), (2, 1)]
    assert next_pairs(among([0, 400, 800, 1200], 40), [120] * 4) == []
    assert next_pairs(among([0, 0, 0], 100), [ladder.MOST_ROUNDS] * 3) == []


def test_a_bot_that_has_not_played_goes_first_even_if_its_place_is_clear():
    assert next_pairs(among([0, 0, 0, 900], 20), [40, 40, 40, 0])[0][0] == 3


def test_a_costly_bot_waits_and_one_that_cannot_play_is_never_paired():
    pairs = next_pairs(among([0, 0, 0, 0], 5), [15] * 4, [50, 1, 1, inf], count=6)
    assert list(map(set, pairs[:1])) == [{1, 2}]
    assert sorted(map(sorted, pairs)) == [[0, 1], [0, 2], [1, 2]]


def test_chosen_rounds_order_a_class_better_than_as_many_of_a_round_robin():
    rng, strengths, errors = np.random.default_rng(2), np.linspace(0, 1500, 24), np.zeros(2)
    for _ in range(8):
        chosen, blind = ladder.Evidence(24, 0), ladder.Evidence(24, 0)
        truth, rounds = rng.permutation(strengths), np.zeros(24)
        while rounds.sum() < 2 * 160:
            play(chosen, truth, pairs := next_pairs(chosen, rounds), rng)
            np.add.at(rounds, np.ravel(pairs), 1)
        play(blind, truth, rng.permutation(list(combinations(range(24), 2)))[:160], rng)
        for which, evidence in enumerate((chosen, blind)):
            places = ladder.fit(evidence).mean.argsort().argsort()
            errors[which] += ((places - truth.argsort().argsort()) ** 2).sum()
    assert errors[0] < 0.7 * errors[1]
