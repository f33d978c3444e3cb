"""In poker, a bot that always bets wins more hands than best play does, and fewer chips."""

import sys
from collections import Counter
from pathlib import Path

import pytest

from facedown import registry
from facedown.bots.player import ComputerPlayer
from facedown.bots.sandbox import support
from facedown.bots.series_report import play_series
from facedown.bots.stakes import has_payoffs
from facedown.engine.replay import replay
from tests.tournaments.classes import bot, finish, hand_in, records, standings

KUHN = Path(__file__).parents[2] / "examples/games/kuhn_poker.py"
SENTENCE = "only a win of 2 is a whole point"
WILD = '"bet" if "bet" in turn["legal"] else "call"'
MEEK = '"check" if "check" in turn["legal"] else "fold"'
TIGHT = f'({MEEK}) if "J" in view["cards"] else ({WILD})'


def wild(turn):
    return "bet" if "bet" in turn.legal else "call"


def tight(turn):
    if "J" not in turn.view["cards"]:
        return wild(turn)
    return "check" if "check" in turn.legal else "fold"


def report_on(game, first, second, games, **how):
    players = ComputerPlayer("a", first), ComputerPlayer("b", second)
    return play_series(game, *players, games, judged=0, **{"seed": 1} | how)


def test_a_match_is_scored_by_chips(load):
    game, chips = load(KUHN), []

    def count(played):
        chips.append(game.payoff(played.match.state.data) * (-1 if played.seat else 1))

    report = report_on(game, wild, tight, 600, keep=count)
    result = report.to_json()
    assert result["wins"] == sum(x > 0 for x in chips) >= result["losses"]
    assert result["score"] == pytest.approx(0.5 + sum(chips) / 600 / 4)
    assert result["stronger"] == "b"
    assert SENTENCE in report.sentences("a", "b")[1]


def test_resigning_costs_the_highest_stake(load):
    def quitter(turn):
        return "resign" if tight(turn) == "fold" else tight(turn)

    game = load(KUHN)
    folds, resigns = (report_on(game, x, wild, 100).to_json() for x in (tight, quitter))
    assert resigns["losses"] == folds["losses"]
    assert resigns["score"] < folds["score"]


def test_equal_players_are_seldom_parted_early(load):
    game = load(KUHN)
    random = registry.agent(game.name, "random")
    reports = (report_on(game, random, random, 100, seed=x, until_decided=True) for x in range(40))
    assert sum(report.is_decided for report in reports) <= 2


def test_no_built_in_game_has_its_records_replayed_for_payoffs():
    games = ("seabattle", "hitblow", "pigtail", "arena")
    assert not any(has_payoffs(registry.open_game(name, {})) for name in games)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a sandbox")
def test_a_tournament_is_ranked_by_chips(tmp_path):
    if not support().is_sandbox:
        pytest.skip("needs a sandbox")
    folder, out = hand_in(tmp_path / "class", wild=bot(WILD), tight=bot(TIGHT)), tmp_path / "out"
    said = finish(["tournament", KUHN, folder, "--out", out, "--games", 40, "--seed", 1])
    chips = Counter()
    for name, record in records(out).items():
        match = replay(record, registry.open_game, source=name)
        won = match.game.payoff(match.state.data)
        chips.update(dict(zip(match.record.players, (won, -won), strict=True)))
    table = standings(out)
    assert chips["tight"] > 0
    assert int(table["tight"]["wins"]) <= int(table["wild"]["wins"])
    assert [table[name]["rank"] for name in ("tight", "wild")] == ["1", "2"]
    assert int(table["tight"]["rating"]) > int(table["wild"]["rating"])
    page = (out / "index.html").read_text("utf-8")
    assert f">{20 + chips['tight'] / 4:.2f}<" in page
    assert SENTENCE in said
    assert SENTENCE in page
