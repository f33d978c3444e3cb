import pytest

from tests.hosting.processes import Process
from tests.server.conftest import ada, bob, site

__all__ = ["ada", "bob", "site"]


@pytest.fixture
def launch(tmp_path):
    """Starts servers, which `ready()` waits for. A traceback from any of them fails the test."""
    log, started = tmp_path / "server.log", []

    def launch(database=f"sqlite:///{tmp_path / 'games.db'}", *flags, kind=Process, **options):
        started.append(kind(database, log, *flags, **options))
        return started[-1]

    yield launch
    for process in started:
        process.close()
    assert "Traceback" not in log.read_text(), log.read_text()
