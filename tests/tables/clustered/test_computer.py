"""Stand-ins, thinking time, and moves that the computer owed."""

import threading

from facedown.tables import agent_runner, room
from tests.server.site import SHORT_GAMES, play_on
from tests.tables.clustered.cluster import eventually, on_one_server, on_two_servers, use_agent


def test_a_stand_in_plays_in_plain_sight_until_the_seat_is_taken_back(cluster, ada, bob):
    path = ada.open(friend=bob)
    with ada.socket(path) as hers:
        hers.receive_json()
        bob.post(f"{path}/stand-in", agent="classic")
        assert hers.receive_json()["players"][1]["stand_in"] == "classic"
    cluster.restart()
    assert ada.move(path, "draw").json()["step"] == 2
    assert bob.post(f"{path}/stand-in", agent=None).json()["players"][1]["stand_in"] is None
    assert ada.move(path, "draw").json()["step"] == 3
    assert bob.move(path, "draw", 1).json()["step"] == 4


def test_only_one_of_a_person_and_their_stand_in_moves(cluster, ada, bob, monkeypatch):
    go_on = threading.Event()
    use_agent(monkeypatch, lambda turn: go_on.wait(20) and "draw")
    path = bob.open(friend=ada)
    for server in cluster.servers:
        server.go_deaf(monkeypatch)
    bob_elsewhere = type(bob)(cluster.first, bob.token)
    assert bob.post(f"{path}/stand-in", agent="classic").json()["legal"] == []
    assert bob_elsewhere.move(path, "draw", 0).status_code == 409
    bob_elsewhere.post(f"{path}/stand-in", agent=None)
    go_on.set()
    thinking = cluster.last.call(cluster.last.services.tables.room, path.removeprefix("/tables/"))
    cluster.last.call(thinking.wait_for_computer)
    assert bob.see(path)["step"] == 0
    assert bob.move(path, "draw", 0).json()["step"] == 1


@on_one_server
def test_only_a_seated_player_hands_over_and_only_to_a_built_in_agent(ada, bob, eve):
    path = ada.open(friend=bob)
    assert eve.post(f"{path}/stand-in", agent="classic").status_code == 403
    for agent in ("cmd:python bot.py", "human", ""):
        assert ada.post(f"{path}/stand-in", agent=agent).status_code == 422
    bob.post(f"{path}/stand-in", agent="random")
    assert bob.move(path, "resign").status_code == 200
    assert ada.post(f"{path}/stand-in", agent="classic").status_code == 409


@on_one_server
def test_the_log_gives_the_robot_only_the_moves_that_it_made(ada, bob):
    path = ada.open("seabattle", bob, options=SHORT_GAMES["seabattle"])
    play_on(path, ada, bob, moves=2)
    ada.move(path, "E5")
    mover = (ada, bob)[ada.see(path)["to_move"][0]]
    mover.post(f"{path}/stand-in", agent="classic")
    eventually(lambda: ada.see(path)["step"] > 3)
    mover.post(f"{path}/stand-in", agent=None)
    last = ada.see(path)["step"]
    play_on(path, ada, bob)
    steps = ada.see(f"{path}/log")["steps"]
    robot = [x["move"] for x in steps if any(line["automaton"] == "A4" for line in x["lines"])]
    assert robot == list(range(3, last))


@on_one_server
def test_an_endless_agent_forfeits_its_own_game_and_gives_back_a_persons(ada, bob, monkeypatch):
    go_on = threading.Event()
    use_agent(monkeypatch, lambda turn: go_on.wait(20))
    monkeypatch.setattr(agent_runner, "THINKING_TIME", 0.05)
    own, lent = ada.open(opponent="classic", seat=1), ada.open(friend=bob)
    ada.post(f"{lent}/stand-in", agent="classic")
    eventually(lambda: ada.see(lent)["legal"] == ["draw"])
    eventually(lambda: ada.see(own)["ending"] == {"how": "forfeit", "seat": 0})
    go_on.set()


def test_after_a_crash_the_owed_move_is_made_once_and_unasked(cluster, ada):
    ada.move(ada.open(opponent="classic"), "draw")
    cluster.sql("DELETE FROM entries WHERE number > 1")
    cluster.restart()
    eventually(lambda: cluster.sql("SELECT count(*) FROM entries") == [(4,)])


@on_two_servers
def test_another_server_makes_the_move_that_a_dead_one_owed(cluster, ada, monkeypatch):
    go_on = threading.Event()
    use_agent(monkeypatch, lambda turn: go_on.wait(20) and "draw")
    monkeypatch.setattr(room, "PATIENCE", 0.01)
    cluster.wait(0)
    ada.open(opponent="classic", seat=1)
    cluster.first.stop()
    go_on.set()
    cluster.wait(15)
    eventually(lambda: cluster.sql("SELECT count(*) FROM entries") == [(2,)])
