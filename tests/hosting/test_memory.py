"""What a game or a socket leaves behind, and what a socket may pile up while it is open."""

import asyncio
import gc
import json
import time
from collections import Counter
from unittest.mock import Mock

import pytest
import uvicorn
from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.sync.client import connect

from facedown.server.hosting.wire import Wire
from tests.course.conftest import course_site
from tests.hosting.processes import PATIENCE, hear

__all__ = ["course_site"]

KINDS = {"Room", "Table", "Match", "Presence", "SendQueue", "WebSocket", "Wire", "ServerProtocol"}


def census():
    return Counter(name for x in gc.get_objects() if (name := type(x).__name__) in KINDS)


@pytest.fixture
def _no_collector():
    """A busy server seldom searches all its objects for cycles, so none may depend on that."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("_no_collector")
@pytest.mark.parametrize("is_cut", [False, True])
def test_a_finished_game_and_its_sockets_leave_nothing(course_site, is_cut):
    ada, bob, before = course_site.browser("Ada"), course_site.browser("Bob"), census()
    path = "/tables/" + ada.post("/tables", json={"game": "pigtail"}).json()["id"]
    bob.post(f"{path}/join").raise_for_status()
    with connect(f"ws://127.0.0.1:{course_site.port}/api{path}/ws", proxy=None) as socket:
        socket.send(json.dumps({"token": ada.token}))
        socket.send(json.dumps({"move": "draw", "turn": 0}))
        socket.send(json.dumps({"move": "resign", "turn": 1}))
        hear(socket, lambda table: table["result"])
        assert (census() - before).keys() == KINDS
        if is_cut:
            socket.close_socket()

    deadline = time.monotonic() + PATIENCE / 6
    while (left := census() - before) and time.monotonic() < deadline:
        time.sleep(0.02)
        course_site.services.tables.sweep()
    assert not left


def test_a_socket_is_no_longer_read_while_its_messages_pile_up():
    async def run():
        config = uvicorn.Config(Mock(), log_config=None)
        wire, transport = Wire(config, ServerState(), {}), Mock()
        wire.transport, wire.conn = transport, type(wire.conn)(state=State.OPEN)
        message = Frame(Opcode.TEXT, b"{}").serialize(mask=True)
        wire.data_received(message)
        assert not transport.mock_calls
        wire.data_received(message * 2)
        for _ in range(3):
            assert [call[0] for call in transport.mock_calls] == ["pause_reading"]
            assert (await wire.receive())["text"] == "{}"
        transport.resume_reading.assert_called_once()

    asyncio.run(run())
