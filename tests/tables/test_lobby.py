import asyncio
from types import SimpleNamespace

import pytest
import segno

from facedown.db.errors import StoreFailure
from facedown.db.events import Event
from facedown.http import sharing
from facedown.tables import lobby as lobbies
from facedown.tables import lobby_routes


@pytest.fixture(autouse=True)
def _short_pause(monkeypatch):
    monkeypatch.setattr(lobbies, "PAUSE", 0.01)


@pytest.fixture
def reads(monkeypatch):
    made, real = [], lobby_routes.public_tables

    async def counted(*arguments, **named):
        made.append(None)
        return await real(*arguments, **named)

    monkeypatch.setattr(lobby_routes, "public_tables", counted)
    return made


def paths(message):
    return [f"/tables/{table['id']}" for table in message["tables"]]


def listed(site):
    return paths(site.client.get("/api/lobby").json())


def test_a_listed_table_says_what_is_played_and_by_whom(site, ada):
    path = ada.open("seabattle", options={"preset": "western"}, seat=1)
    table = ada.see(path)
    assert site.client.get("/api/lobby").json()["tables"] == [
        {
            "id": table["id"],
            "game": "seabattle",
            "preset": "western",
            "options": table["options"],
            "clock": None,
            "hints": False,
            "players": [None, {"name": "Ada", "agent": None, "stand_in": None, "guest": True}],
            "created": "2027-01-15T08:00:00.000+00:00",
        }
    ]


def test_free_seats_come_first_and_then_the_latest(site, ada, bob, monkeypatch):
    opened = []
    for friend in (None, bob, None, bob):
        opened.append(ada.open(friend=friend))
        site.time += 1
    assert listed(site) == [opened[2], opened[0], opened[3], opened[1]]
    monkeypatch.setattr(lobby_routes, "MOST_LISTED", 2)
    site.restart()
    assert listed(site) == [opened[2], opened[0]]


def test_private_finished_and_computer_tables_never_show(site, ada, bob):
    ada.open(private=True)
    ada.open(private=True, friend=bob)
    ada.open(opponent="random")
    ada.move(ada.open(friend=bob), "resign")
    assert listed(site) == []


def test_a_table_kept_for_one_player_never_shows(site, ada, bob):
    path = ada.open(friend=bob)
    ada.move(path, "resign")
    assert ada.post(f"{path}/rematch").status_code == 200
    assert listed(site) == []


@pytest.mark.parametrize(
    "damage", ["options = '{'", "options = x'00'", "game = 'chess'", "created = 'noon'"]
)
def test_a_damaged_table_spoils_no_list(site, ada, damage):
    good, bad = ada.open(), ada.open()
    site.sql(f"update tables set {damage} where id = ?", bad.removeprefix("/tables/"))
    assert listed(site) == [good]


def test_a_listener_hears_a_table_open_fill_and_end(site, ada, bob):
    with site.client.websocket_connect("/api/lobby/ws") as socket:
        assert socket.receive_json() == {"tables": []}
        socket.send_text("ignored")
        path = ada.open()
        assert paths(socket.receive_json()) == [path]
        bob.post(f"{path}/join")
        assert socket.receive_json()["tables"][0]["players"][1]["name"] == "Bob"
        bob.move(path, "resign")
        assert socket.receive_json() == {"tables": []}


def test_the_database_is_read_once_a_change_however_many_ask(site, ada, bob, reads):
    connect = site.client.websocket_connect
    with connect("/api/lobby/ws") as first, connect("/api/lobby/ws") as second:
        assert first.receive_json() == second.receive_json() == {"tables": []}
        path = ada.open()
        assert paths(first.receive_json()) == paths(second.receive_json()) == listed(site) == [path]
    assert len(reads) == 2


def test_moves_and_unwatched_changes_cost_no_read(site, ada, bob, reads):
    path = ada.open(friend=bob)
    assert listed(site) == [path]
    ada.move(path, "draw")
    assert listed(site) == [path]
    ada.open()
    assert len(reads) == 1


class Counter:
    """A lobby that lists how many changes it has been told of."""

    def __init__(self):
        self.changes, self.reads, self.broken, self.listeners = 0, 0, False, {}
        self.lobby = lobbies.Lobby(SimpleNamespace(subscribe=self.listeners.setdefault), self.read)

    async def read(self):
        self.reads += 1
        seen = self.changes
        await asyncio.sleep(0)
        if self.broken:
            self.broken = False
            raise StoreFailure("no answer")
        return seen

    def change(self):
        self.changes += 1
        self.listeners["lobby"](Event("lobby"))

    def listen(self, send):
        return asyncio.create_task(
            lobby_routes._keep_sending(SimpleNamespace(send_text=send), self.lobby)
        )


def test_a_burst_of_changes_shares_reads_and_nobody_gets_an_old_list():
    async def burst():
        counter, asking = Counter(), []
        for _ in range(200):
            counter.change()
            asking.append(asyncio.create_task(counter.lobby.current()))
            await asyncio.sleep(0)
        return await asyncio.gather(*asking), counter.reads

    answers, reads = asyncio.run(burst())
    assert all(answer >= change for change, answer in enumerate(answers, 1))
    assert reads < 50


def test_neither_a_stuck_listener_nor_a_failed_read_holds_up_the_others():
    async def listen():
        counter, heard = Counter(), asyncio.Queue()
        counter.listen(lambda text: asyncio.Event().wait())
        counter.listen(heard.put)
        for change in range(3):
            assert await heard.get() == change
            counter.broken = True
            counter.change()

    asyncio.run(listen())


def share(site, host):
    return site.client.get("/api/tables/abc/share", headers={"Host": host})


@pytest.mark.parametrize(
    ("listening_on", "host", "seen_as", "local_only"),
    [
        ("127.0.0.1", "127.0.0.1:8000", "127.0.0.1:8000", True),
        ("127.0.0.1", "localhost:8000", "localhost:8000", True),
        ("::1", "[::1]:8000", "[::1]:8000", True),
        ("127.0.0.1", "games.example", "games.example", False),
        ("0.0.0.0", "localhost:8000", "192.168.1.7:8000", False),
        ("0.0.0.0", "0.0.0.0", "192.168.1.7", False),
        ("0.0.0.0", "10.0.0.2:8000", "10.0.0.2:8000", False),
    ],
)
def test_a_link_is_as_others_must_type_it(
    site, monkeypatch, listening_on, host, seen_as, local_only
):
    monkeypatch.setattr(sharing, "lan_addresses", lambda: ["192.168.1.7"])
    site.client.app.state.listening_on = listening_on
    shared = share(site, host).json()
    assert (shared["url"], shared["local_only"]) == (f"http://{seen_as}/join/abc", local_only)
    code = segno.make_qr(shared["url"], error="M")
    assert [bytearray(map(int, row)) for row in shared["qr"]] == list(code.matrix)


def test_with_no_network_a_link_is_local(site, monkeypatch):
    monkeypatch.setattr(sharing, "lan_addresses", list)
    site.client.app.state.listening_on = "0.0.0.0"
    assert share(site, "localhost").json()["local_only"]


@pytest.mark.parametrize("host", ["[", "localhost:port", "localhost:99999", "a" * 5000, ""])
def test_no_host_header_breaks_sharing(site, monkeypatch, host):
    monkeypatch.setattr(sharing, "lan_addresses", lambda: ["192.168.1.7"])
    site.client.app.state.listening_on = "0.0.0.0"
    assert share(site, host).status_code in (200, 422)


def test_an_id_too_long_for_a_code_is_refused(site):
    assert site.client.get(f"/api/tables/{'x' * 5000}/share").status_code == 422


def test_a_home_network_comes_before_a_container_bridge(monkeypatch):
    found = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.3", "10.1.1.1", "192.168.1.7"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in found]
    monkeypatch.setattr(sharing.ifaddr, "get_adapters", lambda: adapters)
    assert sharing.lan_addresses() == ["192.168.1.7", "10.1.1.1", "172.17.0.1"]
