"""Real servers whose disk fills, whose database goes away, or who share one."""

import json
import sys

import pytest

from tests.hosting.processes import PATIENCE, finish, hear

DRAW = {"move": "draw", "turn": 0}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process.")
def test_a_full_disk_refuses_the_move_until_there_is_room(launch, tmp_path):
    import resource

    server = launch().ready()
    ada, bob = server.guest("Ada"), server.guest("Bob")
    path = ada.open(friend=bob, options={"ranks": 3})
    before = ada.see(path)
    room = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    full = (tmp_path / "games.db-wal").stat().st_size
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (full, room[1]))

    refused = ada.post(f"{path}/moves", **DRAW)
    assert refused.status_code == 503
    assert "disk" in refused.json()["detail"]
    assert "nothing has changed" in refused.json()["detail"]
    assert server.http.get("/health").status_code == 503
    with ada.socket(path) as socket:
        assert hear(socket) == before
        socket.send(json.dumps(DRAW))
        assert json.loads(socket.recv(PATIENCE)) == {"status": 503, **refused.json()}

        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, room)
        socket.send(json.dumps(DRAW))
        assert hear(socket)["turn"] == 1
    assert server.http.get("/health").status_code == 200
    record = finish(path, ada, bob)
    server.kill()
    assert finish(path, ada.at(launch().ready())) == record


def test_play_goes_on_after_postgresql_is_stopped_and_started(launch, postgres):
    database = postgres.new_database()
    one, two = (server.ready() for server in [launch(database), launch(database)])
    ada, bob = one.guest("Ada"), two.guest("Bob")
    path = ada.open(friend=bob, options={"ranks": 3})
    assert one.http.get("/health").json() == {"status": "ok"}
    with bob.socket(path) as his:
        hear(his)
        postgres.stop()
        try:
            health = one.http.get("/health")
            refused = ada.post(f"{path}/moves", **DRAW)
        finally:
            postgres.start()
        assert (health.status_code, refused.status_code) == (503, 503)
        assert str(postgres.port) not in health.text + refused.text

        assert one.http.get("/health").status_code == 200
        assert ada.post(f"{path}/moves", **DRAW).json()["turn"] == 1
        assert hear(his, until=lambda table: table["step"])["to_move"] == [1]
    finish(path, ada, bob)


def test_two_servers_started_at_once_serve_one_game(launch, postgres):
    database = postgres.new_database()
    one, two = (server.ready() for server in [launch(database), launch(database)])
    ada, bob = one.guest("Ada"), one.guest("Bob").at(two)
    path = ada.open(options={"ranks": 3})
    with ada.socket(path) as hers:
        assert hear(hers)["players"][1] is None
        bob.post(f"{path}/join").raise_for_status()
        assert hear(hers)["players"][1]["name"] == "Bob"
        with bob.socket(path) as his:
            hear(his)
            for step in range(12):
                (hers, his)[step % 2].send(json.dumps({"move": "draw", "turn": step // 2}))
                mine, theirs = hear(hers), hear(his)
                assert mine["step"] == theirs["step"] == step + 1
                assert mine["view"]["hand"] == theirs["view"]["other"]
    assert mine["result"] == theirs["result"] is not None
    assert finish(path, ada) == finish(path, bob)
