"""A game from a file, on a server: worker processes solve it and review it."""

import pytest

from facedown import registry
from facedown.solver import solving
from tests.coach.test_general_coach import MATRIX
from tests.tables.clustered.cluster import eventually


@pytest.fixture
def game(monkeypatch, tmp_path):
    """The server's own process may load a solution, but never work one out."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(solving, "solved", lambda *_: pytest.fail("the server solved a game"))
    yield registry.load(MATRIX)
    registry.forget("matrix_game")


def test_a_weak_level_a_hint_a_review_and_progress(ada, game):
    path = ada.open(game, opponent="beginner", options={"stake": 7})
    assert len(ada.see(f"{path}/hint")["picture"]["bars"]) == 3
    eventually(lambda: ada.see(path)["to_move"] == [0])
    ada.move(path, "feather")
    (own,) = (x for x in ada.see(f"{path}/review")["moves"] if x["seat"] == 0)
    assert own["loss"] == pytest.approx(7, abs=0.1)
    (progress,) = ada.see("/progress")["games"]
    assert progress["history"][0]["loss"] == own["loss"]
    assert ada.post(f"/games/{game}/paper").status_code == 422


def test_an_unsolvable_game_says_why_and_does_not_hang(ada, game):
    path = ada.open(game, opponent="classic", options={"fault": "crash"})
    eventually(lambda: ada.see(path)["result"])
    assert "division by zero" in ada.get(f"{path}/record").text
    assert "division by zero" in ada.get(f"{path}/review").json()["detail"]
