"""One round of a ladder, between real programs."""

import sys

import pytest

from facedown import registry
from facedown.bots.limits import Limits
from facedown.bots.submissions import Bot, read_upload
from facedown.classroom.ladder.rounds import play_round
from facedown.tournaments.batches import Config
from tests.tournaments.classes import bot

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a sandbox")

PIGTAIL = Config.of(registry.open_game("pigtail", {"ranks": 3}), 0, Limits())
RANDOM = Bot("random", "random")


def program(source):
    return read_upload("bot", [("bot.py", source.encode())]).bot


def play(first, second, config=PIGTAIL, on_trial=(False, False), seed="seed"):
    return play_round([config, config], on_trial, seed, first, second)


def test_what_a_bot_wrote_is_kept_apart_from_the_record_in_its_authors_language():
    talker = program(bot('"my plan"', each='print("my notes", file=sys.stderr, flush=True)'))
    configs = [PIGTAIL, PIGTAIL._replace(language="ru")]
    played = play_round(configs, (True, True), "seed", RANDOM, talker)
    assert played.score == 1
    for seat, game in zip((1, 0), played.games, strict=True):
        own, others = game.outputs[seat], game.outputs[1 - seat]
        assert game.winner == 1 - seat
        assert "my plan" in own["cause"]
        assert "Бот" in own["cause"]
        assert (own["log"], others["log"], others["cause"]) == ("my notes", "", None)
        assert "my " not in game.record


def test_both_games_have_the_same_luck_and_no_process_sees_both():
    counter = program(bot(before="print('started', file=sys.stderr, flush=True)"))
    first, second = play(counter, counter).games
    assert first.record == second.record
    assert [x["log"] for x in (*first.outputs, *second.outputs)] == ["started"] * 4


def test_overrunning_the_short_clock_voids_the_round_and_the_long_one_forfeits():
    config, slow = PIGTAIL._replace(game_seconds=0.01), program(bot(each="time.sleep(0.02)"))
    void = play(RANDOM, slow, config, (True, True))
    assert (void.slow, void.games) == ((False, True), ())
    assert void.seconds[1] > void.seconds[0]
    assert play(RANDOM, slow, config).score == 1


def test_a_record_has_only_the_rows_of_a_secret_list_that_were_met():
    rows = [
        {"name": f"Beast{x}", "level": 1, "points": 5, "life": 4, "attack": 1, "defence": 1}
        for x in "abcdef"
    ]
    config = Config.of(registry.open_game("arena", {"fights": 1, "bestiary": rows}), 0, Limits())
    for game in play(RANDOM, RANDOM, config).games:
        assert sum(row["name"] in game.record for row in rows) == 1


def test_where_the_seat_decides_both_games_the_better_play_wins_the_round():
    config = Config.of(registry.open_game("hitblow", {}), 0, Limits())
    classic, beginner = Bot("classic", "classic"), Bot("beginner", "beginner")
    rounds = [play(classic, beginner, config, seed=str(seed)) for seed in range(8)]
    split = [x.score for x in rounds if x.games[0].winner == x.games[1].winner]
    assert sum(split) > len(split) / 2
