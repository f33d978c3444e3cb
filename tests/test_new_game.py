"""`new-game` writes a game that works, under the name that was typed, and harms nothing."""

import shlex

import pytest

from facedown import registry
from facedown.cli.new_game import new_game
from facedown.errors import BadInput


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    known = registry.names()
    yield
    for name in set(registry.names()) - set(known):
        registry.forget(name)


@pytest.mark.parametrize(
    ("typed", "file", "name", "title"),
    [
        ("duel", "duel.py", "duel", "Duel"),
        ("My Game", "My Game.py", "my_game", "My Game"),
        ("my-game.py", "my-game.py", "my_game", "My game"),
        ("Tic-Tac-Toe.PY", "Tic-Tac-Toe.py", "tic_tac_toe", "Tic-Tac-Toe"),
        ("games/x", "games/x.py", "x", "X"),
        ("2048", "2048.py", "2048", "2048"),
        ("Моя игра", "Моя игра.py", "game_1fd6f802", "Моя игра"),
        ("Ada's $1 bet", "Ada's $1 bet.py", "adas_1_bet", "Ada's $1 bet"),
        ('A "big" \\ one', 'A "big" \\ one.py', "a_big_one", 'A "big" \\ one'),
        ("Cançó", "Cançó.py", "canco", "Cançó"),
        ("class", "class.py", "class", "Class"),
    ],
)
def test_a_name_is_taken_as_people_type_it(typed, file, name, title, tmp_path, capsys):
    new_game(typed)
    (path,) = {shlex.split(line)[-1] for line in capsys.readouterr().out.splitlines()[1:]}
    assert (tmp_path / file).samefile(path)
    assert registry.find(path) == name
    assert registry.spec(name).title == title


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((name, "would hide the Python module") for name in ("random", "numpy.py", "facedown")),
        *((name, "already called") for name in ("pigtail", "new/Arena.py")),
        *((name, "letters or digits") for name in ("", "?!", "games/", "..", "a\nb")),
        *((name, "cannot be the name") for name in ("human", "con", "x" * 300)),
    ],
)
def test_a_name_that_cannot_work_is_refused_and_nothing_is_written(typed, cause, tmp_path):
    with pytest.raises(BadInput, match=cause):
        new_game(typed)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("work", ["# A week's work.", ""])
def test_no_file_is_replaced(work, tmp_path):
    (tmp_path / "duel.py").write_text(work)
    with pytest.raises(BadInput, match="already exists"):
        new_game("duel")
    assert (tmp_path / "duel.py").read_text() == work
