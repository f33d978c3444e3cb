"""In the pseudo-language, the only English left is notation, names and flags."""

import json
import os
import re
import subprocess
import sys

import pytest

from facedown import registry
from facedown.cli.replay import open_record
from facedown.coach.review import review
from facedown.i18n import page_messages, use_language
from facedown.inspector.describe import describe_game
from facedown.inspector.diagram import figures_of
from facedown.inspector.lines import read_switches
from facedown.replays import export
from facedown.replays.export import export_page
from facedown.terminal.console import Console
from facedown.terminal.paper import PaperSession
from facedown.terminal.replay import print_replay
from facedown.terminal.reviews import tell_moves, tell_summary
from tests.languages.pseudo import disguise

CELLS = [f"{column}{row}" for column in "abcde" for row in range(1, 6)]
GAMES = {
    "seabattle": ({"size": 5, "fleet": [2, 1]}, ["?!", "a1", "random", "done", "hint", *CELLS]),
    "hitblow": ({"length": 3, "symbols": 4, "tries": 2}, ["?!", "123", "hint", "hint", "123"]),
    "pigtail": ({"ranks": 2}, ["?!", "d", "hint", "hint", "hint", *["d"] * 8]),
    "arena": ({"fights": 1}, ["Nan", "?!", "hint", "hint", *["a"] * 99]),
}
PAPER = {"seabattle": "a1 miss", "hitblow": "123 1 3", "pigtail": "d h", "arena": "Nan"}
NAMES = {"Aventurer", "Nan", "qq"}  # The bestiary holds its own translations.


def english_in(text):
    return set(re.findall("[A-Za-z]{3,}", text)) - NAMES


def without_notation(log):
    """An event's line ends with the move or the luck, as a record keeps it."""
    return re.sub(r"(?m)^(# .*?|\s+\d+\. .*?): .*$", r"\1", log)


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_its_trace_replay_and_review(pseudo, play, at_the_keyboard, tmp_path, game):
    options, typed = GAMES[game]
    file, log = tmp_path / "1", read_switches("all")
    shown = play(game, "help", *typed, tongue=pseudo, options=options, log=log, record=file)
    match = open_record(file)
    assert match.result is not None
    assert disguise("Classic") in shown
    assert match.record.players[1] == "classic"
    assert english_in(without_notation(shown.replace(str(file), ""))) == set()

    def look_back():
        print_replay(match.record, "1", Console(), frozenset())
        print("=====")
        found = review(match.record)
        tell_moves(Console(), found)
        tell_summary(Console(), found)

    story, verdicts = at_the_keyboard(look_back, tongue=pseudo).split("=====")
    assert english_in(without_notation(story) + verdicts) == set()


@pytest.mark.parametrize("game", GAMES)
def test_plain_mode_and_a_paper_game(pseudo, play, at_the_keyboard, monkeypatch, game):
    options, typed = GAMES[game]
    monkeypatch.setenv("FACEDOWN_PLAIN", "1")
    shown = play(game, *typed[:6], "board", tongue=pseudo, options=options)
    notebook = PaperSession(registry.open_game(game, options))
    shown += at_the_keyboard(notebook.run, "?!", PAPER[game], "undo", tongue=pseudo)
    assert english_in(shown) == set()


@pytest.mark.parametrize("game", GAMES)
def test_the_diagrams(pseudo, game):
    with use_language(pseudo):
        figures = list(figures_of(describe_game(game)))
    words = [line.words for figure in figures for box in figure.boxes for line in box.lines]
    words += [line for figure in figures for arrow in figure.arrows for line in arrow.lines]
    assert english_in(" ".join(words)) == set()


def test_a_saved_replay_carries_its_catalogue_and_its_own_diagrams(
    pseudo, play, tmp_path, monkeypatch
):
    monkeypatch.setattr(export, "messages_for_page", page_messages.messages_for_page.__wrapped__)
    play("pigtail", "resign", record=tmp_path / "g")
    with use_language("ja"):
        page = export_page(open_record(tmp_path / "g").record)
    payload = json.loads(re.search('id="payload">(.*?)</script>', page)[1])
    assert disguise("Turns") in payload["diagrams"]["P1.svg"]
    messages = payload["catalogue"]["messages"]
    assert messages["Next move"] == disguise("Next move")
    assert messages["a card\x04Play"] == disguise("Play")
    assert "quit: leave the program." not in messages


EVERY_PAGE_AND_SLIP = """
import pathlib, sys
from facedown.cli import main
from facedown import i18n
i18n.CATALOGUES = pathlib.Path(sys.argv[1])

def run(line):
    sys.argv[1:] = line.split()
    try:
        main()
    except SystemExit:
        pass

run("--lang ja")
from facedown.cli.app import app
for command in app.registered_commands:
    run(f"{command.name or command.callback.__name__.replace('_', '-')} -h --lang=ja")
for line in (
    "users", "users import -h", "x", "play", "play x", "play x y", "play x --y", "play x --seat",
    "play x --seat 2", "play x --seat y", "play x --hints=y", "automata --format x", "replay x",
    "bot x --move-time y", "play pigtail -o ranks=x",
):
    run(f"--lang ja {line}")
"""


def test_help_and_usage_errors(pseudo_catalogues):
    command = [sys.executable, "-c", EVERY_PAGE_AND_SLIP, pseudo_catalogues]
    environment = os.environ | {"COLUMNS": "80"}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)
    assert done.stdout.count(disguise("Usage")) > 15
    assert done.stderr.count("facedown: ") == 14
    # What is typed stays English: a call, the first column of a table, and lists of values.
    prose = re.sub(r"(?m)facedown.*$|^  \S.*?  ", "", done.stdout)
    values = {
        *registry.GAMES,
        *registry.AGENTS,
        "json",
        "dot",
        "mermaid",
        "svg",
        "python",
        "java",
        "cpp",
        "facedown",
    }
    assert english_in(prose) <= values
    assert english_in(re.sub(r"--[\w-]+|GAME|ranks", "", done.stderr)) <= values
