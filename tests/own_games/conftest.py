import pytest

from facedown import registry
from tests.server.conftest import ada, bob, site

__all__ = ["ada", "bob", "site"]


@pytest.fixture(autouse=True)
def _no_game_stays_loaded():
    before = set(registry.names())
    yield
    for name in set(registry.names()) - before:
        registry.forget(name)
