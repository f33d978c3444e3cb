"""The real command, with real bots."""

import json
import os
import re
import shutil
import signal
import sqlite3
from contextlib import closing
from unittest.mock import ANY

import psutil
import pytest

from facedown import Match
from facedown.bots.sandbox import support
from facedown.errors import BadInput
from tests.tournaments.classes import (
    Running,
    bot,
    command,
    fickle,
    finish,
    hand_in,
    records,
    stamps,
    standings,
    until,
)

FLAGS = ("--games", 4, "--seed", 7)
SAFE = '[f"play {x}" for x in view["hand"] if view["pile"] and x[0] != view["pile"][-1][0]]'
UNSAFE = SAFE.replace("!=", "==")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = tmp_path_factory.mktemp("original")
    slow = "time.sleep(0.005)"  # So that a test can step in before the end.
    hand_in(home / "class", **{"ada": fickle(1, slow), "bob": fickle(2), "李 明": fickle(3)})
    finish(command(home / "class", home / "out", *FLAGS, "--workers", 1))
    return home


@pytest.fixture
def finished(original, tmp_path):
    shutil.copytree(original, tmp_path, dirs_exist_ok=True)
    return tmp_path / "class", tmp_path / "out"


def test_bad_bots_lose_only_their_own_games_and_each_forfeit_is_explained(tmp_path):
    folder, out = tmp_path / "class", tmp_path / "out"
    bad = {
        "hang": ("import time; time.sleep(60)", "ran out of time in all four trial games"),
        "crash": ("1 / 0", "ZeroDivisionError"),
        "flood": ("import sys; sys.stdout.write('x' * 10**6); input(); input()", "flooded"),
        "fork": (bot(before="[os.fork() or time.sleep(60) for _ in range(6)]"), "4 processes"),
        "glutton": (bot(before="meal = b'x' * (80 << 20)"), "50 MB of memory"),
        "cheat": (bot('"play SK"'), '"play SK"'),
    }
    good = {"careful": bot(f'({SAFE} + ["draw"])[0]'), "rash": bot(f'({UNSAFE} + ["draw"])[0]')}
    hand_in(folder, **good, **{name: source for name, (source, _cause) in bad.items()})
    (folder / "essay.docx").write_text("My bot")
    limits = ("--move-time", 0.5, "--start-time", 0.5, "--memory", 50, "--processes", 4)
    flags = ("-o", "ranks=8", "--games", 2, "--seed", 1, "--workers", 3, *limits)
    with Running(command(folder, out, *flags)) as running:
        printed, said = running.popen.communicate()
        assert running.popen.returncode == 0, said
        until(lambda: not running.processes(), 10)

    table = standings(out)
    assert list(table)[:2] == ["careful", "rash"]
    assert [line.split()[1] for line in printed.splitlines()[1:]] == list(table)
    assert table["careful"]["forfeits"] == table["rash"]["forfeits"] == "0"
    assert len(records(out)) == 8 * 7
    for path, record in records(out).items():
        header, *_moves, last = map(json.loads, record.splitlines())
        assert Match.load(out / path).result is not None
        if set(header["players"]) != set(good):
            assert bad[header["players"][last["seat"]]][1] in last["why"]
    assert "ZeroDivisionError" in (out / "logs/crash.txt").read_text()
    assert "essay.docx is not entered" in said
    assert "hang ran out of time in every trial game" in said
    assert all(said.count(sentence) == 1 for sentence in support().describe())


def test_killing_a_worker_then_the_run_and_going_on_with_more_workers_changes_nothing(
    original, tmp_path
):
    out = tmp_path / "out"
    with Running(command(original / "class", out, *FLAGS, "--workers", 1)) as running:
        until(lambda: stamps(out))
        children = psutil.Process(running.popen.pid).children()
        [worker] = [child for child in children if "--multiprocessing-fork" in child.cmdline()]
        worker.kill()
        until(lambda: len(stamps(out)) > 6)
        running.popen.kill()
        until(lambda: not running.processes(), 10)
    before = stamps(out)
    assert len(before) < 12

    said = finish(command(original / "class", out, "--games", 4, "--workers", 3))
    assert "Seed: 7." in said
    assert "finished already" in said
    assert len(before.items() & stamps(out).items()) >= 6
    assert records(out) == records(original / "out")
    assert standings(out) == standings(original / "out")


def test_only_the_games_of_changed_and_added_bots_are_played(finished):
    folder, out = finished
    before = stamps(out)
    hand_in(folder, bob=bot('"resign"'))
    said = finish(command(folder, out, *FLAGS, "--with", "classic"))
    assert "bob has changed" in said
    assert "classic joins" in said
    kept = {file for file, _time in before.items() & stamps(out).items()}
    assert kept == {file for file in before if "bob" not in file.parts}
    assert (standings(out)["bob"]["losses"], standings(out)["classic"]["games"]) == ("12", "12")


def test_a_withdrawn_bot_does_not_count_and_a_lost_record_is_played_again(finished):
    folder, out = finished
    before = records(out)
    next(folder.glob("李*")).unlink()
    (out / "records/ada/bob/3.jsonl").write_bytes(b"")
    assert "李 明 is no longer entered" in finish(command(folder, out, *FLAGS))
    assert [row["games"] for row in standings(out).values()] == ["4", "4"]
    assert records(out) == before


@pytest.mark.parametrize(
    ("flags", "difference"),
    [
        (("--games", 6), '--games "4", not "6"'),
        (("--seed", 8), '--seed "7", not "8"'),
        (("-o", "ranks=4"), '-o ranks "3", not "4"'),
    ],
)
def test_other_settings_are_refused_and_nothing_is_lost(finished, flags, difference):
    before = stamps(finished[1])
    with pytest.raises(BadInput, match=difference):
        finish(command(*finished, *FLAGS, *flags))
    assert stamps(finished[1]) == before


@pytest.mark.parametrize("file", ["tournament.json", "games.db"])
def test_a_damaged_file_is_named(finished, file):
    (finished[1] / file).write_text("rubbish " * 99)
    with pytest.raises(BadInput, match=f"{file} is damaged"):
        finish(command(*finished, *FLAGS))


def test_the_weakest_protection_of_any_game_is_reported(finished):
    with closing(sqlite3.connect(finished[1] / "games.db")) as database, database:
        database.execute("UPDATE units SET protection = '{}' WHERE rowid = 2")
    assert "There is no sandbox" in finish(command(*finished, *FLAGS))


def test_other_peoples_files_are_not_overwritten(original, tmp_path):
    (tmp_path / "index.html").write_text("Mine")
    with pytest.raises(BadInput, match="would be overwritten"):
        finish(command(original / "class", tmp_path))
    assert (tmp_path / "index.html").read_text() == "Mine"


def test_one_bot_is_not_a_tournament(tmp_path):
    with pytest.raises(BadInput, match=r"needs two bots.*--with classic"):
        finish(command(hand_in(tmp_path / "class", ada=bot()), tmp_path / "out"))


@pytest.mark.parametrize("flags", [(), ("--with", "classic")])
def test_a_yardstick_is_not_advised_where_it_would_not_help(tmp_path, flags):
    with pytest.raises(BadInput, match=r"holds no bot that can be entered\.$"):
        finish(command(hand_in(tmp_path / "class", ada=""), tmp_path / "out", *flags))


def test_a_bot_that_never_made_a_legal_move_wins_nothing(tmp_path):
    late = bot(each='assert turn["seat"] == 1')  # It fails before its opponent is asked.
    folder = hand_in(tmp_path / "class", crash="1 / 0", quit=bot('"resign"'), late=late)
    out = tmp_path / "out"
    said = finish(command(folder, out, "--games", 2, "--with", "classic", "--workers", 1))
    table = standings(out)
    assert {name: (x["rank"], x["wins"], x["ties"], x["losses"]) for name, x in table.items()} == {
        "classic": ("1", ANY, ANY, ANY),
        "late": ("2", ANY, ANY, ANY),
        "crash": ("3", "0", "0", "6"),
        "quit": ("3", "0", "0", "6"),
    }
    assert table["crash"]["rating"] == table["quit"]["rating"]
    assert int(table["late"]["wins"]) >= 2
    for text in (said, (out / "index.html").read_text("utf-8")):
        assert re.findall(r"(\w+) never made a legal move", text) == ["crash", "quit"]


def test_a_rerun_keeps_the_teachers_marks_and_pages(finished):
    sheet, page = finished[1] / "standings.csv", finished[1] / "replays/ada/bob/final.html"
    before = sheet.read_bytes()
    marked = before.replace(b"\r\n", b",mark\r\n")
    sheet.write_bytes(marked)
    page.write_text("Mine")
    assert "standings-1.csv" in finish(command(*finished, *FLAGS))
    assert (sheet.read_bytes(), page.read_text()) == (before, "Mine")
    assert sheet.with_name("standings-1.csv").read_bytes() == marked


def test_a_folder_takes_one_run_and_ctrl_c_leaves_no_process(tmp_path):
    sleeper = "import os, time\nif not os.fork(): os.setsid()\ntime.sleep(170)"
    words = command(hand_in(tmp_path / "class", ada=sleeper), tmp_path / "out")
    words += ["--with", "random"]
    with Running([*words, "--move-time", 170]) as running:
        until(lambda: len(running.processes(["./bot.py"])) == 2)
        with pytest.raises(BadInput, match="Another tournament is running"):
            finish(words)
        os.killpg(running.popen.pid, signal.SIGINT)
        said = running.popen.communicate(timeout=60)[1]
        until(lambda: not running.processes(), 10)
    assert running.popen.returncode == 130
    assert said.endswith("Stopped. Run the same command to go on.\n")
    assert "Traceback" not in said
    seed = json.loads((tmp_path / "out/tournament.json").read_text())["seed"]
    assert f"Seed: {seed}." in said
