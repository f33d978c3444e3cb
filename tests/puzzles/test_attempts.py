"""Puzzles on a server: one attempt counts, and the answer comes only after it."""

import json

import pytest

from facedown import registry
from facedown.coach.puzzles import Puzzle
from facedown.engine.expert import LazyExpert
from facedown.puzzles import models, service
from tests.playing import finished, rebuilt
from tests.puzzles.conftest import ONE_FITS, new_puzzle, stored
from tests.server.site import SHORT_GAMES
from tests.twins import twins

pytestmark = pytest.mark.usefixtures("hitblow")


def test_the_first_legal_move_counts_and_outlives_a_restart(site, ada):
    path = new_puzzle(ada)
    answer, before = stored(site, path).answer(), ada.see(path)
    assert before["solution"] is None
    assert answer.best[0] not in json.dumps(before)
    for no_move in ("12", "resign", "\0"):
        assert ada.post(f"{path}/attempt", move=no_move).status_code == 422
    site.restart()
    assert ada.see(path) == before

    wrong = ada.post(f"{path}/attempt", move=answer.tempting).json()
    assert (wrong["is_right"], wrong["best"], wrong["why"]) == (False, [*answer.best], answer.why)
    assert wrong["refutation"]
    assert ada.post(f"{path}/attempt", move=answer.best[0]).json() == wrong
    assert ada.see(path) == before | {"solution": wrong}


def test_a_miss_comes_back_the_next_day_and_a_solved_puzzle_does_not(site, ada):
    solved, given_up = new_puzzle(ada), new_puzzle(ada)
    right = ada.post(f"{solved}/attempt", move=stored(site, solved).answer().best[0]).json()
    assert (right["is_right"], right["refutation"]) == (True, None)
    assert ada.post(f"{given_up}/attempt", move=None).json()["best"]
    assert ada.see("/mistakes")["due"] == 0
    site.time += 86_400
    assert ada.see("/mistakes") == {"due": 1, "next": None, "pending": 0}


def test_a_puzzle_is_its_players_alone(ada, bob):
    path = new_puzzle(ada)
    replies = bob.get(path), bob.post(f"{path}/attempt", move=None), ada.get("/puzzles/%00")
    assert [reply.status_code for reply in replies] == [404] * 3
    assert ada.see(path)["solution"] is None


def test_an_unknown_theme_is_refused_with_those_that_are_listed(ada):
    themes = ada.post("/games/hitblow/themes", options={}).json()["themes"]
    refusal = ada.post("/games/hitblow/puzzles", theme="luck")
    assert refusal.status_code == 422
    assert themes
    assert all(theme["name"] in refusal.json()["detail"] for theme in themes)
    assert ada.post("/games/hitblow/puzzles", difficulty="odd").status_code == 422


def test_nobody_at_a_table_without_hints_gets_one(ada, bob):
    path = new_puzzle(ada)
    ada.open("hitblow", bob)
    replies = ada.post("/games/hitblow/puzzles", **ONE_FITS), ada.post(f"{path}/attempt", move=None)
    assert [reply.status_code for reply in replies] == [403, 403]


def test_only_a_players_latest_are_kept(monkeypatch, site, ada, bob):
    monkeypatch.setattr(models, "MOST_PUZZLES", 2)
    monkeypatch.setattr(models, "MOST_MISTAKES", 1)
    his, hers = new_puzzle(bob), []
    for _ in range(3):
        site.time += 1
        hers.append(new_puzzle(ada))
        ada.post(f"{hers[-1]}/attempt", move=None)
    assert [ada.get(path).status_code for path in hers] == [404, 200, 200]
    assert bob.get(his).status_code == 200
    assert site.sql("SELECT created FROM own_mistakes") == [(site.time,)]


@pytest.mark.parametrize("changed", ["rules", "puzzler"])
def test_what_cannot_be_proven_after_an_update_is_dropped(monkeypatch, site, ada, changed):
    path = new_puzzle(ada)
    ada.post(f"{path}/attempt", move=None)
    site.time += 86_400
    if changed == "rules":
        monkeypatch.setattr(registry.spec("hitblow").game, "version", 99)
    else:
        monkeypatch.setattr(registry.unprepared_puzzler("hitblow"), "answer", lambda _: None)
    assert ada.get(path).status_code == 404
    assert ada.post("/mistakes/next").json() is None
    assert ada.see("/mistakes")["due"] == 0


def test_the_page_is_told_while_the_expert_prepares(monkeypatch, site, ada):
    readiness = iter([False])
    monkeypatch.setattr(LazyExpert, "is_ready", lambda *_: next(readiness, True))
    headers = ada.headers | {"Accept": "application/x-ndjson"}
    reply = site.client.post("/api/games/hitblow/puzzles", json=ONE_FITS, headers=headers)
    first, last = map(json.loads, reply.text.splitlines())
    assert first == {"preparing": True}
    assert last["puzzle"]["question"]["task"]


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_twins_are_sent_the_same_bytes_before_the_attempt(monkeypatch, site, ada, game):
    """Each pair differs in the other seat's secret, if any, and is given different answers."""
    setup = game, SHORT_GAMES[game]
    start, model = finished(setup, 1), stored(site, new_puzzle(ada)).answer()
    monkeypatch.setattr(LazyExpert, "is_ready", lambda *_: True)
    pairs = (
        [Puzzle(rebuilt(start, entries).record, 1 - owner) for entries in pair]
        for seed in range(20)
        for owner, *pair in twins(setup, seed)
    )
    if game == "pigtail":  # No card is drawn before it is seen, so only the answers can differ.
        opening = rebuilt(start, start.record.entries[:2])
        pair = [Puzzle(opening.record, opening.to_move[0])] * 2
    else:
        pair = next(pair for pair in pairs if pair[0].seat in pair[0].match.to_move)
        assert pair[0].text() != pair[1].text()
    heard = []
    for number, puzzle in enumerate(pair, 1):
        secret = {"best": ("x",) * number, "why": "y" * number, "tempting": "z" * number}
        answer = type(model)(task="", theme=f"{number}", difficulty=f"{number}", **secret)
        monkeypatch.setattr(service, "make_puzzle", lambda *_, found=puzzle: found)
        monkeypatch.setattr(Puzzle, "answer", lambda _, found=answer: found)
        made = ada.post(f"/games/{game}/puzzles", options=SHORT_GAMES[game])
        id = made.json()["id"]
        heard.append([reply.text.replace(id, "") for reply in (made, ada.get(f"/puzzles/{id}"))])
    assert heard[0] == heard[1]
    assert heard[0][0] == heard[0][1]
