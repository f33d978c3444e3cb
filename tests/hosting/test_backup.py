"""The manual's own steps are run, and a game goes on from what they restore."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from facedown.cli.server import backup
from facedown.db.connect import open_engine
from facedown.errors import BadInput
from tests.hosting.processes import finish
from tests.postgres import programs

MANUAL = Path(__file__).parents[2] / "docs/hosting.md"


def steps(heading):
    """The shell examples under a heading."""
    section = MANUAL.read_text("utf-8").split(f"### {heading}\n")[1].split("\n##")[0]
    return re.findall("```sh\n(.*?)```", section, re.DOTALL)


def run(script, folder, **variables):
    path = os.pathsep.join([str(Path(sys.executable).parent), str(programs()), os.environ["PATH"]])
    done = subprocess.run(
        ["sh", "-ec", script],
        cwd=folder,
        env=os.environ | {"PATH": path} | variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


def play_through_a_restore(launch, database, back_up, restore):
    server = launch(database).ready()
    ada, bob = server.guest("Ada"), server.guest("Bob")
    path = ada.open(friend=bob, options={"ranks": 3})
    saved = ada.post(f"{path}/moves", move="draw", turn=0).json()
    back_up()
    assert bob.post(f"{path}/moves", move="draw", turn=0).json()["step"] == 2
    server.kill()
    restored = launch(restore()).ready()
    assert ada.at(restored).see(path) == saved
    finish(path, ada.at(restored), bob.at(restored))


def test_a_sqlite_backup_is_taken_during_play_and_restored(launch, tmp_path):
    back_up, restore = steps("SQLite")
    database = f"sqlite:///{tmp_path / 'games.db'}"
    play_through_a_restore(
        launch,
        database,
        lambda: run(back_up, tmp_path),
        lambda: run(restore, tmp_path) or database,
    )
    assert [file.name for file in tmp_path.glob("*monday*")] == ["monday.db"]
    assert (tmp_path / "monday.db").stat().st_mode & 0o077 == 0


def test_a_postgresql_dump_is_taken_during_play_and_restored(launch, postgres, tmp_path):
    back_up, restore = steps("PostgreSQL")
    old, new = postgres.new_database(), postgres.new_database()
    play_through_a_restore(
        launch,
        old,
        lambda: run(back_up, tmp_path, DB=old),
        lambda: run(restore, tmp_path, NEW_DB=new) or new,
    )


@pytest.mark.parametrize(
    ("out", "database", "cause"),
    [
        ("notes.txt", "sqlite:///games.db", "already exists"),
        ("games.db", "sqlite:///games.db", "already exists"),
        ("nowhere/copy.db", "sqlite:///games.db", "No such file"),
        ("copy.db", "sqlite:///missing.db", "no database at missing.db"),
        ("copy.db", "sqlite:///notes.txt", "not a database"),
        ("copy.db", "sqlite:///other.db", "something other than"),
        ("copy.db", "postgresql:///games", "use pg_dump"),
    ],
)
def test_a_refused_backup_names_its_cause_and_changes_no_file(
    monkeypatch, tmp_path, out, database, cause
):
    monkeypatch.chdir(tmp_path)
    open_engine(f"sqlite:///{tmp_path / 'games.db'}").dispose()
    (tmp_path / "notes.txt").write_text("Not to be lost. " * 20)
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")

    def files():
        return {file.name: file.read_bytes() for file in tmp_path.iterdir()}

    before = files()
    with pytest.raises(BadInput, match=cause):
        backup(Path(out), database)
    assert files() == before
