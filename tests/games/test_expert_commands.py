"""`advise`, `solve` and the expert as an opponent, through the ways in that all games share."""

import json
import subprocess
import sys
import threading

import pytest

from facedown import registry, warm_up
from facedown.engine.expert import LazyExpert
from tests.server.site import SHORT_GAMES, Site

GUESS = {"game": "hitblow", "seat": 0, "view": {"phase": "guess", "guesses": []}}


def after(*answers):
    guesses = [{"code": code, "hits": hits, "near": near} for code, hits, near in answers]
    return json.dumps(GUESS | {"view": {"phase": "guess", "guesses": guesses}})


def test_advice_goes_on_after_a_position_that_cannot_occur(facedown):
    lines = [after(("0123", 0, 0), ("4567", 0, 0)), "{", after(("0123", 0, 0))]
    done = facedown("advise", typed="\n".join(lines))
    impossible, broken, fine = map(json.loads, done.stdout.splitlines())
    assert (list(impossible), list(broken), done.returncode) == (["error"], ["error"], 0)
    assert fine["candidates"] == 6 * 5 * 4 * 3


def test_a_racers_advice_reads_the_other_seats_answers(facedown):
    impossible = [{"code": code, "hits": 0, "near": 0} for code in ("0123", "4567")]
    own = [{"code": code, "hits": 0, "near": 1} for code in ("0123", "4567")]
    view = {"phase": "guess", "guesses": own, "other": impossible}
    line = json.dumps(GUESS | {"options": {"mode": "race"}, "view": view})
    assert "other seat" in json.loads(facedown("advise", typed=line).stdout)["error"]


def test_solve_writes_its_facts_and_its_tree(facedown, tmp_path):
    small = ("-o", "length=3", "-o", "symbols=3", "-o", "repeats=true")
    facts = json.loads(facedown("solve", "hitblow", *small, "--json", "--export", "t").stdout)
    assert (facts["total"], facts["proven"]) == (73, True)
    assert json.loads((tmp_path / "t").read_text())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hitblow", "--aim", "points"], "takes no --aim"),
        (["hitblow", "--export", "no/folder"], "cannot be written"),
        (["hitblow", "--seconds", "nan"], "seconds"),
        (["arena", "--aim", "glory"], "glory"),
        (["seabattle"], "too large"),
    ],
)
def test_solve_refuses_before_it_starts(facedown, arguments, cause):
    done = facedown("solve", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_the_expert_plays_a_game_in_the_terminal_without_preparing(facedown):
    shown = facedown("play", "hitblow", "--vs=expert", "--seat=1", typed="7281\n").stdout
    assert "The expert is preparing." not in shown
    assert "Expert wins." in shown


def test_a_game_against_classic_loads_no_solver():
    program = """
import sys, facedown, facedown.cli.app, facedown.server.app
for game in facedown.GAMES:
    match = facedown.Match(game)
    while match.to_move:
        match.play(match.to_move[0], match.suggest(match.to_move[0]))
print({"numpy", "numba"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_a_table_shows_that_the_expert_is_preparing_and_then_its_move(tmp_path, monkeypatch):
    fresh = LazyExpert("facedown.games.hitblow.expert:EXPERT")
    go_on = threading.Event()
    monkeypatch.setattr(fresh.expert, "answers_unprepared", lambda game: False)
    monkeypatch.setattr(warm_up, "is_compiled", lambda expert, game: go_on.wait(20))
    monkeypatch.setitem(registry.agents("hitblow"), "expert", fresh)
    monkeypatch.setattr("facedown.tables.room.PATIENCE", 0)
    with Site(tmp_path / "games.db") as site:
        ada = site.guest("Ada")
        path = ada.open("hitblow", options=SHORT_GAMES["hitblow"], opponent="expert")
        with ada.socket(path) as socket:
            waiting = socket.receive_json()
            go_on.set()
            ready = socket.receive_json()
    assert (waiting["preparing"], waiting["to_move"]) == (True, [0, 1])
    assert (ready["preparing"], ready["to_move"]) == (False, [0])
