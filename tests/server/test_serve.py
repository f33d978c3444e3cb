"""The server as a real process, on real sockets."""

import json
import re
import signal
import socket as sockets
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from facedown.errors import BadInput
from facedown.server import run, serve
from facedown.tables.deps import LARGEST_RECORD
from facedown.uploads.service import LARGEST_SHEET

SERVE = "import sys; from facedown.server import serve; serve(sys.argv[1], 0, sys.argv[2], False)"


@contextmanager
def serving(folder, host="127.0.0.1"):
    command = [sys.executable, "-c", SERVE, host, f"sqlite:///{folder}/games.db"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline().decode())[0]
            with httpx.Client(base_url=f"{url}/api", trust_env=False) as client:
                yield process, client
        finally:
            process.kill()


@contextmanager
def at_a_table(client):
    token = client.post("/guests", json={"name": "Ada"}).json()["token"]
    client.headers["Authorization"] = f"Bearer {token}"
    table = client.post("/tables", json={"game": "pigtail", "opponent": "classic"}).json()
    address = f"{client.base_url.copy_with(scheme='ws')}tables/{table['id']}/ws"
    with connect(address, proxy=None) as socket:
        socket.send(json.dumps({"token": token}))
        assert json.loads(socket.recv(10)) == table
        yield socket


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly_with_a_socket_open(tmp_path, stop):
    with serving(tmp_path) as (process, client), at_a_table(client):
        assert re.search(rb":\d+/teach#[\w-]{43}\s*$", process.stdout.readline())
        process.send_signal(stop)
        assert process.communicate(timeout=20) == (b"", b"")
        assert process.returncode == 0
    assert sorted(file.name for file in tmp_path.iterdir()) == ["games.db", "games.db-lock"]


def test_an_acknowledged_move_survives_a_kill(tmp_path):
    with serving(tmp_path) as (process, client), at_a_table(client) as socket:
        socket.send(json.dumps({"move": "draw", "turn": 0}))
        table = json.loads(socket.recv(10))
        process.kill()
    with serving(tmp_path) as (_, restarted):
        after = restarted.get(f"/tables/{table['id']}", headers=client.headers).json()
        assert (after["turn"], after["step"], after["to_move"]) == (1, 2, [0])


def test_a_socket_is_not_compressed_and_ends_at_a_huge_message(tmp_path):
    with serving(tmp_path) as (_, client), at_a_table(client) as socket:
        assert "Sec-WebSocket-Extensions" not in socket.response.headers
        with pytest.raises(ConnectionClosed):  # noqa: PT012 (Either call may be the one to notice.)
            socket.send(" " * 100_000)
            socket.recv(10)
        assert client.get("/me").is_success


def test_a_port_in_use_is_refused_if_asked_for_and_else_skipped(tmp_path, monkeypatch):
    with run.listen("127.0.0.1", 0) as [taken]:
        port = taken.getsockname()[1]
        with pytest.raises(BadInput, match=f"Port {port} is already in use"):
            serve("127.0.0.1", port, f"sqlite:///{tmp_path}/games.db", False)
        assert not (tmp_path / "games.db").exists()

        monkeypatch.setattr(run, "USUAL_PORTS", [port])
        with run.listen("127.0.0.1", None) as [free]:
            assert free.getsockname()[1] != port


def has_ipv6():
    try:
        sockets.create_server(("::1", 0), family=sockets.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.mark.skipif(not has_ipv6(), reason="This machine has no IPv6.")
def test_every_ipv6_address_includes_the_ipv4_ones_that_links_name(tmp_path):
    with serving(tmp_path, "::") as (_, client):
        port = client.base_url.port
        for host in ("127.0.0.1", "[::1]"):
            assert client.get(f"http://{host}:{port}/api/health").is_success
        behind_a_proxy = {"Host": "games.example.org", "X-Forwarded-Proto": "https"}
        shared = client.get("/tables/abc/share", headers=behind_a_proxy).json()
        assert shared["url"] == "https://games.example.org/join/abc"


def test_the_nginx_example_passes_every_upload_that_the_server_takes():
    guide = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
    [megabytes] = re.findall(r"client_max_body_size (\d+)m;", guide)
    assert int(megabytes) * 2**20 >= max(LARGEST_RECORD, LARGEST_SHEET)


def test_a_usual_port_that_the_system_reserves_is_skipped(monkeypatch):
    create_server = run.socket.create_server

    def as_on_windows(address, **options):
        if address[1] in run.USUAL_PORTS:
            raise PermissionError(13, "reserved")
        return create_server(address, **options)

    monkeypatch.setattr(run.socket, "create_server", as_on_windows)
    with run.listen("127.0.0.1", None) as [free]:
        assert free.getsockname()[1] not in run.USUAL_PORTS
    with pytest.raises(BadInput, match="cannot listen"):
        serve("127.0.0.1", run.USUAL_PORTS[0], "sqlite://", False)


@pytest.mark.parametrize(
    ("host", "port", "cause"), [("a..b", 0, "not an address"), ("127.0.0.1", 70000, "to 65535")]
)
def test_a_bad_host_or_port_names_its_cause(host, port, cause):
    with pytest.raises(BadInput, match=cause):
        serve(host, port, "sqlite://", False)
