"""No clock runs while an expert gets ready."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest

from facedown import registry, warm_up
from facedown.coach import advice
from facedown.engine.expert import LazyExpert
from facedown.tables import room
from facedown.tables.clock import LONGEST_PAUSE
from tests.tables.clustered.cluster import eventually, on_one_server


class SlowExpert:
    def __init__(self):
        self.asked, self.go_on = threading.Event(), threading.Event()

    def answers_unprepared(self, game):
        return False

    def prepare(self, game):
        self.asked.set()
        self.go_on.wait(20)

    def move(self, turn):
        return "1234"


@pytest.fixture
def expert(cluster, monkeypatch):
    async def compile_nothing(game):
        pass

    lazy = LazyExpert("")
    lazy.expert = SlowExpert()
    monkeypatch.setitem(registry.agents("hitblow"), "expert", lazy)
    monkeypatch.setattr(registry, "expert", lambda game: lazy)
    monkeypatch.setattr(warm_up, "_compile_in_worker", compile_nothing)
    # Its lock would hold up the same tests in other processes.
    monkeypatch.setattr("facedown.jit.cache.compile_lock", nullcontext)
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
    path = ada.open("hitblow", bob, options={"mode": "race"}, clock=30, hints=True)
    bob.post(f"{path}/stand-in", agent="expert")
    cluster.wait(100)
    bob.post(f"{path}/stand-in", agent=None)
    assert [x.see(path)["clock"]["left"] for x in (ada, bob)] == [30, 30]


@pytest.fixture
def asking(cluster, ada, bob, expert, monkeypatch):
    """A table at which Ada, after 10 of her 30 seconds, waits for a hint; and that request."""
    monkeypatch.setattr(advice, "hint", lambda context, rng: {})
    path = ada.open("hitblow", bob, clock=30, hints=True)
    bob.move(path, "9876")
    cluster.wait(10)
    with ThreadPoolExecutor(1) as pool:
        request = pool.submit(ada.get, f"{path}/hint")
        assert expert.asked.wait(20)
        yield path, request
        expert.go_on.set()


def test_the_wait_for_a_hint_costs_no_time(cluster, ada, bob, expert, asking):
    path, request = asking
    cluster.wait(100)
    assert [(x.see(path)["result"], x.see(path)["clock"]["left"]) for x in (ada, bob)] == [
        (None, None)
    ] * 2
    expert.go_on.set()
    assert request.result().status_code == 200
    assert [x.see(path)["clock"]["left"] for x in (ada, bob)] == [20, 20]
    cluster.wait(20)
    assert bob.see(path)["ending"] == {"how": "timeout", "seat": 0}


@on_one_server
def test_a_second_hint_for_one_move_cannot_stall_the_game(
    cluster, ada, expert, asking, monkeypatch
):
    path, request = asking
    expert.go_on.set()
    request.result()

    def slow_hint(context, rng):
        cluster.time += 5
        return {}

    monkeypatch.setattr(advice, "hint", slow_hint)
    ada.see(f"{path}/hint")
    assert ada.see(path)["clock"]["left"] == 15


@on_one_server
def test_a_hint_that_never_comes_does_not_stop_the_clock_for_good(cluster, bob, asking):
    path, _request = asking
    cluster.wait(LONGEST_PAUSE + 20)
    assert bob.see(path)["ending"] == {"how": "timeout", "seat": 0}
