import gc
import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings
from platformdirs import user_cache_dir

from facedown import registry
from tests.postgres import Postgres
from tests.preparing import prepare_experts

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


# `--quick` runs these files, without their tests that start a process.
QUICK_FILES = (
    *("test_api.py", "engine/*", "replays/*", "languages/*", "web/*"),
    *("test_kit.py", "test_examples.py", "test_new_game.py"),
    "coach/test_grades_and_progress.py",
    *("games/test_conformance.py", "games/test_reference_records.py"),
    *("games/*/test_rules.py", "games/*/test_editor.py", "games/*/test_presenter.py"),
    *("inspector/test_checks.py", "inspector/test_diagrams.py"),
    *("accounts/test_class_lists.py", "accounts/test_workbooks.py", "db/test_database.py"),
    "db/test_release.py",
    *("tables/test_moves.py", "tables/test_sockets.py", "tables/test_tables.py"),
    *("tournaments/test_submissions.py", "tournaments/test_report.py"),
)
SLOW_FIXTURES = {"facedown", "postgres", "any_database", "compiled_experts"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run the tests that take a minute")


def pytest_ignore_collect(collection_path, config):
    if config.option.quick and collection_path.match("test_*.py"):
        return not any(collection_path.match(f"tests/{x}") for x in QUICK_FILES) or None
    return None


def pytest_collection_modifyitems(config, items):
    if config.option.quick:
        items[:] = [item for item in items if SLOW_FIXTURES.isdisjoint(item.fixturenames)]


def pytest_collection_finish():
    gc.freeze()  # Otherwise each full collection would walk every module and test again.


def is_whole_suite(config):
    chosen = config.option
    return not (chosen.file_or_dir or chosen.keyword or chosen.collectonly or chosen.quick)


def pytest_sessionstart(session):
    if is_whole_suite(session.config) and not hasattr(session.config, "workerinput"):
        prepare_experts()


@pytest.fixture(scope="session")
def compiled_experts(request):
    """For a test that needs them compiled even when it is run alone."""
    if not is_whole_suite(request.config):
        prepare_experts()


def _shared_folder(tmp_path_factory):
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(autouse=True, scope="session")
def _own_data_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FACEDOWN_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("LANGUAGE", "en")
        # Playwright keeps its browsers in the cache folder, which is replaced below.
        if sys.platform == "linux" and "PLAYWRIGHT_BROWSERS_PATH" not in os.environ:
            patch.setenv("PLAYWRIGHT_BROWSERS_PATH", user_cache_dir("ms-playwright"))
        # For solved games. Workers share it, since the locks for compiling are there too.
        patch.setenv("XDG_CACHE_HOME", str(_shared_folder(tmp_path_factory) / "cache"))
        yield


@pytest.fixture
def facedown(tmp_path, monkeypatch):
    """Runs the real command in a folder of its own, and fails on any traceback."""
    monkeypatch.setenv("FACEDOWN_HOME", str(tmp_path / "home"))

    def run(*arguments, typed=""):
        done = subprocess.run(
            [sys.executable, "-m", "facedown", *map(str, arguments)],
            input=typed,
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture
def load():
    """Opens a game from a file, which is forgotten after the test."""
    loaded = []

    def load(path, **options):
        loaded.append(registry.load(path))
        return registry.open_game(loaded[-1], options)

    yield load
    for name in loaded:
        registry.forget(name)


@pytest.fixture(scope="session")
def postgres():
    with Postgres(syncs=False) as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def any_database(request, tmp_path):
    """The URL of an empty database, once of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'games.db'}"
    return request.getfixturevalue("postgres").new_database()
