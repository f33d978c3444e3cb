import pytest

from tests.hosting.processes import Process
from tests.server.conftest import ada, bob, site

__all__ = ["ada", "bob", "site"]

# A line of the traceback with which Python ends a new worker, if its server is killed before it
# has sent the worker anything. None of our code has run there yet.
ORPHANED_AT_ITS_START = "preparation_data = reduction.pickle.load(from_parent)"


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
    said = log.read_text()
    assert said.count("Traceback") == said.count(ORPHANED_AT_ITS_START), said
