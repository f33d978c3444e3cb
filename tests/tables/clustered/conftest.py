"""Unless a test says otherwise, it runs on one server with SQLite, and on two with PostgreSQL."""

import pytest

from facedown.tables import room
from tests.server.site import migrated_sqlite
from tests.tables.clustered.cluster import Cluster


@pytest.fixture(autouse=True)
def _quick_stand_ins(monkeypatch):
    monkeypatch.setattr(room, "STAND_IN_PACE", 0)


@pytest.fixture(params=["one server", "two servers"])
def cluster(request, tmp_path):
    if request.param == "one server":
        url, size = migrated_sqlite(tmp_path / "games.db"), 1
    else:
        url, size = request.getfixturevalue("postgres").migrated_database(), 2
    with Cluster(url, size) as running:
        yield running


@pytest.fixture
def ada(cluster):
    return cluster.first.guest("Ada")


@pytest.fixture
def bob(cluster):
    return cluster.last.guest("Bob")


@pytest.fixture
def eve(cluster):
    return cluster.first.guest("Eve")
