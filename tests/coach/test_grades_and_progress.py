import pytest

from facedown import registry
from facedown.coach.grades import amount, grade
from facedown.coach.progress import GameSummary, next_level, summarise
from facedown.engine.coach import Scale, conflict_among
from facedown.engine.turn import Result

CHANCES = Scale("", "", True, True, (0.05, 0.1, 0.3), "", True)
WINNERS = {"w": 0, "t": None, "l": 1}


def game_summaries(results, opponent="classic", guesses=5, options=None, cut_short=False):
    game = registry.open_game("hitblow", options)
    return [
        GameSummary(game, 0, Result(WINNERS[x], (guesses, 0)), 0.0, opponent, cut_short)
        for x in results
    ]


@pytest.mark.parametrize(
    ("loss", "name"),
    [(0, "best"), (0.049, "good"), (0.05, "inaccuracy"), (0.1, "mistake"), (0.9, "blunder")],
)
def test_a_grade_begins_at_its_limit(loss, name):
    assert grade(loss, CHANCES) == name


def test_an_amount_is_marked_when_it_is_an_estimate():
    assert amount(0.125, CHANCES) == "12.5%"
    assert amount(0.0004, CHANCES) == "0.04%"
    assert amount(-1e-9, CHANCES, signed=True) == "0%"
    assert amount(0.25, CHANCES._replace(percent=False), exact=False, signed=True) == "about +0.25"


def test_a_conflict_has_no_clue_to_spare():
    def fit(clues):
        return not any(-clue in clues for clue in clues)

    assert conflict_among([1, 2, 3, -2, 4], fit) == (1, 3)


@pytest.mark.parametrize(
    ("results", "opponent", "suggested"),
    [
        ("www", "classic", "veteran"),
        ("wlwtw", "random", "beginner"),
        ("ww", "classic", None),
        ("wwwl", "classic", None),
        ("wwlllw", "classic", None),
        ("www", "expert", None),
        ("www", None, None),
    ],
)
def test_three_wins_in_five_at_one_level_suggest_the_next(results, opponent, suggested):
    assert next_level(game_summaries(results, opponent)) == suggested


def test_wins_at_another_level_do_not_count():
    assert next_level(game_summaries("ww", "random") + game_summaries("w", "classic")) is None


def test_a_best_score_is_kept_for_each_set_of_rules_and_needs_a_whole_game():
    summary = summarise(
        game_summaries("w", guesses=6)
        + game_summaries("w", guesses=4)
        + game_summaries("w", guesses=1, cut_short=True)
        + game_summaries("lw", "expert", guesses=3, options={"length": 3})
    )
    assert [(x["rules"], x["score"]) for x in summary["best"]] == [
        ("Hit & Blow", 4),
        ("Length of a code: 3", 3),
    ]
    assert summary["levels"] == [
        {"agent": "classic", "won": 3, "tied": 0, "lost": 0},
        {"agent": "expert", "won": 1, "tied": 0, "lost": 1},
    ]
