"""`facedown solve` with a game's file."""

import json

import pytest

from tests.solver.small_games import EXAMPLES


def test_solve_gives_the_value_and_exports_the_strategy(facedown, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "out.json").write_text('{"strategy_for": "an_earlier_run"}')
    done = facedown("solve", EXAMPLES / "kuhn_poker.py", "--json", "--export", "out.json")

    facts = json.loads(done.stdout)
    assert (facts["game"], facts["exact"], facts["forgets"]) == ("kuhn_poker", True, None)
    assert facts["value"] == pytest.approx(-1 / 18, abs=1e-6)
    assert facts["exploitability"] < 1e-4

    rows = json.loads((tmp_path / "out.json").read_text())["views"]
    facing_a_bet = {x["view"]["cards"][1]: x for x in rows if x["view"]["betting"] == ["bet"]}
    calls = {card: row["mix"]["call"] for card, row in facing_a_bet.items()}
    assert calls == pytest.approx({"J": 0, "Q": 1 / 3, "K": 1}, abs=1e-3)
    assert facing_a_bet["K"]["values"] == pytest.approx({"call": 2, "fold": -1})
