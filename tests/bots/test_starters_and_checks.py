"""Starter bots, their check-up, and bots that are plain functions."""

import re
import shlex
import shutil
import sys
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest

import facedown as api
from facedown import registry
from facedown.bots import check
from facedown.bots.check import DiagnosedBot
from facedown.bots.languages import words_for
from facedown.bots.limits import Limits
from facedown.bots.starters import starter
from tests.own_games.coin import COIN, UNLISTED, write

PAGE = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")
VARIANTS = {
    "seabattle": [{}, {"preset": "western"}, {"size": 5, "fleet": [3, 1]}],
    "hitblow": [{}, {"preset": "mastermind", "mode": "race"}],
    "pigtail": [{}, {"ranks": 2}],
    "arena": [{"fights": 3}],
}
LOOP = "import json, sys, time\nfor line in sys.stdin:\n    "


@pytest.fixture
def diagnosed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ExitStack() as running:

        def admit(name, source, limits):
            Path(name).write_text(source, "utf-8")
            admitted = DiagnosedBot(words_for(Path(name)), limits, None)
            running.callback(admitted.stop)
            return admitted

        yield admit


@pytest.mark.parametrize("name", ["bot.py", "bot.js"])
@pytest.mark.parametrize("game", registry.GAMES)
def test_a_starter_plays_both_seats_of_each_variant(diagnosed, game, name):
    if name.endswith(".js") and not shutil.which("node"):
        pytest.skip("needs Node")
    source = starter(game, Path(name))
    bot = diagnosed(name, source, Limits(60))
    for options in VARIANTS.get(game, [{}]):
        for seat in (0, 1):
            assert bot.play(registry.open_game(game, options), "classic", seat, 1).forfeit is None
    assert "IMPROVE:" in source


@pytest.mark.parametrize("source", [COIN, UNLISTED], ids=["listed", "unlisted"])
def test_a_game_from_a_file_gets_a_starter_that_plays(diagnosed, tmp_path, source):
    path = write(tmp_path / 'a """ \\N folder', source)
    bot = diagnosed("bot.py", starter(str(path), Path("bot.py")), Limits(60))
    for seat in (0, 1):
        assert bot.play(registry.open_game("coin"), "random", seat, 1).forfeit is None
    registry.forget("coin")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("mine.py", "already exists"),
        ("bot.c", "must end in"),
        ("random.py", "would hide"),
        ("mine.py/bot.py", "cannot be written"),
    ],
)
def test_new_bot_refuses_a_name_that_would_do_harm(facedown, tmp_path, name, cause):
    (tmp_path / "mine.py").write_text("a week's work")
    done = facedown("new-bot", "pigtail", name)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert {file.name: file.read_text() for file in tmp_path.glob("*.*")} == {
        "mine.py": "a week's work"
    }


SILENT = {
    "does not flush": f"{LOOP}print('draw')",
    "reads all its input": "import sys\nfor _ in sys.stdin.readlines(): print('draw', flush=True)",
    "too slow: its move came": f"{LOOP}time.sleep(2); print('draw', flush=True)",
    "It hangs": f"{LOOP}time.sleep(60)",
    "did not end the line": f"{LOOP}print(end='draw', flush=True)",
}
WRONG = [
    (f"{LOOP}print('hm'); print('draw', flush=True)", "belongs on standard error"),
    (f"{LOOP}print('hm', flush=True); time.sleep(.05); print('draw', flush=True)", "went on to"),
    ("input(); print('draw')", "needs a loop"),
    ("pass", "left before its first move"),
    (f"{LOOP}json.loads(line)['hand']", "KeyError: 'hand'"),
    (f"{LOOP}print(json.dumps('draw'), flush=True)", "Print only: draw"),
    (f"{LOOP}print(json.dumps({{'move': 'draw'}}), flush=True)", "Print only: draw"),
    (f"{LOOP}print(['draw'], flush=True)", "Print only: draw"),
    (f"{LOOP}print('play S2', flush=True)", '"legal" were: draw'),
]


def diagnosis(bot):
    played = bot.play(registry.open_game("pigtail"), "random", 0, 1)
    finding = bot.finding(played.forfeit.why)
    return "\n".join([finding.cause, *finding.advice, *finding.log])


@pytest.mark.parametrize("cause", SILENT)
def test_the_kinds_of_silence_are_told_apart(diagnosed, monkeypatch, cause):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    if cause == "It hangs":
        monkeypatch.setattr(check, "_SECONDS_OF_GRACE", 0.1)
    found = diagnosis(diagnosed("bot.py", SILENT[cause], Limits(0.5, 0.7)))
    assert [each for each in SILENT if each in found] == [cause]


@pytest.mark.parametrize(("source", "advice"), WRONG)
def test_a_protocol_error_is_explained(diagnosed, source, advice):
    assert advice in diagnosis(diagnosed("bot.py", source, Limits(60)))


def test_a_file_is_checked_alone_as_in_a_tournament(facedown, tmp_path):
    (tmp_path / "helper.py").write_text("MOVE = 'draw'")
    (tmp_path / "bot.py").write_text(f"import helper\n{LOOP}print(helper.MOVE, flush=True)")
    with zipfile.ZipFile(tmp_path / "ada.zip", "w") as archive:
        for name in ("bot.py", "helper.py"):
            archive.write(tmp_path / name, name)
    alone = facedown("check-bot", "pigtail", "bot.py")
    assert (alone.returncode, "No module named 'helper'" in alone.stdout) == (1, True)
    for whole in ("ada.zip", f"cmd:{shlex.quote(sys.executable)} bot.py"):
        assert facedown("check-bot", "pigtail", whole, "-o", "ranks=2").returncode == 0
    assert facedown("check-bot", "pigtail", "nobody.py").returncode == 2


def test_the_first_commands_of_the_page_work(facedown):
    for line in re.search("```sh\n(.*?)```", PAGE, re.DOTALL)[1].splitlines():
        line = line.replace("cmd:python", f"cmd:{shlex.quote(sys.executable)}")
        quick = ["--games", 2, "--judge", 0] if " match " in line else []
        done = facedown(*shlex.split(line, comments=True)[1:], *quick, typed="draw\nquit\n")
        assert done.returncode == 0, line
        assert "forfeits." not in done.stderr


def test_the_page_s_programs_play(facedown, tmp_path, capsys):
    playing, serving = re.findall("```python\n(.*?)```", PAGE, re.DOTALL)
    exec(playing, {})
    assert int(capsys.readouterr().out) > 10
    (tmp_path / "bot.py").write_text(serving)
    assert "The bot works" in facedown("check-bot", "pigtail", "bot.py").stdout


def test_a_function_gets_the_turn_line_and_cannot_spoil_the_game():
    def vandal(turn):
        assert list(turn) == ["game", "options", "seat", "view", "legal"]
        turn["view"]["hand"].clear()
        turn["options"].clear()
        return "draw"

    match = api.play("pigtail", "classic", vandal, options={"ranks": 4}, seed=1)
    tidy = api.play("pigtail", "classic", lambda turn: "draw", options={"ranks": 4}, seed=1)
    assert match.result is not None
    assert match.record() == tidy.record().replace("<lambda>", "vandal")


@pytest.mark.parametrize(
    ("player", "error"),
    [
        (lambda turn: None, api.UnreadableMove),
        (lambda turn: "play SQ", api.IllegalMove),
        (lambda turn: turn["hand"], KeyError),
        ("genius", api.BadInput),
    ],
)
def test_a_function_s_mistake_is_raised_where_a_debugger_can_see_it(player, error):
    with pytest.raises(error):
        api.play("pigtail", player)
