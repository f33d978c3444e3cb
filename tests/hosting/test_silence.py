"""PostgreSQL's connections die without a word, or in the middle of a commit."""

from contextlib import closing

import psycopg
import pytest
from sqlalchemy.exc import OperationalError

from facedown.db import watchdog
from facedown.server.hosting import health
from tests.hosting.proxy import Proxy
from tests.server.site import play_on
from tests.tables.clustered.cluster import Cluster, at_once, eventually


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def proxy(postgres):
    with closing(Proxy(postgres)) as running:
        yield running


@pytest.fixture
def deadline():
    return 3


@pytest.fixture
def cluster(proxy, url, deadline, monkeypatch):
    monkeypatch.setattr(watchdog, "SECONDS_TO_ANSWER", deadline)
    with Cluster(proxy.before(url) + "?connect_timeout=2", 1) as running:
        yield running


@pytest.fixture
def ada(cluster):
    return cluster.first.guest("Ada")


@pytest.fixture
def bob(cluster):
    return cluster.first.guest("Bob")


@pytest.fixture
def path(ada, bob):
    return ada.open(friend=bob, options={"ranks": 2})


def status_of_health(cluster):
    return cluster.first.client.get("/api/health").status_code


def saved_draws(url):
    with psycopg.connect(url) as connection:
        rows = connection.execute("SELECT * FROM entries").fetchall()
    return sum('"draw"' in str(row) for row in rows)


def check_the_game_is_as_saved(cluster, path, ada, bob):
    play_on(path, ada, bob)
    record = ada.get(f"{path}/record").raise_for_status().text
    cluster.restart()
    assert ada.get(f"{path}/record").text == record


def test_a_move_goes_through_a_new_connection_when_the_old_ones_are_silent(
    cluster, proxy, url, path, ada, bob
):
    with bob.socket(path) as his:
        his.receive_json()
        proxy.silence()
        assert ada.move(path, "draw", 0).json()["turn"] == 1
        assert saved_draws(url) == 1
        while not (table := his.receive_json())["step"]:
            pass
        assert table["to_move"] == [1]
    eventually(lambda: status_of_health(cluster) == 200)


def test_moves_and_health_are_503_for_as_long_as_the_database_is_silent(
    cluster, proxy, url, path, ada, bob
):
    other = bob.open(friend=ada)
    proxy.takes_connections = False
    proxy.silence()
    *refusals, status = at_once(
        lambda: ada.move(path, "draw", 0),
        lambda: bob.move(other, "draw", 0),
        lambda: status_of_health(cluster),
    )
    assert status == 503
    for refused in refusals:
        assert refused.status_code == 503
        assert "nothing has changed" in refused.json()["detail"]
        assert "127.0.0.1" not in refused.text
    assert saved_draws(url) == 0

    proxy.takes_connections = True
    for link in list(proxy.links):
        link.cut()
    eventually(lambda: status_of_health(cluster) == 200)
    check_the_game_is_as_saved(cluster, path, ada, bob)


def test_health_is_503_while_reads_work_and_a_write_hangs(
    cluster, proxy, url, path, ada, bob, monkeypatch
):
    statuses = []

    def land_unanswered(link, packet):
        link.server.sendall(packet)
        with monkeypatch.context() as patch:
            patch.setattr(health, "SECONDS_TO_ANSWER", 0.3)
            statuses.append(status_of_health(cluster))

    assert status_of_health(cluster) == 200
    proxy.on_commit = land_unanswered
    refused = ada.move(path, "draw", 0)
    assert (refused.status_code, statuses) == (503, [503])
    assert "did not confirm" in refused.json()["detail"]
    assert bob.see(path)["to_move"] == [1]
    assert ada.move(path, "draw", 0).json()["turn"] == 1  # A repeat counts once.
    assert saved_draws(url) == 1
    eventually(lambda: status_of_health(cluster) == 200)
    check_the_game_is_as_saved(cluster, path, ada, bob)


def test_a_commit_that_never_arrives_leaves_the_move_to_be_made_again(
    cluster, proxy, url, path, ada, bob
):
    proxy.on_commit = lambda link, packet: None
    assert ada.move(path, "draw", 0).status_code == 503
    assert (ada.see(path)["turn"], saved_draws(url)) == (0, 0)
    assert ada.move(path, "draw", 0).json()["turn"] == 1
    assert saved_draws(url) == 1
    check_the_game_is_as_saved(cluster, path, ada, bob)


@pytest.mark.parametrize("deadline", [600])
def test_a_commit_that_lands_after_its_refusal_reaches_the_table(
    cluster, proxy, url, path, ada, bob
):
    held = []

    def hold(link, packet):
        held.append((link, packet))
        link.cut()

    proxy.on_commit = hold
    with bob.socket(path) as his:
        his.receive_json()
        assert ada.move(path, "draw", 0).status_code == 503
        assert ada.see(path)["turn"] == 0
        [(link, packet)] = held
        link.server.sendall(packet)
        room = cluster.first.call(cluster.first.services.tables.room, path.removeprefix("/tables/"))
        eventually(lambda: room.table.turn(0) == 1)  # With no request to make it look.
    assert saved_draws(url) == 1
    check_the_game_is_as_saved(cluster, path, ada, bob)


@pytest.mark.parametrize("deadline", [600])
def test_a_session_that_was_given_up_is_ended(cluster, url):
    """PostgreSQL would go on with its statement, and keep its locks."""
    with psycopg.connect(url, autocommit=True) as direct:
        sleeping = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
        with cluster.first.engine.connect() as connection:
            connection.info["watchdog"].seconds = 0.5
            with pytest.raises(OperationalError):
                connection.exec_driver_sql("SELECT pg_sleep(600)")
        assert cluster.sql("SELECT 1") == [(1,)]
        eventually(lambda: direct.execute(sleeping).fetchone() == (0,))
