"""`facedown check-game`, for one game and for a class's submissions."""

import csv
import json
import shutil
import subprocess
import sys

import openpyxl
import pytest
import typer

from facedown.bots import sandbox
from facedown.bots.limits import Limits
from facedown.cli.check_game import check_game
from facedown.errors import BadInput
from facedown.testing.submissions import check_submissions
from tests.testing.edits import edited

SOUND = edited("which_hand")
LEAKY = edited("which_hand", " if seat == 1 else None", "")
needs_a_sandbox = pytest.mark.skipif(not sandbox.support().is_sandbox, reason="no sandbox here")


def facedown(folder, *words):
    command = [sys.executable, "-m", "facedown", "check-game", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


def hand_in(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def test_the_exit_status_tells_a_sound_game_from_a_fault_and_from_bad_usage(tmp_path):
    noisy = LEAKY.replace("return Table()", "return print('debug') or Table()")
    hand_in(tmp_path, {"sound.py": SOUND, "leaky.py": noisy})
    sound, leaky = facedown(tmp_path, "sound.py"), facedown(tmp_path, "leaky.py", "--json")
    assert (sound.returncode, leaky.returncode) == (0, 1)
    assert "sees its own" in sound.stdout
    assert json.loads(leaky.stdout)["faults"][0]["game"] == [{"seat": 1, "move": "left"}]
    assert facedown(tmp_path, "missing.py").returncode == 2


@needs_a_sandbox
def test_a_submission_harms_only_its_own_row(tmp_path):
    forged = """print('[0, "x", "", "", ""]', flush=True)\nimport os\nos._exit(0)\n"""
    files = {
        "ada.py": SOUND,
        "bo/game.py": "from rules import *\nGAME = GAME\n",
        "bo/rules.py": LEAKY.replace("\nGAME =", "\nif True: GAME ="),
        "cy.py": forged,
        "di.py": "print('x' * 9_000_000)\n" + SOUND,
        "ed.py": f"open({str(tmp_path / 'class' / 'ada.py')!r})\n" + SOUND,
        "fay.txt": "No game.",
    }
    rows = check_submissions(hand_in(tmp_path / "class", files), sandbox.support(), positions=100)
    ada, bo, cy, di, ed, fay = rows
    assert [row.faults for row in rows] == [0, 1, 1, 0, 1, 1]
    assert (ada.game, di.game) == ("which_hand", "which_hand")
    assert (bo.file, bo.shortest_game) == ("game.py", "1. seat 1: left")
    assert "ended the check" in cy.message
    assert "ed.py, line 1" in ed.message
    assert fay.message == "It has no Python file."


@needs_a_sandbox
def test_code_that_cannot_be_interrupted_runs_out_of_time(tmp_path):
    hand_in(tmp_path, {"ada.py": "import itertools\nsum(itertools.count())\n"})
    (row,) = check_submissions(tmp_path, sandbox.support(), limits=Limits(0.5, 0))
    assert (row.faults, row.message) == (1, "The check did not finish in 0.5 s.")


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_zip_file_gives_a_table_in_which_text_stays_text(tmp_path, capsys, suffix):
    hand_in(tmp_path / "class", {"=1+1.py": LEAKY})
    download = shutil.make_archive(tmp_path / "download", "zip", tmp_path / "class")
    with pytest.raises(typer.Exit):
        check_game(download, no_sandbox=True, out=tmp_path / f"table.{suffix}")
    assert "is a secret" in capsys.readouterr().out
    if suffix == "csv":
        heads, row = csv.reader((tmp_path / "table.csv").read_text("utf-8-sig").splitlines())
        assert (row[0], row[heads.index("Faults")]) == ("'=1+1", "1")
    else:
        cell = openpyxl.load_workbook(tmp_path / "table.xlsx").active["A2"]
        assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_without_a_sandbox_no_submission_is_run(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "support", lambda: sandbox.SandboxSupport(failure="none"))
    hand_in(tmp_path / "class", {"ada.py": f"open({str(tmp_path / 'ran')!r}, 'w')"})
    with pytest.raises(BadInput, match="--no-sandbox"):
        check_game(str(tmp_path / "class"))
    assert not (tmp_path / "ran").exists()
