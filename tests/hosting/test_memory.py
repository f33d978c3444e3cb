"""What a game and its sockets leave behind in memory."""

import gc
import json
import time
from collections import Counter

import pytest
from websockets.sync.client import connect

from tests.course.conftest import course_site
from tests.hosting.processes import PATIENCE, hear

__all__ = ["course_site"]

KINDS = {"Room", "Table", "Match", "Presence", "SendQueue", "WebSocket"}
# The websockets library's parser refers to itself, so only the cycle collector can free it.
PARSER = {"ServerProtocol"}


def census(kinds=KINDS):
    return Counter(name for x in gc.get_objects() if (name := type(x).__name__) in kinds)


@pytest.fixture
def _no_collector():
    """A busy server seldom searches all its objects for cycles, so ours may not depend on that."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("_no_collector")
@pytest.mark.parametrize("is_cut", [False, True])
def test_a_finished_game_and_its_sockets_leave_nothing(course_site, is_cut):
    ada, bob, before = course_site.browser("Ada"), course_site.browser("Bob"), census()
    parsers = census(PARSER)
    path = "/tables/" + ada.post("/tables", json={"game": "pigtail"}).json()["id"]
    bob.post(f"{path}/join").raise_for_status()
    with connect(f"ws://127.0.0.1:{course_site.port}/api{path}/ws", proxy=None) as socket:
        socket.send(json.dumps({"token": ada.token}))
        socket.send(json.dumps({"move": "draw", "turn": 0}))
        socket.send(json.dumps({"move": "resign", "turn": 1}))
        hear(socket, lambda table: table["result"])
        assert (census() - before).keys() == KINDS
        assert census(PARSER) - parsers
        if is_cut:
            socket.close_socket()

    deadline = time.monotonic() + PATIENCE / 6
    while (left := census() - before) and time.monotonic() < deadline:
        time.sleep(0.02)
        course_site.services.tables.sweep()
    assert not left
    gc.collect()
    assert not census(PARSER) - parsers
