"""`facedown grade`, with real bots in the sandbox."""

import csv
import shutil

import pytest
from openpyxl import load_workbook

from facedown.errors import BadInput
from tests.tournaments.classes import (
    CPP_BOT,
    InlineWorkers,
    bot,
    command,
    finish,
    hand_in,
    without_compiler,
)

SAFE = '[f"play {x}" for x in view["hand"] if view["pile"] and x[0] != view["pile"][-1][0]]'
CAREFUL, AT_RANDOM = bot(f'({SAFE} + ["draw"])[0]'), bot('random.choice(turn["legal"])')
CLASS = """\
student_id,name
0011,Ada
0012,Bob
0013,Cyd
0014,Dot
0015,Eve
0016,Fay
0017,=1+1
"""
QUICK = ("--level", "random", "--games", 2, "--no-feedback")

pytestmark = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")


def grading(home, *flags):
    return ["grade", "pigtail", home / "class", "--out", home / "out", "-o", "ranks=7", *flags]


def whole(home, *flags):
    levels = ("--level", "classic", "--level", "random")
    return grading(home, "--class", home / "list.csv", *levels, *flags)


def grades(home):
    lines = (home / "out/grades.csv").read_text("utf-8-sig").splitlines()
    return {row["name"]: row for row in csv.DictReader(lines)}


def pages(home):
    return {page.stem: page.read_text("utf-8") for page in home.glob("out/feedback/*")}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = tmp_path_factory.mktemp("original")
    folder = hand_in(home / "class", ada=CAREFUL, bob=CAREFUL, cyd=AT_RANDOM, dot="1 / 0", fay="")
    (folder / "eve.cpp").write_text("int main() { return <b>; }")
    (home / "list.csv").write_text(CLASS)
    with InlineWorkers():
        finish(whole(home, "--games", 4, "--seed", 1))
    return home


@pytest.fixture
def graded(original, tmp_path):
    shutil.copytree(original, tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.fixture
def workers():
    with InlineWorkers() as inline:
        yield inline


def test_every_student_has_a_row(original):
    rows = grades(original)
    assert [(x["student_id"], name, x["status"], x["forfeits"]) for name, x in rows.items()] == [
        ("0011", "Ada", "graded", "0"),
        ("0012", "Bob", "graded", "0"),
        ("0013", "Cyd", "graded", "0"),
        ("0014", "Dot", "graded", "8"),
        ("0015", "Eve", "not_compiled", ""),
        ("0016", "Fay", "refused", ""),
        ("0017", "'=1+1", "missing", ""),
    ]
    assert list(rows["Ada"])[:14] == [
        *("student_id", "name", "bot", "status", "late", "random", "random_low", "random_high"),
        *("classic", "classic_low", "classic_high", "loss", "forfeits", "grade"),
    ]
    assert [row["grade"] for row in rows.values()][3:] == ["0"] * 4
    assert int(rows["Ada"]["grade"]) == int(rows["Bob"]["grade"]) > 0
    assert float(rows["Ada"]["loss"]) > 0
    assert ["Bob (0012)" in row["flags"] for row in rows.values()] == [True] * 2 + [False] * 5
    assert "ZeroDivisionError" in rows["Dot"]["note"]
    workbook = load_workbook(original / "out/grades.xlsx").active
    assert [(x.value, x.data_type) for x in workbook[8][:2]] == [("0017", "s"), ("=1+1", "s")]


def test_each_page_is_about_its_own_student_alone(original):
    found = pages(original)
    assert sorted(found) == ["ada", "bob", "cyd", "dot", "eve", "fay"]
    for name, page in found.items():
        assert [x for x in found if f">{x.title()}<" in page] == [name]
        assert "same code" not in page
    assert "ZeroDivisionError" in found["dot"]
    assert "return &lt;b&gt;;" in found["eve"]
    assert "It is empty." in found["fay"]


def test_students_who_share_a_stored_result_are_not_on_each_others_pages(tmp_path, workers):
    works = {"bot.py": bot("1 / 0", before="print(__file__, file=sys.stderr)"), "bot.cpp": "oops"}
    owners = {"okafor_50301": "bot.py", "lindqvist_50302": "bot.py"}
    owners |= {"brontosov_50303": "bot.cpp", "yamaguchi_50304": "bot.cpp"}
    folder = hand_in(tmp_path / "class")
    for owner, file in owners.items():
        (folder / f"{owner}_900_{file}").write_text(works[file])
    finish(grading(tmp_path, "--level", "random", "--games", 2))
    assert [job for job, _bots in workers.jobs].count("_build") == 2
    names = [owner.partition("_")[0] for owner in owners]
    found = pages(tmp_path)
    assert [[x for x in names if x in found[name]] for name in names] == [[x] for x in names]
    assert ["ZeroDivisionError" in found[name] for name in names] == [True, True, False, False]


def test_thresholds_replay_nothing_and_edits_are_kept(graded, workers):
    before, sheet = grades(graded), graded / "out/grades.csv"
    edited = sheet.read_bytes().replace(b"missing", b"excused")
    sheet.write_bytes(edited)
    said = finish(whole(graded, "--threshold", "random:1=55.5"))
    assert {job for job, _bots in workers.jobs} == {"_build", "_page"}
    assert (grades(graded)["Ada"]["grade"], grades(graded)["Dot"]["grade"]) == ("55.5", "0")
    assert grades(graded)["Cyd"]["random"] == before["Cyd"]["random"]
    assert "55.5 for 1% against Random" in pages(graded)["ada"]
    assert "grades-1.csv" in said
    assert [x.read_bytes() for x in graded.glob("out/grades-*")] == [edited]


def test_only_new_work_is_played_and_no_stale_page_survives(graded, workers):
    before = grades(graded)
    (graded / "class/bob.py").unlink()
    (graded / "class/cyd.py").rename(graded / "class/0013.py")
    (graded / "out/feedback/notes.html").write_text("Mine")
    hand_in(graded / "class", fay=bot('"resign"'))
    finish(whole(graded))
    assert {bots for job, bots in workers.jobs if job == "play_levels"} == {("fay",)}
    after = grades(graded)
    for name in ("Ada", "Cyd"):
        assert list(after[name].values())[3:14] == list(before[name].values())[3:14]
    assert [after[x]["status"] for x in ("Bob", "Fay")] == ["missing", "graded"]
    assert sorted(pages(graded)) == ["0013", "ada", "dot", "eve", "fay", "notes"]


def test_an_interrupted_run_goes_on_with_its_seed_and_its_builds(tmp_path, workers):
    (hand_in(tmp_path / "class", ada=CAREFUL) / "bob.cpp").write_text(CPP_BOT)
    workers.stop_after = ("play_levels", 3)
    finish(grading(tmp_path, *QUICK))
    assert not (tmp_path / "out/grades.csv").exists()
    workers.jobs.clear()
    assert "3 games are finished already" in finish(grading(tmp_path, *QUICK))
    jobs = [job for job, _bots in workers.jobs]
    assert (jobs.count("play_levels"), jobs.count("_build")) == (1, 0)
    assert [row["forfeits"] for row in grades(tmp_path).values()] == ["0", "0"]


def test_a_missing_toolchain_gives_no_grade_until_it_is_there(tmp_path, workers):
    (hand_in(tmp_path / "class") / "bob.cpp").write_text(CPP_BOT)
    with without_compiler():
        assert "apt install g++" in finish(grading(tmp_path, "--dry-run"))
        assert not (tmp_path / "out").exists()
        finish(grading(tmp_path, *QUICK))
    assert [grades(tmp_path)["bob"][x] for x in ("status", "grade")] == ["no_toolchain", ""]
    finish(grading(tmp_path, *QUICK))
    assert grades(tmp_path)["bob"]["status"] == "graded"


def test_a_bot_that_hangs_is_benched(tmp_path, workers):
    hand_in(tmp_path / "class", ada="import time; time.sleep(60)")
    finish(grading(tmp_path, "--level", "random", "--move-time", 0.01, "--start-time", 0))
    assert {job for job, bots in workers.jobs if bots} == {"_build", "play_session"}
    assert grades(tmp_path)["ada"]["grade"] == "0"
    assert "all four trial games" in pages(tmp_path)["ada"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--games", 3), "must be even"),
        (("--games", 6), 'grades made with --games "4", not "6"'),
        (("--level", "master"), "no agent"),
        (("--level", "random", "--threshold", "classic=80"), "The agents are: random."),
        (("--column", "Homework"), "need a Canvas or Moodle export"),
        (("--class", "out/grades.csv"), "would be overwritten"),
    ],
)
def test_bad_flags_are_refused_and_nothing_is_lost(graded, monkeypatch, flags, cause):
    monkeypatch.chdir(graded)
    before = grades(graded)
    with pytest.raises(BadInput, match=cause):
        finish(grading(graded, *flags))
    assert grades(graded) == before


def test_a_grading_and_a_tournament_refuse_each_others_folder(graded):
    with pytest.raises(BadInput, match="holds grades"):
        finish(command(graded / "class", graded / "out"))
    (graded / "out/grading.json").rename(graded / "out/tournament.json")
    with pytest.raises(BadInput, match="holds a tournament"):
        finish(grading(graded))
