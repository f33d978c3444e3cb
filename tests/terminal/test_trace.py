"""`--trace`, on `play` and `replay`."""

import json
from pathlib import Path

import pytest

RECORD = Path(__file__).parent.parent / "cases" / "records" / "pigtail-30.jsonl"
MARKS = {"objects": "* Seat", "automata": "{ P1", "inputs": " x1 ", "actions": " z4 "}


@pytest.mark.parametrize("kinds", ["objects", "automata", "inputs", "actions", "inputs,actions"])
def test_each_kind_of_line_has_its_own_switch(facedown, kinds):
    shown = facedown("replay", RECORD, "--trace", kinds).stdout
    assert [kind for kind, mark in MARKS.items() if mark in shown] == kinds.split(",")
    assert "== In play ==" in shown
    assert "\n# e1 the mover draws" in shown


def test_json_stays_one_line_a_file(facedown):
    (line,) = facedown("replay", RECORD, "--json", "--trace", "all").stdout.splitlines()
    assert "== In play ==" in json.loads(line)["log"]


def test_an_unknown_kind_is_refused(facedown):
    done = facedown("play", "pigtail", "--trace", "inputs,outputs")
    assert (done.returncode, done.stdout) == (2, "")
    assert "objects,automata,inputs,actions" in done.stderr


@pytest.mark.parametrize("ending", ["resign", "again"])
def test_the_secret_is_logged_only_once_the_game_has_ended(facedown, tmp_path, ending):
    typed = f"0123\n{ending}\n"
    done = facedown("play", "hitblow", "--trace=all", "--seed=3", "--record=g", typed=typed)
    record = tmp_path / ("g" if ending == "resign" else "g-1")
    secret = json.loads(record.read_text().splitlines()[1])["move"]
    during, after = done.stdout.split("== What was secret ==")
    assert secret not in during
    assert f"sets a secret: {secret}" in after


def test_tracing_changes_no_game(facedown, tmp_path):
    typed = "random\ndone\na1\nb2\nc3\n"
    facedown("play", "seabattle", "--seed=1", "--record=plain", typed=typed)
    facedown("play", "seabattle", "--seed=1", "--record=traced", "--trace=all", typed=typed)
    assert (tmp_path / "plain").read_text() == (tmp_path / "traced").read_text()
