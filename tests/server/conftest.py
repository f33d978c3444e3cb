import pytest

from tests.server.site import Site


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path / "games.db") as running:
        yield running


@pytest.fixture
def ada(site):
    return site.guest("Ada")


@pytest.fixture
def bob(site):
    return site.guest("Bob")


@pytest.fixture
def eve(site):
    return site.guest("Eve")
