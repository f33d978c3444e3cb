import sys
from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from facedown.errors import RateLimited
from facedown.server import run
from facedown.server.hosting import rate_limits
from facedown.server.hosting.rate_limits import SECONDS_SAVED_UP, Limits
from facedown.server.pages import PAGES
from tests.server import site as sites

BURST = SECONDS_SAVED_UP  # At one request a second.


@pytest.fixture
def site(tmp_path, monkeypatch):
    """It allows one request a second, by its own clock."""
    site, create_app = sites.Site(tmp_path / "games.db"), sites.create_app
    site.limits = Limits(1, now=lambda: site.time)

    def limited(services):
        app = create_app(services)
        app.state.limits = site.limits
        return app

    monkeypatch.setattr(sites, "create_app", limited)
    with site:
        yield site


def use_up(call):
    """How many calls were answered, and the refusal."""
    for answered in range(2 * BURST):
        if (reply := call()).status_code == 429:
            return answered, reply
    pytest.fail("Nothing was refused.")


def test_a_token_over_its_rate_is_told_when_to_come_back(site, ada, bob):
    answered, refused = use_up(lambda: ada.get("/me"))
    assert answered == BURST
    assert "1 a second" in refused.json()["detail"]
    assert bob.get("/me").status_code == 200
    site.time += int(refused.headers["Retry-After"])
    assert use_up(lambda: ada.get("/me"))[0] == 1


def test_an_address_over_its_rate_spoils_no_game_and_no_page(site, ada):
    ada.see("/me")
    use_up(lambda: site.client.get("/api/games"))
    assert ada.get("/me").status_code == 200
    assert ada.post("/guests", name="Eve").status_code == 429
    assert {site.client.get(path).status_code for path in ("/", "/static/main.js")} == {200}
    elsewhere = TestClient(site.client.app, client=("192.0.2.7", 1))
    assert elsewhere.get("/api/games").status_code == 200


def test_made_up_tokens_count_against_their_address(site):
    strangers = (sites.Guest(site, f"made-up-{number}") for number in range(100))
    assert use_up(lambda: next(strangers).get("/me"))[0] == BURST


def test_a_course_client_may_poll_without_end(site, ada):
    table = ada.open().removeprefix("/tables/")
    use_up(lambda: ada.get("/me"))
    assert {ada.get(f"/game/{table}/last").status_code for _ in range(3 * BURST)} == {200}


def test_socket_messages_share_the_rate_and_the_socket_stays_open(site, ada, bob):
    path, draw = ada.open(friend=bob), {"move": "draw", "turn": 0}
    with ada.socket(path) as socket:
        socket.receive_json()
        use_up(lambda: ada.get("/me"))
        socket.send_json(draw)
        assert socket.receive_json()["status"] == 429
        assert bob.see(path)["step"] == 0
        site.time += 1
        socket.send_json(draw)
        assert socket.receive_json()["step"] == 1


def expect_turned_away(socket, status):
    assert socket.receive_json()["status"] == status
    with pytest.raises(WebSocketDisconnect):
        socket.receive_json()


@pytest.mark.parametrize("limit", ["sockets_a_token", "sockets_an_address"])
def test_one_socket_too_many_is_turned_away_until_another_closes(site, ada, bob, limit):
    setattr(site.limits, limit, 2)
    path = ada.open()
    with ExitStack() as sockets:
        for _ in range(2):
            assert sockets.enter_context(ada.socket(path)).receive_json()["seat"] == 0
        with ada.socket(path) as third:
            expect_turned_away(third, 429)
        with bob.socket(path) as his:
            assert ("view" in his.receive_json()) == (limit == "sockets_a_token")
    with ada.socket(path) as again:
        assert again.receive_json()["seat"] == 0


def test_only_a_socket_that_owes_its_token_has_a_deadline(site, ada, bob):
    path, connect = ada.open(friend=bob), site.client.websocket_connect
    site.limits.seconds_to_greet = 1
    with ada.socket(path) as greeted, connect("/api/lobby/ws") as lobby:
        greeted.receive_json()
        lobby.receive_json()
        with connect(f"/api{path}/ws") as mumbling:
            mumbling.send_text("hello")
            assert mumbling.receive_json()["status"] == 422
            expect_turned_away(mumbling, 408)
        greeted.send_json({"move": "draw", "turn": 0})
        assert greeted.receive_json()["step"] == 1
        ada.open()
        assert len(lobby.receive_json()["tables"]) == 2


def test_only_the_latest_callers_are_remembered(monkeypatch):
    monkeypatch.setattr(rate_limits, "CALLERS_REMEMBERED", 10)
    counted = Limits(1, now=lambda: 0)
    for _ in range(BURST):
        counted.charge("first", None)
    with pytest.raises(RateLimited):
        counted.charge("first", None)
    for other in range(10):
        counted.charge(str(other), None)
    counted.charge("first", None)


def test_a_rate_of_zero_lifts_every_limit():
    lifted = Limits(0, now=lambda: 0)
    with ExitStack() as sockets:
        for _ in range(2 * rate_limits.RATE * SECONDS_SAVED_UP):
            lifted.charge("here", b"token")
        for _ in range(2 * rate_limits.SOCKETS_AN_ADDRESS):
            sockets.enter_context(lifted.socket("here", lifted.sockets_an_address))


@pytest.mark.parametrize(("proxy", "status"), [("127.0.0.1", 200), ("192.0.2.1", 429)])
def test_a_forwarded_address_is_believed_only_from_the_proxy(launch, proxy, status):
    trust = {"FORWARDED_ALLOW_IPS": proxy}
    server = launch("sqlite://", "--rate", "1", environment=trust).ready()
    senders = ({"X-Forwarded-For": f"198.51.100.{number}"} for number in range(4 * BURST))
    assert max(server.http.get("/health", headers=x).status_code for x in senders) == status


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux shows another process's limits.")
def test_the_server_raises_its_limit_on_open_files(launch):
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (512, hard))
    try:
        server = launch()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    assert resource.prlimit(server.ready().pid, resource.RLIMIT_NOFILE)[0] == min(hard, 65536)


@pytest.mark.parametrize("path", [*PAGES, "/static/main.js", "/static/art/logo.svg"])
def test_a_page_may_load_only_our_own_files(site, path):
    headers = site.client.get(path).raise_for_status().headers
    policy = dict(rule.split(maxsplit=1) for rule in headers["Content-Security-Policy"].split(";"))
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize(
    ("bound", "addresses", "more"),
    [
        ("0.0.0.0", ["192.168.1.5", "10.0.0.2"], ["http://192.168.1.5:80", "http://10.0.0.2:80"]),
        ("0.0.0.0", [], ["no network"]),
        ("127.0.0.1", ["192.168.1.5"], []),
    ],
)
def test_a_server_open_to_others_prints_their_links(monkeypatch, bound, addresses, more):
    monkeypatch.setattr(run, "lan_addresses", lambda: addresses)
    first, *rest = run.greeting("http://127.0.0.1:80", bound, 80).splitlines()
    assert "http://127.0.0.1:80" in first
    assert all(words in line for words, line in zip(more, rest, strict=True))
