"""Loading a game's file, and the version of its rules."""

import json
import pickle
import shutil
from random import Random

import pytest

import facedown
from facedown import registry
from facedown.bots.turn_lines import read_turn
from facedown.errors import BadGame, BadInput
from facedown.game_files import digest
from tests.own_games.coin import CHANGED, COIN, write

BY_A_MODULE = COIN.replace("data[0] == data[1]", "found(data)").replace(
    "def winner(self, data):", "def winner(self, data):\n        from rules import found"
)


def winner(game):
    return facedown.play(game, "cautious", "cautious").result["winner"]


def version(path):
    return registry.spec(registry.load(path)).game.version


def in_class(line):
    return COIN.replace("    def set_up", f"    {line}\n\n    def set_up")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1\ndef f(:\n", "coin.py, line 2: SyntaxError"),
        ("def f():\n    return 1 / 0\nf()", "line 2: ZeroDivisionError: division by zero [return"),
        ("import sys\nsys.exit(0)", "line 2: SystemExit"),
        ("input('Your move?')", "line 1: EOFError"),
        ("import no_such_thing", "line 1: ModuleNotFoundError"),
        ("\0", "null bytes"),
        ("", "GAME = kit.GameSpec(MyGame)"),
        (COIN + "GAME = Coin", "GAME = kit.GameSpec(MyGame)"),
        (COIN + "GAME = kit.GameSpec(Coin())", "subclass of kit.Game"),
        (COIN.replace("def winner", "def wins"), "must define: winner"),
        (COIN.replace("flow =", "table ="), "must define: flow"),
        (in_class("def __init__(self): pass"), "super().__init__(options)"),
        (in_class("name = 'pigtail'"), 'already called "pigtail"'),
        (in_class("name = '../up'"), "cannot be the name"),
        (in_class("name = 'con'"), "cannot be the name"),
        (in_class("version = None"), "version must be"),
        (COIN.replace('{"cautious"', '{"human"'), "cannot be the name"),
        (COIN.replace(": cautious}", ": 'left'}"), "must be a function"),
    ],
    ids=range(18),
)
def test_a_file_that_fails_is_named_with_its_cause(tmp_path, source, cause):
    before = registry.names()
    with pytest.raises(BadGame) as refusal:
        registry.load(write(tmp_path, source))
    assert str(tmp_path / "coin.py") in str(refusal.value)
    assert cause in str(refusal.value)
    assert registry.names() == before


def test_one_failure_stops_no_other_game(tmp_path):
    first, second = write(tmp_path / "a"), write(tmp_path / "b", CHANGED)
    other = write(tmp_path, COIN.replace("Coin", "Penny"))
    paths, said = [tmp_path / "missing.py", first, second, first, other], []
    assert set(registry.load_all(map(str, paths), said.append)) == {"coin", "penny"}
    assert len(said) == 2
    assert "missing.py cannot be read" in said[0]
    assert "already called" in said[1]
    assert winner("coin") == 0


def test_a_file_runs_again_only_when_it_has_changed(tmp_path, capsys):
    path = write(tmp_path, COIN + "print('ran')")
    old = facedown.Match(path)
    assert winner(str(path)) == 0
    assert capsys.readouterr() == ("", "ran\n")
    write(tmp_path, CHANGED.replace('return "left"', 'return "right"'))
    assert winner(path) == 1
    assert old.suggest(1, "cautious") == "left"
    assert facedown.Match("coin").suggest(1, "cautious") == "right"


def test_each_game_has_its_own_modules_and_they_count_in_its_version(tmp_path):
    versions = set()
    for seat, sign in enumerate(("==", "!=")):
        path = write(tmp_path / str(seat), "import random\n" + BY_A_MODULE)
        write(path.parent, "raise SystemExit", "random.py")
        write(path.parent, "from parts.hands import found", "rules.py")
        write(path.parent / "parts", f"found = lambda x: x[0] {sign} x[1]", "hands.py")
        assert winner(path) == seat
        versions.add(version(path))
    assert len(versions) == 2


def test_another_process_can_be_given_the_code_without_the_files(tmp_path):
    path = write(tmp_path / "game", BY_A_MODULE)
    write(path.parent, "found = lambda x: False", "rules.py")
    sent = pickle.dumps(registry.file_of(registry.load(path)))
    registry.forget("coin")
    shutil.rmtree(path.parent)
    registry.adopt(pickle.loads(sent))
    assert winner("coin") == 1


def test_the_digest_follows_the_code_and_not_its_layout(tmp_path):
    laid_out = "\ufeff# Mine.\n\n" + COIN.replace("Find the", "Seek a").replace('"left"', "'left'")
    assert version(write(tmp_path, laid_out.replace("\n", "\r\n"))) == version(write(tmp_path))
    assert version(write(tmp_path, CHANGED)) != version(write(tmp_path))
    assert digest([b"if a:\n b\nc"]) != digest([b"if a:\n b\n c"])
    assert digest([b"{**a, b: c}"]) != digest([b"{b: a, **c}"])
    # Records hold it, so it must never change, on any version of Python.
    assert digest(["def f(x): return f'{x:>{x}}é', 1.5, None".encode()]) == "a28789fff59e"


@pytest.mark.parametrize("place", ['"data/hands.txt"', '"data" / "hands.txt"'])
def test_a_data_file_counts_in_the_version_if_the_code_names_it(tmp_path, place):
    hands = f"(Path(__file__).parent / {place}).read_text().split()"
    path = write(tmp_path, "from pathlib import Path\n" + COIN.replace('["left", "right"]', hands))
    write(tmp_path / "data", "left\nright\n", "hands.txt")
    first = version(path)
    write(tmp_path / "data", "left\r\nright\r\n", "hands.txt")
    write(tmp_path, "{}", "strategy.json")
    assert version(path) == first
    write(tmp_path / "data", "left\nright\npocket\n", "hands.txt")
    assert version(path) != first


def test_a_record_replays_only_under_its_own_rules(tmp_path):
    path, record = write(tmp_path), tmp_path / "game.jsonl"
    record.write_text(facedown.play(path, "cautious", "cautious").record())
    registry.forget("coin")
    with pytest.raises(BadInput, match="must be loaded first"):
        facedown.Match.load(record)
    with pytest.raises(BadInput, match="coin has changed"):
        facedown.Match.load(record, game=write(tmp_path, CHANGED))
    assert facedown.Match.load(record, game=write(tmp_path)).result["winner"] == 0


@pytest.mark.parametrize(("stated", "stored"), [(1, None), (2, 2), ("'spring'", "spring")])
def test_a_stated_version_outlasts_an_edit(tmp_path, stated, stored):
    source, record = in_class(f"version = {stated}"), tmp_path / "game.jsonl"
    record.write_text(facedown.Match(write(tmp_path, source)).record())
    assert json.loads(record.read_text()).get("rules") == stored
    assert facedown.Match.load(record, game=write(tmp_path, source + "EXTRA = 1")).to_move


def test_a_games_own_agent_is_described_by_its_docstring(tmp_path):
    labels = registry.agent_labels(registry.load(write(tmp_path)))
    assert labels["cautious"] == "Cautious: Always takes the left hand"
    assert registry.default_agent("coin") in labels


@pytest.mark.parametrize("name", ["{folder}/coin.py", "./coin.py", "coin.py", "coin", "coin:GAME"])
def test_only_the_host_makes_a_file_run(tmp_path, monkeypatch, ada, name):
    ran, name = tmp_path / "ran", name.format(folder=tmp_path)
    path = write(tmp_path, f"open({str(ran)!r}, 'w').close()\n{COIN}")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    header = json.dumps({"facedown": 1, "game": name})
    with pytest.raises(BadInput, match="There is no game"):
        facedown.Match.load(write(tmp_path, header, "game.jsonl"))
    with pytest.raises(BadInput, match="There is no game"):
        read_turn(json.dumps({"game": name, "seat": 0, "view": {}}).encode(), Random())
    assert "There is no game" in ada.post("/tables", game=name).text
    upload = ada.site.client.post("/api/films", content=header, headers=ada.headers)
    assert "There is no game" in upload.text
    assert ada.post(f"/games/{name}/rules", options={}).status_code in (404, 405)
    assert not ran.exists()
    registry.find(path)
    assert ran.exists()
