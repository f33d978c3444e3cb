import pytest

from tests.server.club import Club


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path / "games.db") as running:
        yield running


@pytest.fixture
def ada(club):
    return club.guest("Ada")


@pytest.fixture
def bob(club):
    return club.guest("Bob")


@pytest.fixture
def eve(club):
    return club.guest("Eve")
