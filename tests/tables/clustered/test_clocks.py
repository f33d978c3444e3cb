"""The clock for each move."""

import pytest

from facedown.tables import uptime
from facedown.tables.rows import UptimeRow
from tests.tables.clustered.cluster import eventually, on_one_server, on_two_servers


def left(guest, path):
    return guest.see(path)["clock"]["left"]


def test_a_clock_runs_from_the_seating_and_anew_for_each_move(cluster, ada, bob):
    path = ada.open(clock=30)
    cluster.wait(100)
    assert ada.see(path)["clock"] == {"seconds": 30, "left": None}
    bob.post(f"{path}/join")
    cluster.wait(20)
    assert left(ada, path) == left(bob, path) == 10
    ada.move(path, "draw")
    cluster.wait(5)
    assert left(ada, path) == left(bob, path) == 25
    cluster.time += 25
    assert bob.move(path, "draw", 0).status_code == 409
    table = ada.see(path)
    assert (table["ending"], table["result"]["winner"]) == ({"how": "timeout", "seat": 1}, 0)
    assert table["clock"]["left"] is None


def test_a_secret_move_gives_the_other_seat_no_more_time(cluster, ada, bob):
    path = ada.open("arena", bob, clock=30)
    ada.move(path, "fight Nan")
    cluster.wait(20)
    assert ada.move(path, "attack").json()["to_move"] == [1]
    assert left(bob, path) == 10
    cluster.wait(10)
    assert bob.see(path)["ending"] == {"how": "timeout", "seat": 1}


def test_two_seats_that_run_out_tie_once_with_nobody_there(cluster, ada, bob):
    path = ada.open("seabattle", bob, clock=30)
    ada.see(path)
    cluster.wait(30)
    assert cluster.sql("SELECT count(*) FROM entries") == [(1,)]
    table = bob.see(path)
    assert (table["ending"], table["result"]["winner"]) == ({"how": "timeout", "seat": None}, None)


def test_a_restart_costs_no_time_and_the_clock_runs_on_unasked(cluster, ada, bob):
    ada.open(friend=bob, clock=30)
    cluster.restart(downtime=3600)
    cluster.wait(29)
    assert cluster.sql("SELECT finished FROM tables") == [(None,)]
    cluster.wait(1)
    assert cluster.sql("SELECT finished FROM tables") == [(cluster.time,)]


def test_a_database_that_refuses_writes_costs_no_time(cluster, ada, bob):
    path = ada.open(friend=bob, clock=30)
    with cluster.refusing_writes():
        assert ada.move(path, "draw").status_code == 503
        cluster.time += 25
    cluster.wait(0)
    eventually(lambda: left(ada, path) == left(bob, path) == 30)
    cluster.wait(29)
    assert ada.move(path, "draw").status_code == 200


@on_one_server
def test_a_machine_that_slept_costs_no_time(cluster, ada, bob, monkeypatch):
    path = ada.open(friend=bob, clock=30)
    with monkeypatch.context() as patch:
        patch.setattr(uptime, "_SECONDS_ASLEEP", -1)
        cluster.wait(3600)
    assert ada.move(path, "draw").status_code == 200


@on_two_servers
def test_a_server_that_starts_beside_another_shows_the_same_clock(cluster, ada, bob):
    path = ada.open(friend=bob, clock=30)
    cluster.last.stop()
    cluster.wait(20)
    cluster.last.start()
    eventually(lambda: left(bob, path) == 10)


@on_one_server
@pytest.mark.parametrize("clock", [0, -1, 86_401, 1.5, "30", True])
def test_an_impossible_clock_is_refused(ada, clock):
    assert ada.post("/tables", game="pigtail", clock=clock).status_code == 422


@pytest.mark.parametrize(("seconds", "moment"), [(5, 105), (15, 95), (25, 25), (50, 0), (51, None)])
def test_overlapping_uptime_counts_once_and_gaps_not_at_all(seconds, moment):
    spans = [UptimeRow(0, 30), UptimeRow(90, 105), UptimeRow(100, 110), UptimeRow(10, 20)]
    assert uptime.moment_before(spans, seconds) == moment
