"""The student's guide is true: its log and its row are real, and its fifth game plays."""

import json
import re
import subprocess
import sys
from pathlib import Path

from facedown import catalog
from facedown.engine.match import Match
from facedown.inspector.lines import format_line
from facedown.inspector.log import read_log
from tests.fifth_game import GUIDE, PACKAGE, install_fifth_game


def block(language):
    return re.search(f"```{language}\n(.*?)```", GUIDE, re.DOTALL)[1]


def test_the_log_of_the_shot_is_what_the_program_writes():
    match = Match(catalog.open_game("seabattle", {"size": 5, "fleet": [1]}), trace=[])
    for seat, move in [(0, "A1"), (1, "A1"), (0, "E5")]:
        match.play(seat, move)
    lines = [line for line in read_log(match, 0)[-1].lines if line.kind != "objects"]
    assert list(map(format_line, lines)) == block("log").splitlines()


def test_the_row_is_in_the_source():
    assert block("text") in Path(PACKAGE, "games/seabattle/flow.py").read_text("utf-8")


def test_the_fifth_game_works_wherever_the_others_do(facedown, tmp_path, monkeypatch):
    install_fifth_game(tmp_path, monkeypatch)
    draw, *commands = block("sh").splitlines()
    assert draw == "./dev draw"
    subprocess.run([sys.executable, "-m", "facedown.inspector.svg_files"], check=True)
    for command in commands:
        done = facedown(*command.removeprefix("./dev run facedown").split(), typed="left\nr\nl\n")
        assert done.returncode == 0, done.stderr
    assert "x1 the coin is there?" in done.stdout
    assert "the coin is hidden: (secret)" in done.stdout

    typed = "left\nmiddle\nleft\nright\nright\n"
    done = facedown("play", "whichhand", "--vs=human", "--record=g", typed=typed)
    assert "Type left or right." in done.stdout
    replayed = json.loads(facedown("replay", "g", "--json").stdout)
    assert replayed["result"] == {"winner": 0, "scores": [2, 0]}
