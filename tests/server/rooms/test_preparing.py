"""No clock runs while an expert gets ready."""

import threading

import pytest

from facedown import catalog
from facedown.core.expertise import LazyExpert
from facedown.rooms import room, workshop
from tests.server.rooms.cluster import eventually, on_one_server


class SlowExpert:
    def __init__(self):
        self.go_on = threading.Event()

    def prepare(self, game):
        self.go_on.wait(20)

    def move(self, turn):
        return "1234"


@pytest.fixture
def expert(cluster, monkeypatch):
    async def compile_nothing(game):
        pass

    lazy = LazyExpert("")
    lazy.expert = SlowExpert()
    monkeypatch.setitem(catalog.listing("hitblow").agents, "expert", lazy)
    monkeypatch.setattr(workshop, "_compile_elsewhere", compile_nothing)
    monkeypatch.setattr(room, "PATIENCE", 0)
    yield lazy.expert
    lazy.expert.go_on.set()


def test_nobody_loses_time_while_the_expert_prepares(cluster, ada, expert):
    path = ada.open("hitblow", options={"mode": "race"}, opponent="expert", clock=30)
    eyes = [type(ada)(server, ada.token) for server in cluster.servers]
    eyes[-1].see(path)
    cluster.wait(100)
    for table in (ada.see(path) for ada in eyes):
        assert (table["preparing"], table["to_move"]) == (True, [0, 1])
        assert table["clock"]["left"] is None
    expert.go_on.set()
    eventually(lambda: ada.see(path)["to_move"] == [0])
    assert {ada.see(path)["clock"]["left"] for ada in eyes} == {30}
    cluster.wait(30)
    assert ada.see(path)["ending"] == {"how": "timeout", "seat": 0}


@on_one_server
def test_a_seat_taken_back_from_a_preparing_expert_has_its_whole_time(cluster, ada, bob, expert):
    path = ada.open("hitblow", bob, options={"mode": "race"}, clock=30)
    bob.post(f"{path}/stand-in", agent="expert")
    cluster.wait(100)
    bob.post(f"{path}/stand-in", agent=None)
    assert [x.see(path)["clock"]["left"] for x in (ada, bob)] == [30, 30]
