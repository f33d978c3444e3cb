import pytest
from argon2 import PasswordHasher

from facedown.accounts import passwords
from facedown.cli import user_admin
from tests.server.site import Site


@pytest.fixture(autouse=True)
def _cheap_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "HASHER", PasswordHasher(1, memory_cost=8, parallelism=1))


@pytest.fixture
def enrol(tmp_path):
    """Imports a class list in this process, where hashes are cheap."""

    def run(text, db=f"sqlite:///{tmp_path / 'games.db'}", out=None):
        (tmp_path / "class.csv").write_text(text, encoding="utf-8")
        user_admin.import_list(tmp_path / "class.csv", db, None, out)

    return run


@pytest.fixture
def site(tmp_path, enrol):
    """A running server, to which Ada (007) and Bob (s8) were added from outside."""
    with Site(tmp_path / "games.db") as running:
        enrol("student_id,name,password\n007,Ada,ada-secret\ns8,Bob,bob-secret\n")
        yield running
