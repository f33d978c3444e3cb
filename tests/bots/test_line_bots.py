"""`facedown bot` and `facedown match`, and outside programs as agents."""

import json
import shlex
import subprocess
import sys
from random import Random

import pytest

from facedown import jsonl, registry
from facedown.bots.turn_lines import write_turn
from facedown.engine.agent import Turn
from facedown.engine.match import Match
from facedown.engine.record import entry_to_json

TURN = {"game": "hitblow", "options": {}, "seat": 0, "view": {"phase": "guess", "guesses": []}}
PYTHON = shlex.quote(sys.executable)


@pytest.mark.parametrize("game", registry.GAMES)
def test_turn_lines_and_records_are_spaced_as_the_standard_library_would(game):
    match, rng = Match(registry.open_game(game), luck=Random(1)), Random(1)
    match.run()
    while match.to_move and len(match.record.entries) < 40:
        turn = match.turn_for(match.to_move[0], rng)
        assert write_turn(turn) == jsonl.dump(turn.to_json())
        match.play(turn.seat, registry.agent(game, "random")(turn))
    lines = [jsonl.dump(entry_to_json(entry)) for entry in match.record.entries]
    assert match.record.text().split("\n")[1:] == [*lines, ""]


def test_text_in_a_view_keeps_its_commas_and_line_breaks():
    view = {
        "hand": [],
        "said": ['a,\nb", "\\\n', "猪\x00"],
        "odd": [{}, [[]], 0.5, None, {1: True}],
    }
    turn = Turn(registry.open_game("pigtail"), 0, view, Random(1))
    assert write_turn(turn) == jsonl.dump(turn.to_json())


def test_a_bot_answers_each_line_before_it_reads_the_next():
    command = [sys.executable, "-m", "facedown", "bot", "classic"]
    draw = {
        "game": "pigtail",
        "seat": 1,
        "view": {"hand": [], "other": [], "pile": ["S1"], "deck": 51},
    }
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:
        print(json.dumps(TURN), file=bot.stdin, flush=True)
        assert len(set(bot.stdout.readline().strip())) == 4
        print(json.dumps(draw), file=bot.stdin, flush=True)
        assert bot.stdout.readline() == "draw\n"
    assert bot.returncode == 0


@pytest.mark.parametrize(
    "line",
    [
        "nonsense",
        json.dumps(TURN | {"game": ["hitblow"]}),
        json.dumps(TURN | {"seat": 2}),
        json.dumps(TURN | {"view": None}),
        json.dumps(TURN | {"view": {"phase": "over", "guesses": []}}),
        json.dumps(TURN | {"view": {"phase": "guess", "guesses": [7]}}),
    ],
)
def test_a_bad_turn_line_is_named(facedown, line):
    done = facedown("bot", "random", typed=f"\ufeff{json.dumps(TURN)}\r\n\n{line}\n")
    assert (done.returncode, len(done.stdout.splitlines())) == (2, 1)
    assert "line 3" in done.stderr


def test_a_seeded_match_repeats_and_classic_beats_random(facedown):
    command = (
        "match",
        "pigtail",
        "classic",
        "random",
        "--games=40",
        "--seed=1",
        "--judge=0",
        "--json",
    )
    tally = json.loads(facedown(*command).stdout)
    assert tally == json.loads(facedown(*command).stdout)
    assert tally["wins"] + tally["ties"] + tally["losses"] == 40
    assert tally["wins"] > 30


@pytest.mark.parametrize("game", ["seabattle", "hitblow", "pigtail", "arena"])
def test_an_outside_program_plays_whole_games_from_both_seats(facedown, game):
    bot = f"cmd:{PYTHON} -m facedown bot classic"
    done = facedown("match", game, bot, "random", "--games", 2, "--judge=0", "--json")
    assert (json.loads(done.stdout)["forfeits"], done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("raise SystemExit", "ended without giving a move"),
        ("import time; time.sleep(99)", "no move in 1 s"),
        ("while input(): print('fold', flush=True)", 'answered "fold"'),
        ("while True: print(end='x' * 9999)", "too long"),
    ],
)
def test_a_failing_program_forfeits_each_game_with_the_cause(facedown, tmp_path, source, cause):
    (tmp_path / "my bot.py").write_text(source)
    bot = f"cmd:{PYTHON} 'my bot.py'"
    seconds = 1 if "sleep" in source else 60
    done = facedown(
        "match",
        "pigtail",
        bot,
        "random",
        "--games=2",
        "--judge=0",
        "--move-time",
        seconds,
        "--json",
    )
    tally = json.loads(done.stdout)
    assert (tally["losses"], tally["forfeits"]) == (2, 2)
    assert done.stderr.count(cause) == 2
