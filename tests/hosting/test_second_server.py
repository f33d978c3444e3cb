"""A SQLite file has one server."""

import os
import re
import subprocess
import sys

import pytest

from facedown.db import server_lock
from facedown.db.server_lock import AlreadyServed, claim_database
from facedown.errors import BadInput
from tests.hosting.processes import PATIENCE


@pytest.mark.skipif(sys.platform == "win32", reason="The browser here is a shell script.")
def test_a_second_plain_serve_opens_the_first_ones_page(launch, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "$1" > opened\n')
    browser.chmod(0o700)
    first = launch(f"sqlite:///{tmp_path / 'facedown.db'}").ready()
    second = subprocess.run(
        [sys.executable, "-m", "facedown", "serve"],
        env=os.environ | {"FACEDOWN_HOME": str(tmp_path), "BROWSER": str(browser)},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert (second.returncode, second.stdout) == (2, "")
    assert re.fullmatch(f"facedown: Facedown is already at {first.url} .*\n", second.stderr)
    assert (tmp_path / "opened").read_text() == f"{first.url}\n"
    assert first.http.get("/health").is_success

    first.kill()
    with claim_database(f"sqlite:///{tmp_path / 'facedown.db'}"):
        assert not (tmp_path / "facedown.db-url").exists()


@pytest.mark.parametrize(
    "spelling", ["games.db", "./folder/../games.db", "link.db", "file:games.db?uri=true"]
)
def test_the_file_is_one_however_it_is_named(tmp_path, monkeypatch, spelling):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder").mkdir()
    (tmp_path / "link.db").symlink_to("games.db")
    with claim_database(f"sqlite:///{tmp_path / 'games.db'}") as first:
        first.publish("http://127.0.0.1:8000")
        with pytest.raises(AlreadyServed) as refusal, claim_database(f"sqlite:///{spelling}"):
            pass
        assert refusal.value.url == "http://127.0.0.1:8000"
        with claim_database("sqlite:///other.db"):
            pass


def test_nobody_is_sent_to_a_server_that_is_stopping(tmp_path, monkeypatch):
    monkeypatch.setattr(server_lock, "_TRIES", 1)
    url = f"sqlite:///{tmp_path / 'games.db'}"
    with claim_database(url) as first:
        first.publish("http://127.0.0.1:8000")
        first.withdraw()
        with pytest.raises(BadInput, match="starting or stopping"), claim_database(url):
            pass


def test_a_mistyped_folder_is_refused_and_not_made(tmp_path):
    with (
        pytest.raises(BadInput, match="cannot be opened"),
        claim_database(f"sqlite:///{tmp_path}/gmaes/games.db"),
    ):
        pass
    assert list(tmp_path.iterdir()) == []
