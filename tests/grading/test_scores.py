"""From games to scores, and from scores to a grade."""

from random import Random

import pytest

from facedown.errors import BadInput
from facedown.feedback.schemas import Score
from facedown.grading.grades import (
    Anchors,
    Threshold,
    check_thresholds,
    explanation,
    grade,
    read_threshold,
)
from facedown.grading.scores import forfeits, level_scores

ANCHORS = Anchors("random", 10.0, "expert", 90.0)
FORFEIT = {"score": 0, "stake": None, "lead": None, "forfeit": "It crashed."}


def game(score, stake=1, lead=None):
    return {"score": score, "stake": stake, "lead": lead, "forfeit": None}


def results(*rounds, moved=True):
    seats = enumerate(zip(*rounds, strict=True))
    return [{"level": "classic", "start": n, "games": x, "moved": moved} for n, x in seats]


def score(*rounds, moved=True):
    return level_scores(results(*rounds, moved=moved))[0].score


def scores(**shares):
    return [Score(level, share, 0, 1, 20) for level, share in shares.items()]


def test_a_score_is_the_share_of_the_points():
    assert score((game(1), game(0.5)), (game(0), FORFEIT)) == 0.375
    assert forfeits(results((game(1), FORFEIT))) == ["It crashed."]


def test_a_game_counts_by_its_stake_and_a_forfeit_by_the_highest():
    assert score((game(1, stake=1), game(0, stake=3))) == 0.25
    assert score((game(1, stake=1), FORFEIT), (game(1, stake=4), game(1, stake=1))) == 0.6


@pytest.mark.parametrize(
    ("second", "expected"),
    [(game(0, lead=6), 1), (game(0, lead=5), 0.5), (game(0, lead=4), 0), (FORFEIT, 0)],
)
def test_a_round_that_one_seat_wins_twice_goes_to_whoever_did_better_in_it(second, expected):
    assert score((game(1, lead=-5), second)) == expected


def test_a_bot_that_never_moved_scores_nothing_even_in_games_that_it_won():
    assert score((game(1), FORFEIT)) == 0.5
    assert score((game(1), FORFEIT), moved=False) == 0


@pytest.mark.parametrize("strength", [0.05, 0.5, 0.8])
def test_the_interval_holds_the_true_score_about_19_times_in_20(strength):
    rng, held = Random(1), 0
    for _bot in range(300):
        rounds = [[game(rng.random() < strength) for _seat in "ab"] for _round in range(10)]
        [found] = level_scores(results(*rounds))
        assert 0 <= found.low <= found.score <= found.high <= 1
        held += found.low <= strength <= found.high
    assert held >= 0.92 * 300


@pytest.mark.parametrize(
    ("mean", "expected"), [(0, 0), (0.05, 10), (0.1, 20), (0.5, 60), (0.9, 100), (1, 100)]
)
def test_the_default_grade_runs_through_the_two_anchors(mean, expected):
    assert grade(scores(random=mean, expert=mean), ANCHORS) == expected
    assert "Random (10.0%)" in explanation(ANCHORS)


def test_levels_that_are_alike_give_a_grade_in_proportion():
    anchors = Anchors("random", None, "expert", 50.0)
    assert [grade(scores(random=x), anchors) for x in (0, 0.2, 0.5, 0.6)] == [0, 40, 100, 100]
    assert "in proportion" in explanation(anchors)


def test_the_highest_threshold_that_is_reached_counts():
    rule = [read_threshold(text) for text in ("random=40", "classic:33,3=70", "classic=95")]
    grades = [grade(scores(random=x, classic=y), rule) for x, y in ((0.4, 0), (0.5, 0), (0, 1 / 3))]
    assert grades == [0, 40, 70]
    assert "95 for 50% against Classic, 70 for 33.3% against Classic, 40 for" in explanation(rule)


def test_a_threshold_may_be_typed_with_any_keyboard():
    assert read_threshold(" Classic ：４０％ ＝ 7.5") == Threshold("classic", 40, 7.5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("classic", "is written as"),
        ("classic=nan", "is written as"),
        ("master=80", "no agent"),
        ("classic=101", "from 0 to 100"),
        ("classic:0=50", "above 0"),
    ],
)
def test_a_bad_threshold_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        check_thresholds("pigtail", [read_threshold(text)])
