"""A tournament runs its bots in a sandbox, or not at all."""

import json
import os
import sqlite3
import sys
from contextlib import closing

import pytest

from facedown.bots import sandbox
from facedown.bots.limits import Limits
from facedown.bots.sandbox import SandboxSupport
from facedown.bots.submissions import Bot
from facedown.bots.submissions.archive import File
from facedown.errors import BadInput
from facedown.tournaments import batches, run, workers
from facedown.tournaments.batches import Batch, Config
from facedown.tournaments.sessions import play_session
from tests.tournaments.classes import bot, command, finish, hand_in, stamps, standings

FLAGS = ("--games", 2, "--workers", 1)
BORROWER = """\
import os, sys
os.execv(sys.executable, [sys.executable, "-m", "facedown", "bot", "expert"])
"""


def forfeits(out):
    return {name: int(row["forfeits"]) for name, row in standings(out).items()}


@pytest.fixture
def spies(tmp_path):
    """Eve plays only if she can read her rival's file or the seed."""
    folder, out = tmp_path / "class", tmp_path / "results"
    rival, seed = str(folder / "ada.py"), str(out / "tournament.json")
    eve = bot(before=f"try: open({rival!r})\nexcept OSError: open({seed!r})")
    return hand_in(folder, ada=bot(), eve=eve), out


@pytest.fixture
def no_sandbox_works(monkeypatch):
    found = SandboxSupport(failure="turned off", system="linux")
    for module in (run, batches, workers):
        monkeypatch.setattr(module, "support", lambda: found)


def test_without_bubblewrap_a_bot_reads_neither_the_seed_nor_a_rival(
    facedown, spies, tmp_path, monkeypatch
):
    if sys.platform != "linux" or not sandbox.with_landlock().is_sandbox:
        pytest.skip("needs Landlock")
    (tmp_path / "bwrap").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    said, out = facedown(*command(*spies, *FLAGS)).stderr, spies[1]
    assert forfeits(out) == {"ada": 0, "eve": 2}
    assert "PermissionError" in (out / "logs" / "eve.txt").read_text()
    assert "Landlock is in force" in said


@pytest.mark.usefixtures("no_sandbox_works")
def test_without_a_sandbox_bots_run_only_when_that_is_asked_for(spies):
    with pytest.raises(BadInput, match=r"turned off.*Install bubblewrap.*--no-sandbox"):
        finish(command(*spies, *FLAGS))
    assert not spies[1].exists()
    assert "There is no sandbox" in finish(command(*spies, *FLAGS, "--no-sandbox"))
    assert forfeits(spies[1]) == {"ada": 0, "eve": 0}


@pytest.mark.usefixtures("no_sandbox_works")
def test_a_worker_without_a_sandbox_runs_no_bot(tmp_path):
    source = bot(before=f"open({str(tmp_path / 'ran')!r}, 'w')")
    ada = Bot("ada", files=(File(("bot.py",), source.encode()),), start=("bot.py",))
    config = Config("pigtail", {"ranks": 3}, 1, Limits(), "en")
    with pytest.raises(BadInput, match="--no-sandbox"):
        play_session(config, (Batch(("ada", "x"), range(1)),), ada, Bot("x", "random"))
    assert not (tmp_path / "ran").exists()


def test_a_bot_that_runs_the_expert_forfeits_and_one_that_uses_the_rules_plays(tmp_path):
    honest = "import facedown, numpy\nfacedown.Match('pigtail')\nfacedown.run_bot(lambda _: 'draw')"
    folder, out = hand_in(tmp_path / "class", ada=honest, eve=BORROWER), tmp_path / "results"
    finish(command(folder, out, *FLAGS))
    assert forfeits(out) == {"ada": 0, "eve": 2}


def test_games_that_were_stored_before_landlock_are_not_played_again(tmp_path):
    folder, out = hand_in(tmp_path / "class", ada=bot(), bob=bot()), tmp_path / "results"
    finish(command(folder, out, *FLAGS))
    stored = {"bubblewrap": "/usr/bin/bwrap", "recent": True, "failure": None, "system": "linux"}
    with closing(sqlite3.connect(out / "games.db")) as database, database:
        database.execute("UPDATE units SET protection = ?", [json.dumps(stored)])
    before = stamps(out)
    assert "Bubblewrap is in force" in finish(command(folder, out, *FLAGS))
    assert stamps(out) == before
