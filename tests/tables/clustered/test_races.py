"""Requests at the same instant, and at a server whose copy of the table is out of date."""

import gc

from facedown.db.events import MISSED
from facedown.tables import saved
from facedown.tables.room import Room
from tests.server.site import SHORT_GAMES, Guest, play_on
from tests.tables.clustered.cluster import at_once, eventually, on_two_servers

ROUNDS = 5


def test_two_secret_moves_at_the_same_instant_both_count(ada, bob):
    for path in [ada.open("arena", bob) for _ in range(ROUNDS)]:
        ada.move(path, "fight Nan")
        replies = at_once(
            lambda path=path: ada.move(path, "attack", 1),
            lambda path=path: bob.move(path, "feint", 0),
        )
        assert [reply.status_code for reply in replies] == [200, 200]
        assert ada.see(path)["step"] == bob.see(path)["step"] == 3


def test_of_two_players_racing_for_a_seat_one_gets_it(ada, bob, eve):
    for path in [ada.open() for _ in range(ROUNDS)]:
        replies = at_once(*(lambda x=x, path=path: x.post(f"{path}/join") for x in (bob, eve)))
        assert sorted(reply.status_code for reply in replies) == [200, 409]
        winner = "Bob" if replies[0].status_code == 200 else "Eve"
        assert ada.see(path)["players"][1]["name"] == winner


def test_a_move_sent_twice_at_once_counts_once(cluster, ada, bob):
    twice = (ada, Guest(cluster.last, ada.token))
    for path in [ada.open(friend=bob) for _ in range(ROUNDS)]:
        replies = at_once(*(lambda x=x, path=path: x.move(path, "draw", 0).json() for x in twice))
        assert replies[0] == replies[1]
        assert bob.see(path)["step"] == 1


def test_a_stranger_can_neither_move_nor_read(ada, bob, eve):
    path = ada.open(friend=eve, private=True)
    replies = [bob.get(path + x) for x in ("", "/record", "/log", "/film")]
    for action in ("moves", "draft", "join", "stand-in", "rematch", "again", "leave"):
        replies.append(bob.post(f"{path}/{action}", move="draw", turn=0, command="", agent=None))
    assert {reply.status_code for reply in replies} == {403}


@on_two_servers
def test_a_server_that_has_not_heard_never_answers_from_a_stale_table(
    cluster, ada, bob, eve, monkeypatch
):
    for server in cluster.servers:
        server.go_deaf(monkeypatch)
    path = ada.open(friend=bob, private=True, options=SHORT_GAMES["pigtail"])
    for guest, turn in [(ada, 0), (bob, 0), (ada, 1)]:
        assert guest.move(path, "draw", turn).status_code == 200
    assert bob.see(path)["step"] == 3
    play_on(path, ada, bob)
    assert ada.get(f"{path}/record").text == bob.get(f"{path}/record").text

    left = ada.open()
    bob.see(left)
    ada.post(f"{left}/leave")
    assert bob.post(f"{left}/join").status_code == 409


@on_two_servers
def test_each_move_is_pushed_across_from_only_the_new_rows(ada, bob, monkeypatch):
    path, read, table = ada.open(friend=bob), [], saved.table
    ada.see(path)

    async def counting(*arguments):
        found = await table(*arguments)
        read.extend(entry.number for entry in found.entries)
        return found

    monkeypatch.setattr(saved, "table", counting)
    with ada.socket(path) as hers, bob.socket(path) as his:
        for step in range(5):
            assert hers.receive_json()["step"] == his.receive_json()["step"] == step
            if step < 4:
                (hers, his)[step % 2].send_json({"move": "draw", "turn": step // 2})
    assert read == list(range(8))


@on_two_servers
def test_a_server_that_missed_events_reloads(cluster, ada, bob, monkeypatch):
    path = ada.open(friend=bob)
    cluster.last.go_deaf(monkeypatch)
    with bob.socket(path) as his:
        his.receive_json()
        ada.move(path, "draw")
        ada.move(path, "resign")
        event_bus = cluster.last.services.event_bus
        cluster.last.call(event_bus.tell, MISSED)
        assert [his.receive_json()["step"] for _ in range(2)] == [1, 2]


def test_finished_games_leave_every_servers_memory(cluster, ada, bob):
    paths = [ada.open(friend=bob, clock=30) for _ in range(ROUNDS)]
    for path in paths:
        bob.move(path, "resign")
    ada.see("/tables?mine=finished")

    def are_gone():
        for server in cluster.servers:
            server.call(server.services.tables.sweep)
        gc.collect()
        held = {f"/tables/{x.table.id}" for x in gc.get_objects() if type(x) is Room}
        return held.isdisjoint(paths)

    eventually(are_gone)
