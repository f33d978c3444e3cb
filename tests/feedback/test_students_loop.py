"""`match`, `match --out` and `check-bot`, as a student runs them."""

import json
import shutil
import sys
import zipfile

import pytest

from facedown import registry
from facedown.bots import build
from facedown.bots.check import DiagnosedBot, check_submission
from facedown.bots.languages import JAVA
from facedown.bots.limits import Limits
from facedown.bots.logs import GameLog
from facedown.bots.submissions import read_alone, read_upload
from facedown.cli.app import app
from facedown.engine.record import Move
from facedown.errors import BadInput
from facedown.feedback.schemas import read_record
from tests.feedback.games import shown_in, text_of
from tests.tournaments.classes import bot

GAME = registry.open_game("pigtail", {"ranks": 3})
CHATTY = bot(each="print('deck', view['deck'], file=sys.stderr)")
CPP = """#include <stdio.h>
int main() { for (int c; (c = getchar()) != EOF;) if (c == 10) { puts("draw"); fflush(stdout); } }
"""


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command, *words):
    """In this process, which spares its imports. Returns the exit status."""
    words = [command, "pigtail", *map(str, words), "-o", "ranks=3", "--seed", "987654321"]
    return app(words, standalone_mode=False) or 0


def files_in(folder):
    return {str(x.relative_to(folder)): x.read_text("utf-8") for x in folder.rglob("*.*")}


def test_a_zip_file_s_page_has_its_log_its_crash_and_the_match_s_own_figures(tmp_path, capsys):
    crash = "print('deck', view['deck'], file=sys.stderr); 1 / helper.f(turn['seat'], view['deck'])"
    with zipfile.ZipFile("ada.zip", "w") as archive:
        archive.writestr("ada/main.py", bot(before="import helper", each=crash))
        archive.writestr("ada/helper.py", "f = lambda seat, deck: not seat or deck > 6")
    run("match", "classic", "ada.zip", "--games", 4, "--out", "out", "--json")
    result, files = json.loads(capsys.readouterr().out), files_in(tmp_path / "out")
    assert set(files) == {"b.html", "match.json", *(f"records/{n}.jsonl" for n in (1, 2, 3, 4))}
    assert json.loads(files["match.json"]) == result
    assert not any("987654321" in text for text in files.values())

    text, shown = text_of(files["b.html"]), shown_in(files["b.html"])
    assert f"4 games {1 - result['score']:.0%}" in text
    assert f"{result['loss'][1]['mean']:.3f}" in text
    assert "by breaking a rule: 2 of 4" in text
    assert "in &lt;module&gt;" in text
    forfeited = shown["replays"][-1]
    frames = forfeited["film"]["reels"][1]["frames"]
    assert forfeited["logs"][str(len(frames) - 1)].endswith("ZeroDivisionError: division by zero")
    for step, log in forfeited["logs"].items():
        assert log.split()[1] == str(frames[int(step) - 1]["view"]["deck"])


def test_a_match_s_loss_does_not_depend_on_adversaries_that_nobody_met(tmp_path, capsys):
    (tmp_path / "ada.py").write_text(bot('"feint" if turn["legal"] else "fight Orc"'))
    losses = []
    for unmet in ("Wyrm,1,70,30,6,5", "Asp,1,5,1,1,1"):
        rows = f"name,level,points,life,attack,defence\nOrc,1,20,5,2,2\n{unmet}\n"
        (tmp_path / "own.csv").write_text(rows)
        words = "match arena ada.py random --bestiary own.csv -o fights=2 --games 1 --seed 1 --json"
        app(words.split(), standalone_mode=False)
        losses.append(json.loads(capsys.readouterr().out)["loss"][0])
    assert losses[0]["mean"] == losses[1]["mean"] > 0


def test_keeping_a_plain_file_s_log_changes_nothing_else(tmp_path, capsys):
    (tmp_path / "twice.py").write_text(CHATTY.replace('"draw"', r'"draw\ndraw"'))
    run("match", "twice.py", "classic", "--games", 2, "--judge", 0, "--json", "--out", "out")
    said = capsys.readouterr()
    assert (json.loads(said.out)["forfeits"], "deck 12" in said.err) == (0, True)


def test_a_second_run_replaces_its_own_files_and_no_others(tmp_path):
    out, quick = tmp_path / "out", ("--judge", 0, "--out", "out", "--games")
    (tmp_path / "ada.py").write_text(CHATTY)
    run("match", "random", "ada.py", *quick, 3)
    saved = (out / "records" / "1.jsonl").read_text()
    theirs = {"notes.txt": "mine", "records/2.jsonl": "my notes", "records/9.jsonl": saved}
    for name, text in theirs.items():
        (out / name).write_text(text)
    run("match", "random", "classic", *quick, 1)
    files = files_in(out)
    assert set(files) == {"a.html", "match.json", "records/1.jsonl", *theirs}
    assert theirs.items() <= files.items()

    (out / "records" / "2.jsonl").write_text(saved)
    (out / "b.html").write_text("<p>My report")
    before = files_in(out)
    for rival, games, name in (("classic", 2, "2.jsonl"), ("ada.py", 1, "b.html")):
        with pytest.raises(BadInput, match=f"{name} already exists"):
            run("match", "random", rival, *quick, games)
    assert files_in(out) == before


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_source_code_is_built_once_and_an_error_is_the_compiler_s(tmp_path, capsys, monkeypatch):
    builds, real = [], build.build
    monkeypatch.setattr(build, "build", lambda *given: builds.append(1) or real(*given))
    (tmp_path / "mine.cpp").write_text(CPP)
    run("match", "mine.cpp", "classic", "--games", 2, "--judge", 0, "--json")
    assert (json.loads(capsys.readouterr().out)["forfeits"], builds) == (0, [1])

    (tmp_path / "mine.cpp").write_text("int main() {\n  return oops;\n}\n")
    assert run("check-bot", "mine.cpp") == 1
    assert "  return oops;\n" in capsys.readouterr().out
    with pytest.raises(BadInput, match=r"mine\.cpp:2"):
        run("match", "mine.cpp", "classic")
    assert "  return oops;\n" in capsys.readouterr().err


@pytest.mark.skipif(not (shutil.which("g++") and sys.platform == "linux"), reason="needs g++")
def test_a_failed_build_points_to_the_folder_where_a_ready_program_plays(tmp_path, capsys):
    (tmp_path / "mine.cpp").write_text('#include "moves.h"\nint main() { getchar(); }')
    (tmp_path / "moves.h").write_text("#include <absent/library.h>")
    assert run("check-bot", "mine.cpp") == 1
    assert capsys.readouterr().out.endswith("For a bot of several files, name their folder.\n")

    shutil.copy(shutil.which("true"), tmp_path / "mine")
    run("check-bot", ".")
    said = capsys.readouterr().out
    assert 'program "mine", which may be older than its source. The bot cannot be built' in said
    assert "It left before its first move." in said


@pytest.mark.parametrize("out", ["results", "."])
def test_a_match_s_files_do_not_become_part_of_the_bot(tmp_path, capsys, out):
    (tmp_path / "ada.py").write_text(CHATTY)
    (tmp_path / "book" / "records").mkdir(parents=True)
    for own in ("match.json", "records/1.jsonl"):
        (tmp_path / "book" / own).write_text("{}")
    [before] = read_alone(tmp_path)
    run("match", ".", "random", "--games", 1, "--judge", 0, "--out", out)
    assert (read_alone(tmp_path), len(before.bot.files)) == ([before], 3)
    said = capsys.readouterr()
    assert f"{tmp_path.name} starts from ada.py." in said.err
    assert said.out.startswith(f"{tmp_path.name} against")


def test_a_download_is_not_taken_for_one_bot():
    with zipfile.ZipFile("class.zip", "w") as archive:
        for name in ("adal_50312_9002_bot.py", "bobm_50313_9003_bot.py"):
            archive.writestr(name, CHATTY)
    with pytest.raises(BadInput, match="several students"):
        run("match", "class.zip", "classic")


@pytest.mark.parametrize(("language", "ending"), [(JAVA, JAVA.loop), (None, "needs a loop.")])
def test_advice_is_in_the_bot_s_language(language, ending):
    words = [sys.executable, "-S", "-c", "input(); print('draw')"]
    once = DiagnosedBot(words, Limits(60), None, language)
    played = once.play(GAME, "random", 0, 1)
    assert once.finding(played.forfeit.why).advice[0].endswith(ending)


def test_a_check_shows_a_stack_trace_s_tabs_as_spaces_and_drops_its_colours():
    crash = r"exit('Oops\n\tat \x1b[31mBot\x1b[0m')"
    crashing = DiagnosedBot([sys.executable, "-c", crash], Limits(60), None)
    played = crashing.play(GAME, "random", 0, 1)
    finding = crashing.finding(played.forfeit.why)
    assert finding.log == ["Oops", "        at Bot"]
    assert finding.cause.endswith("Its log says: Oops at Bot")


@pytest.mark.parametrize("seconds", [None, 0])
def test_a_check_gives_the_first_game_as_far_as_time_allowed(seconds):
    uploaded = read_upload("ada", [("bot.py", CHATTY.encode())]).bot
    result = check_submission(uploaded, GAME, Limits(60), 1, seconds=seconds)
    entries = read_record(result.record).entries
    own = [x for x in entries if isinstance(x, Move) and x.seat == result.seat]
    assert (result.finding, "forfeit" in result.record) == (None, False)
    assert len(own) == result.moves == 1 if seconds == 0 else 1 < len(own) < result.moves


def test_a_game_s_log_is_bounded_and_keeps_both_ends_of_each_move():
    log, written = GameLog(), b"first" + b"." * 4000 + b"last\n"
    for step in range(1, 201):
        log.add(step, written, forfeited=step == 200)
    assert sum(map(len, log.moves.values())) < 60_000
    assert {(text[:5], text[-4:]) for text in log.moves.values()} == {("first", "last")}
    assert log.moves[200] == written.decode().strip()
