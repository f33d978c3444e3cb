import json
from collections import Counter

import facedown
from facedown.bots.limits import Limits
from facedown.bots.logs import Excerpt
from facedown.bots.submissions import Bot
from facedown.bots.submissions.archive import File
from facedown.tournaments.batches import Batch, Config, append_log, round_robin
from facedown.tournaments.sessions import play_session
from tests.tournaments.classes import bot

CONFIG = Config("pigtail", {"ranks": 3}, 1, Limits(), "en")


def program(name, source):
    return Bot(name, files=(File(("bot.py",), source.encode()),), start=("bot.py",))


def play_batch(config, batch, *bots):
    (result,) = play_session(config, (batch,), *bots)
    return result


def cards(game):
    return [json.loads(line).get("chance") for line in game.record.splitlines()]


def test_every_pair_plays_each_game_once_and_no_unit_has_both_halves_of_a_round():
    batches = round_robin(["a", "b", "c"], 45, seed=1)
    played = Counter((*sorted(batch.pair), number) for batch in batches for number in batch.numbers)
    assert played == Counter((*pair, n) for pair in ("ab", "ac", "bc") for n in range(45))
    assert all(len({number % 2 for number in batch.numbers}) == 1 for batch in batches)


def test_a_newcomer_changes_nobody_elses_units():
    assert set(round_robin(list("bcd"), 5, 1)) < set(round_robin(list("dcba"), 5, 1))


def test_the_alphabet_does_not_decide_who_starts_an_odd_game():
    batches = round_robin(list("abcdefghijklmnopqrst"), 1, seed=1)
    assert 70 < sum(batch.pair[0] < batch.pair[1] for batch in batches) < 120


def test_a_round_shares_its_cards_and_another_pair_has_others():
    def play(pair, number):
        players = (program(name, bot()) for name in pair)
        return play_batch(CONFIG, Batch(pair, range(number, number + 1)), *players).games[0]

    assert cards(play(("a", "b"), 0)) == cards(play(("a", "b"), 1)) != cards(play(("a", "c"), 0))


def test_one_process_serves_a_whole_unit():
    ada = program("ada", bot(before="print('hello', file=sys.stderr)"))
    done = play_batch(CONFIG, Batch(("ada", "x"), range(0, 8, 2)), ada, Bot("x", "random"))
    assert [game.forfeit for game in done.games] == [None] * 4
    assert done.logs["ada"] == b"hello\n"


def test_three_hangs_in_a_row_forfeit_the_rest_of_a_unit_unplayed():
    config = CONFIG._replace(limits=Limits(move_seconds=0.05, start_seconds=0))
    sleeper = program("ada", "import time; time.sleep(60)")
    done = play_batch(config, Batch(("ada", "x"), range(1, 12, 2)), sleeper, Bot("x", "random"))
    assert done.hangs == 3
    assert [game.winner for game in done.games] == [0] * 6
    assert ["Not played" in game.forfeit.cause for game in done.games] == [False] * 3 + [True] * 3


def test_a_bot_forfeits_a_game_whose_moves_take_too_long_in_sum():
    slow = program("ada", bot(each="time.sleep(0.02)"))
    config = CONFIG._replace(game_seconds=0.05)
    done = play_batch(config, Batch(("ada", "x"), range(1)), slow, Bot("x", "random"))
    assert (done.hangs, done.games[0].winner) == (1, 1)
    assert "more than 0.05 s for its moves" in done.games[0].forfeit.cause


def test_a_record_holds_only_the_adversaries_that_were_met(tmp_path):
    rows = "".join(f"Imp{number}x,1,20,6,2,2\n" for number in range(40))
    (sheet := tmp_path / "imps.csv").write_text(f"name,level,points,life,attack,defence\n{rows}")
    options = facedown.Match("arena", {"bestiary": sheet}).options
    config = CONFIG._replace(game="arena", options=options)
    done = play_batch(config, Batch(("a", "b"), range(1)), Bot("a", "random"), Bot("b", "random"))
    (game,) = done.games
    assert 1 <= sum(f"Imp{number}x" in game.record for number in range(40)) <= 10
    (record := tmp_path / "game.jsonl").write_text(game.record, "utf-8")
    assert facedown.Match.load(record).result["winner"] == game.winner


def test_a_long_log_keeps_its_start_and_its_end():
    excerpt = Excerpt(4096)
    for chunk in (b"first", *[b"." * 999] * 999, b"last"):
        excerpt.add(chunk)
    kept = bytes(excerpt)
    assert (kept[:5], kept[-4:], len(kept) < 9000) == (b"first", b"last", True)


def test_a_log_is_bounded_and_keeps_room_for_forfeits(tmp_path):
    log = tmp_path / "ada.txt"
    for forfeited, output in ((False, b"chat" * 2000), (True, b"oops" * 2000)):
        for _batch in range(100):
            append_log(log, "heading", output, forfeited=forfeited)
    assert b"oops" in log.read_bytes()
    assert log.stat().st_size < 530_000
