"""The student's guide is true: its log and its row are real, and its steps build Liar's Dice."""

import json
import re
import shlex
from pathlib import Path

import pytest

from facedown import registry
from facedown.engine.match import Match
from facedown.inspector.lines import format_line
from facedown.inspector.log import read_log
from tests.hosting.processes import Process

ROOT = Path(__file__).parent.parent
GUIDE = (ROOT / "docs/guide.md").read_text("utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", GUIDE, re.DOTALL)


def lines_of_code(source):
    return [line for line in source.splitlines() if line]


@pytest.fixture
def game_file(tmp_path):
    file = tmp_path / "liars_dice.py"
    file.write_text("\n".join(blocks("python")), "utf-8")
    return file


def test_the_log_of_the_shot_is_what_the_program_writes():
    match = Match(registry.open_game("seabattle", {"size": 5, "fleet": [1]}), trace=[])
    for seat, move in [(0, "A1"), (1, "A1"), (0, "E5")]:
        match.play(seat, move)
    lines = [line for line in read_log(match, 0)[-1].lines if line.kind != "objects"]
    assert list(map(format_line, lines)) == blocks("log")[0].splitlines()


def test_the_row_is_in_the_source():
    assert blocks("text")[0] in (ROOT / "src/facedown/games/seabattle/flow.py").read_text("utf-8")


def test_the_steps_end_in_the_example(game_file):
    example = ROOT / "examples/games/liars_dice.py"
    assert lines_of_code(game_file.read_text("utf-8")) == lines_of_code(example.read_text("utf-8"))


def test_the_commands_do_what_the_guide_says(facedown, game_file, tmp_path):
    *commands, serve = (shlex.split(line)[1:] for line in "".join(blocks("sh")).splitlines())
    said = {}
    for words in commands:
        done = facedown(*words, typed="2 x 6\n")  # The highest bid, which can only be called.
        assert done.returncode == 0, done.stdout + done.stderr
        said[words[0]] = done.stdout
    assert "a die is rolled: (secret)" in said["play"]
    assert "Bid was true" in said["play"]
    assert "no faults" in said["check-game"]
    value = float(re.search(r"expects (\d\.\d+)", said["solve"])[1])
    assert value == pytest.approx(float(re.search(r"sides it is (\d\.\d+)", GUIDE)[1]), abs=0.001)
    assert json.loads((tmp_path / "strategy.json").read_text("utf-8"))

    server = Process(f"sqlite:///{tmp_path / 'db'}", tmp_path / "log", *serve[1:], cwd=tmp_path)
    try:
        assert "Liar's Dice" in server.ready().http.get("/games").text
    finally:
        server.close()


def test_the_mistake_gets_the_fault_that_is_shown(facedown, game_file):
    right, wrong = (line[1:] for line in blocks("diff")[0].splitlines())
    game_file.write_text(game_file.read_text("utf-8").replace(right, wrong), "utf-8")
    done = facedown("check-game", game_file, "--positions", 100)
    assert done.returncode == 1
    for line in blocks("console")[0].splitlines():
        assert line in done.stdout
