"""What `facedown match` reports beyond its counts."""

import json
import shlex
import sys
from random import Random

import pytest

from facedown import registry
from facedown.bots import player
from facedown.bots.player import ComputerPlayer
from facedown.bots.series import series
from facedown.bots.series_report import Sample
from facedown.coach.review import review
from facedown.engine.record import ChanceOutcome
from facedown.errors import BadInput
from tests.tournaments.classes import bot

QUICK = ("--judge", 0, "--games")


def computer(name):
    return ComputerPlayer(name, registry.agent("pigtail", name))


@pytest.mark.parametrize("seed", [1, None])
def test_both_games_of_a_round_have_the_same_cards_and_the_seats_change(seed):
    game = registry.open_game("pigtail")
    played = series(game, computer("classic"), computer("random"), 4, seed)
    records = [each.match.record for each in played]
    cards = [[x for x in record.entries if isinstance(x, ChanceOutcome)][:20] for record in records]
    assert cards[0] == cards[1] != cards[2] == cards[3]
    assert [record.players[0] for record in records] == ["classic", "random"] * 2


def test_a_sample_of_every_move_has_the_reviews_mean_loss():
    game = registry.open_game("pigtail")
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


def test_no_process_plays_both_games_of_a_round(facedown, tmp_path):
    each = "print(name, turn['seat'], file=sys.stderr)"
    (tmp_path / "p.py").write_text(bot(before="name = random.random()", each=each))
    program = f"cmd:{shlex.quote(sys.executable)} p.py"
    done = facedown("match", "pigtail", program, "classic", "-o", "ranks=3", *QUICK, 22)
    runs = [line.split() for line in set(done.stderr.splitlines())]
    assert sorted(seat for _name, seat in runs) == ["0", "0", "1", "1"]
    assert len({name for name, _seat in runs}) == 4


def test_a_file_is_run_without_cmd(facedown, tmp_path):
    (tmp_path / "-my bot.py").write_text(bot())
    done = facedown("match", "pigtail", *QUICK, 2, "--json", "--", "-my bot.py", "classic")
    report = json.loads(done.stdout)
    assert (report["games"], report["forfeits"]) == (2, 0)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.py", '"gone.py" cannot be started'),
        ("notes.txt", "is not a program"),
        ("clasic", "The agents are: random"),
    ],
)
def test_what_is_neither_an_agent_nor_a_program_is_refused(tmp_path, monkeypatch, name, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("draw")
    with pytest.raises(BadInput, match=cause), player.computer("pigtail", name):
        pass


def test_ten_losses_in_ten_games_show_which_is_stronger(facedown):
    said = facedown("match", "hitblow", "random", "classic", "--seed", 1, *QUICK, 10).stdout
    assert "lost 10" in said
    assert "The stronger is Classic." in said
