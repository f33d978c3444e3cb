import pytest

from facedown import registry
from facedown.coach.puzzles import Puzzle, proven_mistakes
from facedown.coaching import service
from tests.server.conftest import ada, bob, eve, site

__all__ = ["ada", "bob", "eve", "site"]

ONE_FITS = {"theme": "only-one-fits", "difficulty": "easy"}


@pytest.fixture
def hitblow():
    """Prepared in this process, which spares the server starting another."""
    registry.puzzler(registry.open_game("hitblow"))


@pytest.fixture
def searches(monkeypatch, hitblow):
    """Stands for the worker processes, and lists the seats that they were given."""
    asked = []

    async def search(record, seat, on_progress):
        asked.append(seat)
        return [found.text() for found in proven_mistakes(record, seat)]

    monkeypatch.setattr(service, "mistakes_in_worker", search)
    return asked


def new_puzzle(guest, game="hitblow", **body):
    reply = guest.post(f"/games/{game}/puzzles", **(body or ONE_FITS))
    assert reply.status_code == 200, reply.text
    return f"/puzzles/{reply.json()['id']}"


def stored(site, path):
    ((record, seat),) = site.sql(
        "SELECT record, seat FROM puzzles WHERE id = ?", path.removeprefix("/puzzles/")
    )
    return Puzzle.from_text(record, seat)
