"""A stand-in's moves are marked, and are never the person's own."""

import json

from facedown import registry
from facedown.tables import room
from facedown.tables.room import STAND_IN_PACE
from tests.coaching.helpers import send, short_game
from tests.tables.clustered.cluster import eventually, on_one_server, use_agent

MARK = "The computer (Classic) made this move for Bob."


def lend_one_move(ada, bob):
    """Ada draws, and Bob's stand-in answers."""
    path = ada.open(friend=bob)
    bob.post(f"{path}/stand-in", agent="classic")
    ada.move(path, "draw")
    eventually(lambda: bob.see(path)["step"] == 2)
    bob.post(f"{path}/stand-in", agent=None)
    return path


def test_its_moves_are_marked_at_the_table_in_the_result_and_in_the_record(cluster, ada, bob):
    path = lend_one_move(ada, bob)
    cluster.restart()
    assert [x.see(path)["news"][-1] for x in (ada, bob)] == [MARK, MARK]
    assert MARK not in ada.move(path, "draw").json()["news"]
    bob.move(path, "draw")
    ada.move(path, "resign")

    assert ada.see(path)["conclusion"]["stand_ins"] == ["The computer made 1 move for Bob."]
    assert [x.see(path)["counts"] for x in (ada, bob)] == [True, False]
    header, *lines = map(json.loads, ada.get(f"{path}/record").text.splitlines())
    assert header["facedown"] == 1
    assert [x for x in lines if x.get("seat") == 1] == [
        {"seat": 1, "move": "draw", "stand_in": "classic"},
        {"seat": 1, "move": "draw"},
    ]


@on_one_server
def test_its_moves_are_marked_in_a_film_and_not_graded(ada, bob):
    path = short_game(ada, "hitblow", bob)
    bob.move(path, "1234")
    ada.move(path, "5678")
    bob.post(f"{path}/stand-in", agent="classic")
    ada.move(path, "0123")
    eventually(lambda: bob.see(path)["turn"] >= 2)
    ada.move(path, "resign")
    record = bob.get(f"{path}/record").content
    assert MARK in send(bob, "/films", record).text
    assert [x["judged"] for x in send(bob, "/reviews", record).json()["seats"]] == [1, 0]


@on_one_server
def test_three_wins_by_a_stand_in_are_no_progress(cluster, ada, monkeypatch):
    use_agent(monkeypatch, lambda turn: "resign")
    for _ in range(3):
        cluster.time += 1
        path = short_game(ada, opponent="classic")
        ada.post(f"{path}/stand-in", agent="expert")
        eventually(lambda path=path: ada.see(path)["result"])
        assert ada.see(path)["result"]["winner"] == 0
    assert ada.see(f"{path}/next-level") == {"agent": None}
    assert ada.see("/progress") == {"games": [], "pending": 0}


@on_one_server
def test_a_seat_can_be_taken_back_from_a_stand_in_that_plays_alone(cluster, ada, bob, monkeypatch):
    monkeypatch.setattr(room, "STAND_IN_PACE", STAND_IN_PACE)
    monkeypatch.setattr(room, "PATIENCE", 0.3)
    monkeypatch.setitem(registry.agents("hitblow"), "classic", lambda turn: "1234")
    path = ada.open("hitblow", bob, options={"tries": 10})
    bob.move(path, "9876")
    ada.post(f"{path}/stand-in", agent="classic")
    playing = cluster.first.call(cluster.first.services.tables.room, path.removeprefix("/tables/"))
    cluster.first.call(playing.wait_for_computer)
    assert ada.post(f"{path}/stand-in", agent=None).json()["to_move"] == [0]


@on_one_server
def test_its_pace_does_not_lose_the_seat_on_time(cluster, ada, bob, monkeypatch):
    monkeypatch.setattr(room, "STAND_IN_PACE", 60)
    path = ada.open(friend=bob, clock=1)
    ada.post(f"{path}/stand-in", agent="classic")
    cluster.wait(2)
    assert ada.see(path)["result"] is None
