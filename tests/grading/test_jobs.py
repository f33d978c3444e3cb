"""The games that grade one bot."""

import json
from pathlib import Path

import pytest

from facedown import registry
from facedown.bots.limits import Limits
from facedown.bots.submissions import Bot, read_upload
from facedown.grading.anchors import measure_anchors
from facedown.grading.grades import grade
from facedown.grading.jobs import default_games, level_batches, play_level, play_levels, review_bot
from facedown.grading.scores import forfeits, level_scores
from facedown.tournaments import batches
from facedown.tournaments.batches import Config
from tests.tournaments.classes import bot

EXAMPLES = Path(__file__).parents[2] / "examples" / "games"
LEVELS = ("random", "classic")


def config_for(name, seed=1, **options):
    return Config.of(registry.open_game(name, options), seed, Limits())


def program(source, name="ada"):
    return read_upload(name, [("bot.py", source.encode())]).bot


@pytest.fixture
def deals(monkeypatch):
    """The cards of each game that is played, in the order in which they were drawn."""
    found, play = [], batches.series.play

    def noting(*arguments):
        played = play(*arguments)
        found.append(tuple(x.chance for x in played.match.record.entries if hasattr(x, "chance")))
        return played

    monkeypatch.setattr(batches.series, "play", noting)
    return found


@pytest.fixture
def example():
    before = registry.names()
    yield lambda name: registry.load(EXAMPLES / f"{name}.py")
    for name in set(registry.names()) - set(before):
        registry.forget(name)


def test_the_batches_hold_each_game_once_and_one_seat_each():
    found = level_batches("pigtail", 450)
    games = sorted((batch.level, number) for batch in found for number in batch.numbers)
    assert games == sorted((x, n) for x in registry.AGENTS for n in range(450))
    assert all(len({number % 2 for number in batch.numbers}) == 1 for batch in found)


def test_the_luck_depends_on_the_seed_and_the_level_and_not_on_the_bot(deals):
    def dealt(name, source, seed):
        deals.clear()
        batches = level_batches("pigtail", 4, LEVELS)[::2]
        play_levels(config_for("pigtail", seed, ranks=3), batches, program(source, name))
        return list(deals)

    ada = dealt("ada", bot(), 1)
    assert len(set(ada)) == 4
    assert dealt("classic", bot('turn["legal"][-1]'), 1) == ada
    assert set(dealt("ada", bot(), 2)).isdisjoint(ada)


def test_feedback_is_from_other_deals_and_shows_a_rare_fault(deals):
    config = config_for("pigtail", ranks=7)
    tired = bot(before="games = 0", each="games += view['deck'] > 26; assert games != 4, 'tired'")
    ada = program(tired)
    results = [play_level(config, x, ada) for x in level_batches("pigtail", 8, ["classic"])]
    assert len(forfeits(results)) == 2
    graded = {deal[:6] for deal in deals if len(deal) > 6}
    deals.clear()

    feedback = review_bot(config, results, ada)
    assert len(set(deals)) == len(deals) == 4
    assert graded.isdisjoint(deal[:6] for deal in deals)
    assert "tired" in feedback["causes"][0]["log"]
    assert "ada" not in json.dumps(feedback)


def test_a_job_that_is_out_of_time_returns_the_games_so_far():
    config, agent = config_for("pigtail", ranks=3), Bot("x", "classic")
    even, odd = level_batches("pigtail", 6, ["random"])
    first = play_level(config._replace(job_seconds=0), even, agent)
    assert len(first["games"]) == 1
    rest = [play_level(config, x, agent) for x in (odd, even._replace(numbers=even.numbers[1:]))]
    whole = [play_level(config, x, agent) for x in (even, odd)]
    assert level_scores([*rest, first]) == level_scores(whole)


def test_a_short_game_is_played_more_often(example):
    games = [registry.open_game(x) for x in ("pigtail", "hitblow", example("kuhn_poker"))]
    assert list(map(default_games, games)) == [20, 280, 400]


@pytest.mark.parametrize(
    ("name", "options", "games", "order"),
    [
        ("pigtail", {}, 4, ("random", "beginner", "veteran")),
        ("seabattle", {}, 4, ("random", "beginner", "veteran")),
        ("hitblow", {}, 40, ("random", "beginner", "veteran")),
        ("hitblow", {"mode": "race"}, 20, ("random", "beginner", "veteran")),
        ("kuhn_poker", {}, 400, ("random", "expert")),
    ],
)
def test_stronger_bots_get_higher_grades_in_every_kind_of_game(
    example, name, options, games, order
):
    config = config_for(name if name in registry.GAMES else example(name), **options)
    anchors = measure_anchors(config, games, order)
    grades = []
    for agent in order:
        results = play_levels(config, level_batches(name, games, order), Bot(agent, agent))
        grades.append(grade(level_scores(json.loads(json.dumps(results))), anchors))
    assert grades == sorted(set(grades))
    assert grades[-1] == 100


def test_in_arena_points_tell_bots_apart_and_no_level_earns_full_marks():
    config, levels = config_for("arena"), ("random", "classic")
    anchors, batches = measure_anchors(config, 40, levels), level_batches("arena", 40, levels)
    weak, strong = (
        grade(level_scores(play_levels(config, batches, Bot(x, x))), anchors)
        for x in ("random", "veteran")
    )
    assert weak + 15 < strong < 85


def test_no_anchor_is_set_by_luck_where_all_levels_are_equal(example):
    config = config_for(example("which_hand"))
    assert measure_anchors(config, 100, ("random", "expert")).low is None
    assert measure_anchors(config_for("hitblow"), 20, LEVELS).low == 25
