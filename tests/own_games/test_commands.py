"""A game's file or package on the command line."""

import json
import sys
from contextlib import closing

import pytest

from facedown import Match
from facedown.bots.sandbox import support
from facedown.cli.coach import progress
from facedown.errors import BadInput
from tests.hosting.processes import Process
from tests.own_games.coin import CHANGED, COIN, write
from tests.tournaments.classes import bot, finish, hand_in, standings

NOISY = COIN.replace("return ()", "sys.stdout.write('noise')\n        return ()")
NOISY = f"import sys\nprint('noise')\n{NOISY}"


def test_a_noisy_game_is_played_replayed_and_answered_for(facedown, tmp_path):
    write(tmp_path, NOISY)
    facedown("play", "coin.py", "--vs", "cautious", "--record", "game.jsonl", typed="left\n")
    done = facedown("replay", "game.jsonl", "--game", "none.py", "--game", "coin.py", "--json")
    assert json.loads(done.stdout)["result"]["winner"] == 0
    assert "none.py cannot be loaded" in done.stderr
    turn = json.dumps({"game": "coin", "seat": 0, "view": {}})
    assert facedown("bot", "cautious", "--game", "coin.py", typed=turn).stdout == "left\n"


def test_a_crash_in_play_names_the_authors_line(facedown, tmp_path):
    write(tmp_path, COIN.replace("data[1]", "data[2]"))
    done = facedown("match", "coin.py", "random", "cautious")
    assert done.returncode == 2
    assert "coin.py, line 30: IndexError" in done.stderr


def test_a_file_named_without_its_suffix_is_suggested(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path).parent)
    with pytest.raises(BadInput, match=r'Did you mean "coin\.py"'):
        finish(["play", "coin"])


def test_progress_says_which_games_it_leaves_out(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FACEDOWN_HOME", str(tmp_path))
    line = json.dumps({"when": 1, "seat": 0, "record": Match(write(tmp_path)).record()})
    write(tmp_path / "progress", f"{line}\n{line}", "coin.jsonl")
    write(tmp_path / "progress", '{"when": 1, "loss": 0}', "coin-losses.jsonl")
    write(tmp_path / "progress", line, "penny.jsonl")
    progress(game_files=[str(write(tmp_path, CHANGED))])
    out, err = capsys.readouterr()
    changed, not_loaded = err.splitlines()
    assert (out, changed[-9:]) == ("", "since: 2.")
    assert "games of penny" in not_loaded


def test_a_package_registers_by_entry_point(facedown, tmp_path, monkeypatch):
    packages = tmp_path / "packages"
    write(packages, COIN, "coin_game.py")
    write(packages, "1 / 0", "broken_game.py")
    write(packages / "games-1.dist-info", "Name: games\nVersion: 1\n", "METADATA")
    entries = "[facedown.games]\ncoin = coin_game:GAME\nbroken = broken_game:GAME\n"
    write(packages / "games-1.dist-info", entries, "entry_points.txt")
    monkeypatch.setenv("PYTHONPATH", str(packages))
    done = facedown("play", "coin", "--vs", "cautious", "--record", "game.jsonl", typed="left\n")
    assert done.returncode == 0
    assert "broken_game.py, line 1: ZeroDivisionError" in done.stderr
    write(packages, CHANGED + "\n", "coin_game.py")
    assert "coin has changed" in facedown("replay", "game.jsonl").stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a sandbox")
def test_a_tournament_hides_the_game_and_goes_on_only_under_its_rules(tmp_path, monkeypatch):
    if not support().is_sandbox:
        pytest.skip("needs a sandbox")
    # Bots may read installed packages, so only the hiding keeps a file there from them.
    packages = tmp_path / "packages"
    write(packages / "other-1.dist-info", "Name: other\nVersion: 1\n", "METADATA")
    monkeypatch.syspath_prepend(packages)
    path, plain = write(packages), write(packages, "left", "plain.txt")
    peek = f"try: seen = open({str(path)!r}).read()\nexcept OSError: seen = ''"
    folder = hand_in(
        tmp_path / "class", ada=bot(f"seen or open({str(plain)!r}).read()", before=peek)
    )
    words = ["tournament", path, folder, "--out", tmp_path / "out", "--with", "cautious"]
    words += ["--games", 2, "--workers", 1]
    finish(words)
    assert [standings(tmp_path / "out")["ada"][x] for x in ("wins", "forfeits")] == ["1", "0"]
    write(packages, CHANGED)
    with pytest.raises(BadInput, match="coin has changed"):
        finish(words)
    write(packages)
    assert "2 games are finished already" in finish(words)


def test_a_game_among_the_bots_is_not_entered(tmp_path):
    folder = hand_in(tmp_path / "class", ada=bot())
    with pytest.raises(BadInput, match="needs two bots"):
        finish(["tournament", write(folder), folder, "--dry-run"])


def test_a_server_serves_the_games_that_load_and_a_bot_joins_with_the_same_file(facedown, tmp_path):
    good, bad = write(tmp_path), write(tmp_path, "1 / 0", "bad.py")
    flags = ("--game", bad, "--game", good)
    starting = Process(f"sqlite:///{tmp_path / 'games.db'}", tmp_path / "log", *flags)
    with closing(starting) as server:
        server.ready()
        assert "bad.py, line 1: ZeroDivisionError" in (tmp_path / "log").read_text()
        join = ("join", server.url, "cautious", "--vs", "cautious", "--json", "--game", good)
        assert json.loads(facedown(*join).stdout)["result"]["winner"] == 0
        write(tmp_path, CHANGED)
        assert "coin has changed" in facedown(*join).stderr
