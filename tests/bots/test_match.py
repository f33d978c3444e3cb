"""What `facedown match` reports beyond its counts."""

import json
from random import Random

import pytest

from facedown import catalog
from facedown.bots.player import Computer
from facedown.bots.scrutiny import Sample
from facedown.bots.series import series
from facedown.coach.review import review
from facedown.core.record import Luck


def computer(name):
    return Computer(name, catalog.agent("pigtail", name))


@pytest.mark.parametrize("seed", [1, None])
def test_both_games_of_a_round_have_the_same_cards_and_the_seats_change(seed):
    game = catalog.open_game("pigtail")
    played = series(game, computer("classic"), computer("random"), 4, seed)
    records = [each.match.record for each in played]
    cards = [[x for x in record.entries if isinstance(x, Luck)][:20] for record in records]
    assert cards[0] == cards[1] != cards[2] == cards[3]
    assert [record.players[0] for record in records] == ["classic", "random"] * 2


def test_a_sample_of_every_move_has_the_reviews_mean_loss():
    game = catalog.open_game("pigtail")
    (played,) = series(game, computer("beginner"), computer("classic"), 1, 1)
    sample = Sample(1000, Random(0))
    sample.add(played.match.record, 0)
    found, reviewed = sample.judge(lambda done, total: None), review(played.match.record)["seats"]
    assert found.moves == reviewed[0]["judged"]
    assert found.mean == pytest.approx(reviewed[0]["mean_loss"])


def test_a_match_stops_once_it_is_decided_and_ranks_by_loss(facedown):
    command = ("match", "pigtail", "random", "expert", "--seed", 1, "--judge", 150)
    report = json.loads(facedown(*command, "--games", 500, "--until-decided", "--json").stdout)
    assert report["games"] == report["wins"] + report["ties"] + report["losses"] < 30
    assert report["stronger"] == "b"
    assert report["interval"][0] <= report["score"] <= report["interval"][1] <= 0.5
    weak, strong = report["loss"]
    assert weak["mean"] - weak["margin"] > strong["mean"] + strong["margin"]


def test_one_game_proves_nothing(facedown):
    said = facedown("match", "pigtail", "classic", "random", "--games", 1, "--judge", 0).stdout
    assert "do not show which is stronger" in said
    assert "a move" not in said
