"""A table's WebSocket."""

from random import Random

import pytest

from facedown import registry
from tests.server.site import SHORT_GAMES, random_move
from tests.tables.setting import open_at, set_tables


def test_a_socket_gets_the_table_at_once_and_after_every_change(ada, bob):
    path = ada.open()
    with ada.socket(path) as socket:
        assert socket.receive_json() == ada.see(path)
        for change in (
            lambda: bob.post(f"{path}/join"),
            lambda: ada.move(path, "draw"),
            lambda: bob.move(path, "resign"),
            lambda: bob.post(f"{path}/again"),
        ):
            change()
            assert socket.receive_json() == ada.see(path)


@pytest.mark.parametrize("game", registry.GAMES)
def test_every_message_of_a_game_is_the_table_that_a_request_gets(ada, bob, eve, game):
    path, rng = ada.open(game, bob, options=SHORT_GAMES[game], clock=60), Random(1)
    with ada.socket(path) as hers, bob.socket(path) as his, eve.socket(path) as watching:
        for step in range(9):
            tables = [socket.receive_json() for socket in (hers, his, watching)]
            assert tables == [guest.see(path) for guest in (ada, bob, eve)]
            if tables[0]["result"]:
                break
            seat = tables[0]["to_move"][0]
            move = "resign" if step == 7 else random_move(tables[seat], rng)
            (hers, his)[seat].send_json({"move": move, "turn": tables[seat]["turn"]})
    assert tables[0]["result"]


def test_a_socket_sees_what_changes_between_moves(site, ada, bob):
    [path] = set_tables(site, [(ada, bob)], closed_until=site.time + 5)
    player = site.client.portal.call(site.services.players.holder_of, bob.token)

    def after(change):
        change()
        table = socket.receive_json()
        assert table == ada.see(path)
        return table

    with ada.socket(path) as socket:
        first = socket.receive_json()
        assert after(lambda: open_at(site, site.time + 9))["closed_until"] > first["closed_until"]
        player.student_id = "bob"
        assert not after(lambda: ada.move(path, "draw"))["players"][1]["guest"]
        site.time += 10
        assert after(lambda: site.client.portal.call(site.services.tables.tick))["step"] == 1
        assert after(lambda: bob.move(path, "draw"))["closed_until"] is None


def test_each_computer_move_is_its_own_table(ada):
    with ada.socket(ada.open(opponent="classic")) as socket:
        socket.send_json({"move": "draw", "turn": 0})
        assert [socket.receive_json()["step"] for _ in range(3)] == [0, 1, 2]


def test_a_repeat_is_answered_on_its_own_socket_only(ada, bob):
    path = ada.open(friend=bob)
    ada.move(path, "draw")
    with ada.socket(path) as hers, bob.socket(path) as his:
        his.receive_json()
        hers.send_json({"move": "d", "turn": 0})
        assert [hers.receive_json()["step"] for _ in range(2)] == [1, 1]
        his.send_json({"move": "d", "turn": 0})
        assert his.receive_json()["step"] == 2


@pytest.mark.parametrize(
    ("message", "status"),
    [
        ("", 422),
        ("[]", 422),
        (b"\xff\xfe", 422),
        ('{"move": "\\ud800", "turn": 0}', 422),
        ('{"move": "draw"}', 422),
        ('{"move": "draw", "move": "draw"}', 422),
        ('{"move": "draw", "turn": 0, "turn": 0}', 422),
        ('{"move": "draw", "turn": 0.0}', 422),
        ('{"move": "draw", "turn": "0"}', 422),
        pytest.param('{"move": "draw", "turn": 0}' + " " * 20_000, 413, id="padded"),
        ('{"move": "play S1", "turn": 0}', 422),
        ('{"move": "draw", "turn": 5}', 409),
        pytest.param("[" * 5000, 422, id="deep"),
        pytest.param(" " * 20_000, 413, id="long"),
    ],
)
def test_a_bad_message_is_refused_and_the_socket_stays_open(ada, bob, message, status):
    with ada.socket(ada.open(friend=bob)) as socket:
        socket.receive_json()
        (socket.send_bytes if isinstance(message, bytes) else socket.send_text)(message)
        refusal = socket.receive_json()
        assert (refusal["status"], list(refusal)) == (status, ["status", "detail"])
        socket.send_json({"move": "draw", "turn": 0})
        assert socket.receive_json()["turn"] == 1


def test_a_socket_shows_nothing_until_it_has_a_good_token(site, ada, eve):
    with site.client.websocket_connect(f"/api{ada.open(private=True)}/ws") as socket:
        for hello, status in [({}, 422), ({"token": "no"}, 401), ({"token": eve.token}, 403)]:
            socket.send_json(hello)
            assert socket.receive_json()["status"] == status
        socket.send_json({"token": ada.token})
        assert socket.receive_json()["seat"] == 0
    with ada.socket("/tables/unknown") as socket:
        assert socket.receive_json()["status"] == 404


def test_a_spectators_socket_cannot_move(ada, bob, eve):
    with eve.socket(ada.open(friend=bob)) as socket:
        assert socket.receive_json()["seat"] is None
        socket.send_json({"move": "draw", "turn": 0})
        assert socket.receive_json()["status"] == 403


def test_signing_out_ends_an_open_socket(site, ada, bob):
    path = ada.open("pigtail", bob)
    with ada.socket(path) as socket:
        socket.receive_json()
        assert site.client.delete("/api/sessions/current", headers=ada.headers).is_success
        socket.send_json({"move": "draw", "turn": 0})
        assert socket.receive_json()["status"] == 401
        assert socket.receive()["type"] == "websocket.close"
    assert bob.see(path)["step"] == 0
