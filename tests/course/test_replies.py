"""Each envelope, error and habit of transport."""

import heapq
import json
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from facedown.db.errors import StoreFailure
from facedown.server.course import polling
from tests.course.old_client import multipart

ROUTES = [("POST", ""), ("PUT", ""), ("GET", ""), ("GET", "/last")]


def error(reply):
    assert set(reply) == {"code", "data", "msg"}
    return reply["code"], reply["data"]["err_msg"]


def has_begun(client, game):
    return client.data("GET", f"{game}/last")["last_code"] != ""


def test_signing_in_has_its_own_envelope_and_a_lasting_number(host):
    assert host.detail == {"id": 639108131, "name": "林一", "student_id": "031902101"}


@pytest.mark.parametrize(
    "body", [b"student_id=031902101&password=no", b'{"student_id": 7, "password": 7}', b"", b"{"]
)
def test_a_failed_sign_in_is_status_400(course_site, body):
    reply = json.loads(course_site.client().send("POST", "/user/login", body))
    assert reply["status"] == 400
    assert reply["data"]["error_msg"]


@pytest.mark.parametrize("token", [None, "", "wrong", "Bearer", "Bearer wrong", "a b c", "é"])
def test_a_bad_token_is_401_on_every_route(course_site, game, token):
    routes = [("POST", "/game"), ("GET", "/game/index"), *((m, game + end) for m, end in ROUTES)]
    for route in routes:
        reply = course_site.client(token=token).call(*route)
        assert (reply["code"], reply["msg"]) == (401, "鉴权失败")


def test_an_unknown_id_and_another_game_are_404(host, person):
    other = person.post("/tables", json={"game": "hitblow"}).json()["id"]
    for uuid in ("nothing", "%00", "%ff", other):
        for method, end in ROUTES:
            assert error(host.call(method, f"/game/{uuid}{end}"))[0] == 404
    assert person.get(f"/tables/{other}").json()["players"][1] is None
    assert error(host.call("DELETE", "/game"))[0] == 404


@pytest.mark.parametrize("body", [b"[object Object]", b"undefined", b"{", b"--", b"\xff"])
def test_an_unreadable_body_creates_a_game_as_no_body_does(host, body):
    public = json.loads(host.send("POST", "/game", body))["data"]["uuid"]
    assert json.loads(host.send("POST", "/game?private=true", body))["code"] == 200
    assert [game["uuid"] for game in host.games()] == [public]


@pytest.mark.parametrize("retype", [str.upper, "%20{}%20".format, "%E3%80%80{}%0D%0A".format])
def test_an_id_may_be_in_upper_case_or_among_spaces(host, guest, retype):
    game = host.create()
    retyped = "/game/" + retype(game.removeprefix("/game/"))
    assert guest.data("POST", retyped) == {}
    move = host.data("PUT", retyped, type=0)
    assert guest.data("GET", f"{retyped}/last") == {**move, "your_turn": True}
    assert guest.call("GET", retyped) == guest.call("GET", game)


def test_a_game_waits_for_an_opponent_who_is_not_its_host(host, guest):
    game = host.create()
    assert error(host.call("POST", game))[0] == 403
    waiting = {"code": 403, "data": {"err_msg": "人还没齐"}, "msg": "非法操作"}
    assert host.call("GET", f"{game}/last") == host.call("PUT", game) == waiting
    guest.data("POST", game)
    for client, your_turn in ((host, True), (guest, False)):
        start = {"last_code": "", "last_msg": "对局刚开始", "your_turn": your_turn}
        assert client.data("GET", f"{game}/last") == start


@pytest.mark.parametrize("private", [False, True])
def test_a_stranger_can_at_most_watch(host, guest, stranger, private):
    game = host.create(private)
    guest.data("POST", game)
    for client in (stranger, guest):
        assert error(client.call("POST", game)) == (403, "队伍已满")
    assert error(stranger.call("PUT", game))[0] == 403
    assert error(stranger.call("GET", game))[0] == (403 if private else 401)
    watched = stranger.call("GET", f"{game}/last")["data"]
    assert watched == {"err_msg": "非法操作"} if private else watched["your_turn"] is False


def test_a_refused_move_changes_nothing(host, guest, game):
    assert error(guest.call("PUT", game, type=0)) == (403, "还不是你的回合")
    for move in (
        {"type": 1, "card": "S1"},
        {"type": 1, "card": "resign"},
        {"type": 1},
        {"card": "S1"},
        *({"type": kind} for kind in (2, -1, "x", True, [0], "9" * 5000)),
    ):
        assert error(host.call("PUT", game, **move)) == (403, "非法操作")
    cut_short = multipart({"type": 1})[:30].encode()
    for body in (b'{"type": 1', b"words", b"[1]", b"type=\xff", cut_short, b"--a\r\nb\r\n--a--"):
        assert error(json.loads(host.send("PUT", game, body)))[0] == 422
    assert error(json.loads(host.send("PUT", game, b" " * 20_000)))[0] == 413
    assert error(host.call("GET", game))[0] == 401
    assert not has_begun(host, game)


def test_an_empty_body_draws_and_a_draw_ignores_its_card(host, guest, game):
    bodies = [b"", b"{}", b"null", b"--edge--\r\n", b"type=0&card=junk", b'{"type":0,"card":null}']
    for turn, body in enumerate(bodies):
        reply = json.loads((host, guest)[turn % 2].send("PUT", game, body))
        assert reply["data"]["last_code"].startswith(f"{turn % 2} 0 ")


def test_a_move_sent_many_times_at_once_counts_once(course_site, host, game):
    twins = [course_site.client(token=host.token) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda twin: twin.call("PUT", game, type=0), twins))
    assert sorted(reply["code"] for reply in replies) == [200] + [403] * 5


def test_a_finished_game_takes_no_move_and_no_player(course_site, person, host):
    table = person.post("/tables", json={"game": "pigtail"}).json()["id"]
    person.post(f"/tables/{table}/leave")
    assert error(course_site.client(token=person.token).call("PUT", f"/game/{table}")) == (
        400,
        "对局已结束",
    )
    assert error(host.call("POST", f"/game/{table}"))[0] == 403


@pytest.mark.parametrize(("failure", "code"), [(StoreFailure("full"), 503), (KeyError(), 500)])
def test_even_the_servers_failure_has_http_status_200(
    course_site, host, monkeypatch, failure, code
):
    async def fail(change):
        raise failure

    monkeypatch.setattr(course_site.services.database, "commit", fail)
    assert error(host.call("POST", "/game"))[0] == code


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    start=st.sampled_from(
        [b"", b"{", b"page_size=", b"--a\r\n", multipart({"a": 1})[:45].encode()]
    ),
    middle=st.binary(max_size=30),
    end=st.sampled_from([b"", b"}", b"\r\n--a--", b"\r\n\r\n1\r\n--edge--"]),
)
def test_no_body_breaks_the_server(host, start, middle, end):
    assert json.loads(host.send("GET", "/game/index", start + middle + end))["code"] < 500


def test_any_site_may_call_these_routes_and_no_others(person):
    asking = {
        "Origin": "https://student.example",
        "Access-Control-Request-Method": "PUT",
        "Access-Control-Request-Headers": "authorization,content-type",
    }
    for path in ("/user/login", "/game", "/game/", "/game/abc/last"):
        allowed = person.options(path, headers=asking).raise_for_status().headers
        assert allowed["Access-Control-Allow-Origin"] == "*"
        assert allowed["Access-Control-Allow-Headers"] == "authorization,content-type"
        assert "PUT" in allowed["Access-Control-Allow-Methods"]
    for path in ("/games", "/tables", "/guests", "/lobby"):
        for method in ("OPTIONS", "GET"):
            assert (
                "Access-Control-Allow-Origin"
                not in person.request(method, path, headers=asking).headers
            )


def test_polls_repeat_byte_for_byte_from_memory_and_are_never_refused(
    course_site, host, person, monkeypatch
):
    game = host.create()
    person.post(f"{game.replace('game', 'tables')}/join")
    poller = course_site.client(token=person.token)
    host.data("PUT", game)
    first = poller.send("GET", f"{game}/last")
    assert json.loads(first)["data"]["your_turn"] is True
    monkeypatch.setattr(polling, "SHORTEST_GAP", 0)
    monkeypatch.setattr("facedown.server.course.routes.opening", None)
    monkeypatch.setattr("facedown.tables.saved.table", None)
    monkeypatch.setattr(polling, "REPEATS_A_SECOND", 1e9)
    monkeypatch.setattr(polling, "poll_reply", None)
    assert {poller.send("GET", f"{game}/last") for _ in range(1000)} == {first}


def test_a_repeated_poll_is_held_only_until_the_table_changes(host, guest, game, monkeypatch):
    for gap in ("SHORTEST_GAP", "LONGEST_GAP"):
        monkeypatch.setattr(polling, gap, 3600)
    assert not has_begun(guest, game)
    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(guest.data, "GET", f"{game}/last")
        time.sleep(0.1)
        assert not held.done()
        assert host.data("PUT", game) | {"your_turn": True} == held.result()


@pytest.mark.parametrize("round_trip", [0.0001, 0.02])
def test_a_hundred_flat_out_clients_are_paced_however_busy_the_server(monkeypatch, round_trip):
    now, answered = 0, []
    monkeypatch.setattr(polling, "time", SimpleNamespace(monotonic=lambda: now))
    poll_throttle, last_answers = polling.PollThrottle(), [0] * 100
    while now < 3:
        sent = heapq.heappop(last_answers)
        now = sent + round_trip
        answered.append(max(now, sent + poll_throttle._next_gap()))
        heapq.heappush(last_answers, answered[-1])
    in_a_second = sum(2 <= moment < 3 for moment in answered)
    assert in_a_second == pytest.approx(polling.REPEATS_A_SECOND, rel=0.1)
