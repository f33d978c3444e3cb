"""No command loses a file that is already at the path of its output."""

import json
import sys

import pytest

from facedown import Match, registry
from facedown.engine import match as engine
from facedown.engine.agent import make_rng
from facedown.terminal.recorder import Recorder

RECORD = Match("pigtail").record()
PLAY = ("play", "pigtail", "--record")
HTML = ("replay", "a.jsonl", "--html")
EXPORT = ("solve", "hitblow", "-o", "length=2", "-o", "symbols=3", "--export")


@pytest.mark.parametrize(
    ("command", "content"),
    [
        (PLAY, "An essay."),
        (HTML, RECORD),
        (HTML, "<!doctype html>\n<title>Facedown</title>\n<p>My notes on it."),
        (EXPORT, RECORD),
        (EXPORT, '{"guess": "12", "hits": 1}\n'),
    ],
)
def test_a_file_of_another_kind_is_refused_before_any_work(facedown, tmp_path, command, content):
    (tmp_path / "a.jsonl").write_text(RECORD)
    (tmp_path / "b").write_text(content)
    done = facedown(*command, "b")
    assert (done.returncode, done.stdout) == (2, "")
    assert "b already exists" in done.stderr
    assert (tmp_path / "b").read_text() == content


def test_a_page_replaces_an_earlier_page_in_any_language(facedown, tmp_path):
    (tmp_path / "a.jsonl").write_text(RECORD)
    facedown(*HTML, "b", "--lang", "ru")
    assert facedown(*HTML, "b").returncode == 0
    assert '<html lang="en">' in (tmp_path / "b").read_text("utf-8")


def test_a_strategy_replaces_an_earlier_strategy(facedown, tmp_path):
    facedown(*EXPORT, "b")
    assert facedown(*EXPORT, "b", "-o", "length=3").returncode == 0
    assert len(json.loads((tmp_path / "b").read_text())["guess"]) == 3


def test_an_earlier_record_is_kept_under_the_next_number(facedown, tmp_path):
    (tmp_path / "g.jsonl").write_text(RECORD)
    (tmp_path / "g-1.jsonl").write_text("Taken.")
    done = facedown("play", "hitblow", "--record", "g.jsonl")
    assert "The last game's record is in g-2.jsonl." in done.stdout
    assert (tmp_path / "g-1.jsonl").read_text() == "Taken."
    assert (tmp_path / "g-2.jsonl").read_text() == RECORD
    assert Match.load(tmp_path / "g.jsonl").game == "hitblow"


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_records_behind_a_link_are_kept_too(facedown, tmp_path):
    (tmp_path / "link").symlink_to("g")
    facedown(*PLAY, "link", typed="d\nagain\n")
    assert Match.load(tmp_path / "g-1").view(0)["deck"] == 50
    assert Match.load(tmp_path / "link").view(0)["deck"] == 52


def recorded(path, name):
    match = engine.Match(registry.open_game("pigtail", {}), (name, ""), luck=make_rng(1))
    match.run()
    recorder = Recorder(path)
    recorder.begin(match.record)
    return match, recorder


def test_two_games_at_once_with_one_path_keep_a_record_each(tmp_path):
    games = {"g-1": recorded(tmp_path / "g", "first"), "g": recorded(tmp_path / "g", "second")}
    for match, recorder in games.values():
        match.play(0, "draw")
        recorder.save(match.record)
    for name, (match, recorder) in games.items():
        assert recorder.path == tmp_path / name
        assert recorder.path.read_text() == match.record.text()


def test_a_record_that_is_deleted_in_mid_game_comes_back_whole(tmp_path):
    match, recorder = recorded(tmp_path / "g", "first")
    (tmp_path / "g").unlink()
    match.play(0, "draw")
    recorder.save(match.record)
    assert (tmp_path / "g").read_text() == match.record.text()
