"""Wide characters, old encodings and plain mode."""

import io
import re
import sys

import pytest
from rich.cells import cell_len

from facedown import registry
from facedown.engine.presenter import Span
from facedown.terminal.charts import draw_chart
from facedown.terminal.console import Console
from facedown.terminal.streams import can_show, configure_stdio
from facedown.text import clip, wrap
from tests.languages.pseudo import disguise

OLD_ENCODINGS = ["ascii", "cp437", "cp866", "cp1251", "gbk"]
OPENINGS = {
    "seabattle": (None, ["random", "done", "a1", "board"]),
    "hitblow": ({"preset": "mastermind", "symbols": 10}, ["1234", "5678", "board"]),
    "pigtail": (None, [*["d"] * 9, "board"]),
    "arena": (None, ["Nan", "a", "board"]),
}


def text_of(line):
    return "".join(span.text if isinstance(span, Span) else span for span in line)


def test_two_boards_line_up_under_wide_titles(pseudo, play):
    shown = play("seabattle", "random", "done", tongue=pseudo).splitlines()
    top = max(at for at, line in enumerate(shown) if "A B C" in line)
    titles, letters = shown[top - 1], shown[top]
    second_title = titles.index(disguise("Classic"))
    assert cell_len(titles[:second_title]) == letters.rindex("   A B C")
    assert cell_len(titles) <= 80


def test_the_coachs_pictures_line_up_with_wide_labels():
    bars = [{"label": x, "share": 0.5, "text": "50%"} for x in ("黑桃を出す", "Взять", "抽牌")]
    cells = [[{"share": 1, "text": "9", "move": None}] * 2] * 2
    grid = {"kind": "grid", "columns": ["赤", "1"], "rows": ["１桁目", "2"], "cells": cells}
    for picture in ({"kind": "bars", "bars": bars}, grid):
        _caption, *lines = draw_chart({"caption": "", **picture})
        assert len({cell_len(text_of(line)) for line in lines}) == 1


def test_wide_text_is_wrapped_and_clipped_by_columns():
    lines = wrap("山札から引く。同じスートなら、場札を全部取る。", 12)
    assert lines == ["山札から引", "く。同じスー", "トなら、場札", "を全部取る。"]
    assert wrap("  a ship's length", 10) == ["  a ship's", "length"]
    assert clip("猪尾巴大师", 7) == "猪尾巴…"


@pytest.fixture
def old_console(monkeypatch):
    def use(encoding):
        screen = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
        monkeypatch.setattr(sys, "stdout", screen)
        configure_stdio()
        return lambda: screen.buffer.getvalue().decode(encoding)

    return use


@pytest.mark.parametrize("encoding", OLD_ENCODINGS)
def test_an_old_console_gets_stand_ins_and_no_question_marks(play, old_console, encoding):
    shown = old_console(encoding)
    for game, (options, typed) in OPENINGS.items():
        play(game, "help", *typed, options=options)
    console = Console()
    console.graph(range(8))
    console.picture(
        {"kind": "bars", "caption": "", "bars": [{"label": "", "share": 0.5, "text": ""}]}
    )
    assert "?" not in re.sub(r"(?m)^.*the secret$", "", shown())
    assert "@ ship" in shown()
    assert "_.-:=+*#" in shown()
    assert re.search(r"\[[SHCD]\w+\]", shown())


@pytest.mark.parametrize(
    ("encoding", "languages"),
    [("ascii", "en ca"), ("cp866", "en ru ca"), ("gbk", "en ru ja zh ca")],
)
def test_a_language_is_spoken_only_where_its_script_can_be_shown(old_console, encoding, languages):
    old_console(encoding)
    assert [x for x in ("en", "ru", "ja", "zh", "ca") if can_show(x)] == languages.split()


def test_a_console_without_the_script_says_so_and_goes_on(facedown, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp437")
    done = facedown("--lang", "ru", "play", "pigtail", "--seed", 1, typed="lang zh\nd\n")
    assert "cannot show the language ru" in done.stderr
    assert "cannot show the language zh" in done.stdout
    assert "You drew S2." in done.stdout


@pytest.mark.parametrize("game", registry.GAMES)
def test_plain_mode_has_only_words(play, monkeypatch, game):
    monkeypatch.setenv("FACEDOWN_PLAIN", "1")
    options, typed = OPENINGS[game]
    shown = play(game, *typed, options=options)
    assert re.findall(r"[^\w\s.,:;!?'&()/>-]|\.\.|  ", shown) == []
    assert len(shown.split(">")[-2].splitlines()) > 2  # The answer to `board`.


def test_in_plain_mode_board_tells_what_each_turn_leaves_out(play, monkeypatch):
    monkeypatch.setenv("FACEDOWN_PLAIN", "1")
    *_, turn, board, _end = play("seabattle", "random", "done", "a1", "board").split(">")
    assert "Misses" not in turn
    assert "Classic's fleet: Lengths afloat: 4, 3, 3, 2, 2, 2, 1, 1, 1, 1. Misses: A1." in board
