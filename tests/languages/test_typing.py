"""Native words at the prompt, and changing language in mid-game."""

import plistlib
import shutil
from unittest.mock import Mock

import pytest

from facedown import registry
from facedown.cli.replay import open_record
from facedown.cli.settings import _desktop_languages, system_language, take_settings
from facedown.i18n import join_list, join_sentences, use_language
from facedown.terminal.paper import PaperSession
from tests.languages.pseudo import disguise


def native(*lines):
    return [" ".join(disguise(x) if x.isalpha() else x for x in line.split()) for line in lines]


@pytest.mark.parametrize(
    ("game", "typed"),
    [
        ("seabattle", ["ship 3", "a1 down", "back", "rotate", "c3", "random", "done", "e5"]),
        ("pigtail", [*["draw"] * 9, "play spades", "hearts", "clubs", "diamonds"]),
        ("arena", ["fight 矮人", "attack", "d", "feint", "maneuver"]),
        ("hitblow", ["blow", "1234", "board", "again", "5678"]),
    ],
)
def test_native_words_do_what_the_english_ones_do(pseudo, play, tmp_path, game, typed):
    typed = ["help", *typed, "resign"]
    shown = play(game, *native(*typed), tongue=pseudo)
    shutil.rmtree(tmp_path / "home")  # Arena remembers whom the player has met.
    assert shown == play(game, *typed, tongue=pseudo)
    assert disguise("resigned.") in shown


def test_a_native_word_means_nothing_in_another_language(pseudo, play):
    assert "is not a card or a suit" in play("pigtail", disguise("quit"))


def test_japanese_and_chinese_need_no_space_after_a_word(play):
    assert play("seabattle", "船3", "a1縦") == play("seabattle", "ship 3", "a1 down")


def test_lang_switches_in_mid_game_and_costs_no_move(pseudo, play, tmp_path):
    shown = play("pigtail", "d", "lang xx", "lang", f"lang {pseudo}", "d", record=tmp_path / "g")
    before, after = shown.split("change your language.")
    assert 'There is no language "xx"' in before
    assert "You drew" in before
    assert disguise("You drew") in after
    assert "Classic" not in after
    assert open_record(tmp_path / "g").view(0)["deck"] == 48


def test_two_people_each_keep_their_language_and_both_hear_the_news(pseudo, play):
    shown = play("pigtail", "d", f"lang {pseudo}", "d", "d", "resign", vs=None)
    prompts = [line for line in shown.splitlines() if line.endswith(">")]
    assert [line.isascii() for line in prompts] == [True, True, False, True, False]
    assert "Player 2 drew" in shown
    assert disguise("Player 1 drew") in shown
    assert "Player 1 wins." in shown
    assert disguise("Player 1 wins.") in shown


def test_a_paper_game_keeps_its_native_entries_after_a_switch(pseudo, at_the_keyboard):
    notebook = PaperSession(registry.open_game("pigtail", {"ranks": 2}))
    typed = [*native("drew hearts", "drew clubs", "undo"), "lang en"]
    last_page = at_the_keyboard(notebook.run, *typed, tongue=pseudo).split(">")[-2]
    assert "  1. You drew" in last_page


def test_lists_and_sentences_are_joined_as_the_language_does():
    assert (join_list([1, 2]), join_sentences(["A.", None, "B."])) == ("1, 2", "A. B.")
    with use_language("zh"):
        assert (join_list([1, 2]), join_sentences(["甲。", "乙。"])) == ("1、2", "甲。乙。")


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("--lang ru play arena", ("ru", False, ["play", "arena"])),
        ("users list --plain --lang=ca", ("ca", True, ["users", "list"])),
        ("replay -- --plain", (None, False, ["replay", "--", "--plain"])),
    ],
)
def test_lang_and_plain_may_stand_anywhere(line, wanted):
    assert take_settings(line.split()) == wanted


@pytest.mark.parametrize(
    ("variables", "wanted"),
    [
        ({"LANG": "ca_ES@valencia"}, "ca"),
        ({"LANGUAGE": "de:zh_CN", "LANG": "ru"}, "zh"),
        ({}, "en"),
    ],
)
def test_the_locale_is_followed(monkeypatch, variables, wanted):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == wanted


def test_windows_and_macos_are_asked_for_their_language(monkeypatch, tmp_path):
    windows = Mock(**{"kernel32.GetUserDefaultUILanguage.return_value": 0x0419})
    monkeypatch.setattr("ctypes.windll", windows, raising=False)
    assert _desktop_languages("win32") == ["ru_RU"]

    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    assert _desktop_languages("darwin") == []
    file = tmp_path / "Library" / "Preferences" / ".GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    file.write_bytes(plistlib.dumps({"AppleLanguages": ["ja-JP", "en"]}, fmt=plistlib.FMT_BINARY))
    assert _desktop_languages("darwin") == ["ja-JP", "en"]
