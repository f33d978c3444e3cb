"""In Russian, Sea Battle is shown in the letters that a Russian keyboard types."""

import re
from random import Random

import pytest

from facedown import registry
from facedown.cli.replay import open_record
from facedown.coach.advice import page
from facedown.coach.review import review
from facedown.engine.match import Match
from facedown.errors import BadInput
from facedown.games.seabattle import grid, notation
from facedown.games.seabattle.editor import FleetEditor
from facedown.i18n import use_language
from facedown.inspector.lines import read_switches
from facedown.replays.film import make_film
from facedown.terminal.console import Console
from facedown.terminal.replay import print_replay
from facedown.terminal.reviews import tell_moves
from tests.playing import finished
from tests.replays.films import unpack

SMALL = {"size": 6, "fleet": [3, 1]}
EVERY_CELL = [f"{letter}{row}" for letter in "абвгде" for row in range(1, 7)]


def latin_cells(text):
    return re.findall(r"\b[A-Oa-o][0-9]+\b", text)


def test_every_cell_is_typed_as_it_is_shown():
    with use_language("ru"):
        assert "".join(notation.columns(15)) == "АБВГДЕЖЗИКЛМНОП"
        assert notation.shown("A1-A4 F5 J10 O15") == "А1-А4 Е5 К10 П15"
        for name in grid.CELLS:
            for typed in (notation.shown(name), name):
                assert notation.parse(typed, 15, placing=False) == name


@pytest.mark.parametrize("tongue", ["en", "ca", "ja", "zh"])
def test_other_languages_keep_the_latin_letters(tongue):
    with use_language(tongue):
        assert (notation.columns(3), notation.shown("F5")) == (["A", "B", "C"], "F5")


@pytest.mark.parametrize("plain", ["0", "1"])
def test_a_game_is_told_in_russian_letters_and_recorded_in_latin(
    play, at_the_keyboard, monkeypatch, tmp_path, plain
):
    monkeypatch.setenv("FACEDOWN_PLAIN", plain)
    file = tmp_path / "game"
    placing = ["help", "?", *["hint"] * 3, "в1 вниз", "г2", "убрать е6", "е6", "готово"]
    shooting = ["help", "?", "Е5", "F5", "k1", "a1-a3", *["hint"] * 3, "board", *EVERY_CELL]
    shown = play("seabattle", *placing, *shooting, tongue="ru", options=SMALL, record=file)
    record = open_record(file).record
    assert "Вы стреляете в Е5" in shown
    assert "Вы уже стреляли в Е5." in shown
    assert "Клетки Л1 нет: поле идёт от А1 до Е6." in shown
    assert ("А Б В Г Д Е" in shown) == (plain == "0")
    assert '"C1-C3 F6"' in record.text()
    assert '"F5"' in record.text()

    def look_back():
        print_replay(record, "1", Console(), frozenset())
        tell_moves(Console(), review(record))

    story = at_the_keyboard(look_back, tongue="ru")
    assert "В1-В3 Е6" in story
    assert latin_cells(shown + story) == []


def test_the_log_names_a_shot_as_the_board_does(play):
    typed = ["в1-в3 е6", "Е5"]
    shown = play("seabattle", *typed, tongue="ru", options=SMALL, log=read_switches("all"))
    assert re.search("(?m)^# e2 .*: Е5$", shown)


@pytest.mark.parametrize("touching", [False, True])
def test_a_review_says_russian_letters_and_keeps_latin_moves(touching):
    record = finished(("seabattle", SMALL | {"touching": touching}), 1).record
    with use_language("ru"):
        moves = review(record)["moves"]
    assert latin_cells(" ".join(f"{x['said']} {x['best_said']} {x['why']}" for x in moves)) == []
    for shot in moves[2:]:
        assert {shot["move"], shot["best"]} <= grid.CELLS.keys()
    picture = moves[2]["picture"]
    assert picture["columns"] == list("АБВГДЕ")
    assert (picture["cells"][4][5]["move"], picture["cells"][4][5]["said"]) == ("F5", "Е5")


def test_a_paper_game_is_prefilled_in_russian_letters():
    game = registry.open_game("seabattle", SMALL)
    with use_language("ru"):
        found = page(game, ["Е1 ранил", "F2 hit"])
        wrong = page(game, ["Е1 ранил", "д2 ранил"])
    assert found["lines"] == ["Е1: ранил", "Е2: ранил"]
    assert (found["blanks"][0]["value"], found["hint"]["move"]) == ("Е3", "F3")
    assert "Е1-Е2" in found["hint"]["reason"]
    assert re.findall(r"\w[0-9]", wrong["summary"]) == ["Е1", "Д2"]


def test_the_editor_gives_its_reasons_in_russian_letters():
    editor = FleetEditor(registry.open_game("seabattle", SMALL).sea)
    with use_language("ru"):
        draft = editor.edit(editor.start(), "в1 вниз", Random(0))
        place = editor.show(draft)["places"]["D2"]
    assert place["ship"] == "D2"
    assert re.findall(r"\w[0-9]", place["fault"]) == ["Г2", "В1", "В3"]


def test_a_crooked_ship_is_refused_in_russian_letters():
    match = Match(registry.open_game("seabattle", SMALL))
    with use_language("ru"), pytest.raises(BadInput, match="Б1 и Г2"):
        match.read(0, "B1-D2")


def test_a_film_says_a_move_only_to_those_who_may_know_it():
    match = Match(registry.open_game("seabattle", SMALL))
    match.play(0, "C1-C3 F6")
    with use_language("ru"):
        own, rivals, _all = (x["frames"][1] for x in unpack(make_film(match.record))["reels"])
    assert (own["move"], own["said"]) == ("C1-C3 F6", "В1-В3 Е6")
    assert rivals["said"] is None
