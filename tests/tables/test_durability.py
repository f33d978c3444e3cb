"""Restarts, failed commits, damage, slow agents and memory."""

import gc
import sqlite3
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import event

from facedown import registry
from facedown.tables import manager, room
from tests.server.site import SHORT_GAMES, Guest, Site, play_on


@contextmanager
def before_each_commit(site, act):
    def listener(connection):
        act()

    event.listen(site.engine, "commit", listener)
    yield
    event.remove(site.engine, "commit", listener)


def disk_is_full():
    raise sqlite3.OperationalError("database or disk is full")


def use_agent(monkeypatch, agent):
    monkeypatch.setitem(registry.agents("pigtail"), "classic", agent)


@pytest.mark.parametrize("game", registry.GAMES)
def test_a_restart_returns_to_the_same_position(site, ada, bob, game):
    path = ada.open(game, bob, options=SHORT_GAMES[game])
    for moves in (1, 3, 10_000):
        play_on(path, ada, bob, moves=moves)
        asked = [(guest, x) for guest in (ada, bob) for x in (path, "/tables?mine=playing")]
        before = [guest.get(x).text for guest, x in asked]
        site.restart()
        assert [guest.get(x).text for guest, x in asked] == before


def test_after_a_restart_the_computer_makes_the_move_that_it_owed(site, ada):
    path = ada.open(opponent="classic")
    ada.move(path, "draw")
    site.sql("DELETE FROM entries WHERE number > 1")
    site.restart()
    assert (ada.see(path)["step"], ada.see(path)["to_move"]) == (2, [0])
    assert site.sql("SELECT count(*) FROM entries") == [(4,)]


def test_nothing_is_answered_or_shown_before_its_commit(site, ada, bob):
    path = ada.open(friend=bob)
    reached, go_on = threading.Event(), threading.Event()
    bob.see(path)
    with (
        ThreadPoolExecutor() as pool,
        before_each_commit(site, lambda: (reached.set(), go_on.wait(10))),
    ):
        moving = pool.submit(ada.move, path, "draw", 0)
        assert reached.wait(10)
        with bob.socket(path) as socket:
            assert socket.receive_json()["step"] == bob.see(path)["step"] == 0
            assert not moving.done()
            go_on.set()
            assert socket.receive_json()["step"] == moving.result().json()["step"] == 1


def test_a_failed_commit_is_a_clear_refusal_and_changes_nothing(site, ada, bob):
    path = ada.open("arena", bob)
    before = ada.see(path)
    with before_each_commit(site, disk_is_full):
        for reply in (ada.move(path, "fight Nan"), ada.post(f"{path}/again")):
            assert reply.status_code == 503
            assert "disk is full" in reply.json()["detail"]
    assert ada.see(path) == before
    assert ada.move(path, "fight Orc", 0).status_code == 200
    site.restart()
    assert [page["name"] for page in ada.see(path)["book"]] == ["Orc"]


def test_the_computer_tries_again_after_a_failed_commit(site, ada, monkeypatch):
    monkeypatch.setattr(room, "RETRY_AFTER", 0)
    path = ada.open(opponent="classic")
    commits = iter([int, disk_is_full, disk_is_full, int])
    with before_each_commit(site, lambda: next(commits)()):
        assert ada.move(path, "draw").json()["step"] == 2
    assert next(commits, None) is None


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET line = '{' WHERE table_id = ?",
        "UPDATE entries SET line = x'ff00' WHERE table_id = ?",
        "UPDATE entries SET line = CAST(x'ff' AS TEXT) WHERE table_id = ?",
        "DELETE FROM entries WHERE number < 2 AND table_id = ?",
        "UPDATE tables SET game = 'chess' WHERE id = ?",
        "UPDATE seats SET seat = seat + 2 WHERE table_id = ?",
        "UPDATE seats SET agent = 'nobody' WHERE seat = 1 AND table_id = ?",
    ],
)
def test_one_damaged_game_affects_no_other(site, ada, damage):
    damaged, sound = (ada.open(opponent="classic") for _ in range(2))
    site.sql(damage, ada.move(damaged, "draw").json()["id"])
    site.restart()
    assert ada.get(damaged).status_code == 410
    assert len(ada.see("/tables?mine=playing")["tables"]) == 1
    assert ada.move(sound, "draw").status_code == 200


def test_a_second_server_cannot_overwrite_a_move(site, ada, bob):
    path = ada.open("hitblow", bob)
    with Site(site.file) as second:
        elsewhere = Guest(second, bob.token)
        elsewhere.see(path)
        bob.move(path, "1234")
        assert elsewhere.move(path, "5678", 0).status_code == 409
        assert elsewhere.see(path) == bob.see(path)


def test_a_thinking_agent_holds_nobody_up(ada, monkeypatch):
    done = threading.Event()
    use_agent(monkeypatch, lambda turn: done.wait(30) and "draw")
    monkeypatch.setattr(room, "PATIENCE", 0.01)
    path = ada.open(opponent="classic", seat=1)
    assert ada.see(path)["to_move"] == [0]
    table = ada.move(path, "resign").json()
    monkeypatch.setattr(room, "PATIENCE", 30)
    done.set()
    assert ada.move(path, "resign", 0).json() == table  # Its late move is dropped.


@pytest.mark.parametrize("agent", [lambda turn: 1 / 0, lambda turn: "nonsense"])
def test_a_broken_agent_forfeits(ada, monkeypatch, agent):
    use_agent(monkeypatch, agent)
    assert ada.see(ada.open(opponent="classic", seat=1))["ending"] == {"how": "forfeit", "seat": 0}


def test_finished_and_idle_rooms_leave_memory_and_watched_ones_stay(site, ada):
    paths = finished, idle, watched = [ada.open(opponent="classic") for _ in range(3)]
    ada.move(finished, "resign")
    before = ada.move(idle, "draw").json()
    call = site.client.portal.call

    async def watch(path):
        return weakref.ref(await site.services.tables.room(path.removeprefix("/tables/")))

    def in_memory():
        call(site.services.tables.sweep)
        gc.collect()
        return [held() is not None for held in rooms]

    rooms = [call(watch, path) for path in paths]
    with ada.socket(watched) as socket:
        socket.receive_json()
        assert in_memory() == [False, True, True]
        site.time += manager.IDLE_AFTER + 1
        assert in_memory() == [False, False, True]
    assert ada.see(idle) == before
