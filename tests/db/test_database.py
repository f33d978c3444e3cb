"""Opening a database, and group commit."""

import asyncio
import sqlite3
import sys
from contextlib import closing
from typing import NamedTuple

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, insert, inspect

import facedown.server.app  # noqa: F401  It adds the features' tables to the metadata.
from facedown.accounts import models
from facedown.db.connect import VERSION_TABLE, open_engine
from facedown.db.database import Database
from facedown.db.errors import Conflict
from facedown.db.schema import metadata, players, tokens
from facedown.errors import BadInput


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
def engine(file):
    opened = open_engine(f"sqlite:///{file}")
    yield opened
    opened.dispose()


def run_sql(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def test_the_migrations_build_the_schema(engine):
    with engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []
        for name, table in metadata.tables.items():  # Alembic does not compare primary keys.
            found = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert found == table.primary_key.columns.keys()


def test_sqlite_syncs_a_write_ahead_log(engine):
    with engine.connect() as connection:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [connection.exec_driver_sql(f"PRAGMA {x}").scalar() for x in pragmas] == [
            "wal",
            2,
            1,
        ]


def test_the_default_database_is_in_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FACEDOWN_HOME", str(tmp_path / "new" / "100% ?"))
    open_engine(None).dispose()
    assert (tmp_path / "new" / "100% ?" / "facedown.db").is_file()

    monkeypatch.setenv("FACEDOWN_HOME", str(tmp_path / "new" / "100% ?" / "facedown.db"))
    with pytest.raises(BadInput, match="cannot be made"):
        open_engine(None)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda file: file.write_text("My essay.\n" * 100), "not a database"),
        (lambda file: file.write_text("\n"), "something other"),
        (lambda file: run_sql(file, "CREATE TABLE players (goals)"), "something other"),
        (
            lambda file: run_sql(file, f"CREATE TABLE {VERSION_TABLE} AS SELECT '9' version_num"),
            "newer Facedown",
        ),
    ],
)
def test_a_file_that_is_not_ours_is_refused_and_left_alone(file, make, cause):
    make(file)
    before = file.read_bytes()
    with pytest.raises(BadInput, match=cause):
        open_engine(f"sqlite:///{file}")
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])


def test_a_database_that_cannot_be_written_is_refused(engine, file):
    with pytest.raises(BadInput, match="readonly"):
        open_engine(f"sqlite:///file:{file}?mode=ro&uri=true")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("", "cannot be read"),
        ("games.db", "sqlite:///games.db"),
        ("sqlite://games.db", "three slashes"),
        ("sqlite:///{tmp}", "unable to open"),
        ("sqlite:///{tmp}/no/folder.db", "unable to open"),
        ("sqlite+nothing:///{tmp}/a.db", "cannot be opened"),
        ("sqlite+aiosqlite:///{tmp}/a.db", "not installed"),
        ("oracle://ada:hunter2@/games", "sqlite or postgresql"),
        ("postgres://ada:hunter2@/games", "postgres extra"),
        ("postgresql+nothing://ada:hunter2/games", "cannot be read"),
        ("postgresql+nothing://ada:a@hunter2@/games", "%40"),
    ],
)
def test_a_bad_url_names_its_cause_but_no_password(tmp_path, monkeypatch, url, cause):
    for driver in ("psycopg", "aiosqlite"):
        monkeypatch.setitem(sys.modules, driver, None)
    with pytest.raises(BadInput, match=cause) as refused:
        open_engine(url.format(tmp=tmp_path))
    assert "hunter2" not in str(refused.value)


def test_a_refusal_from_postgresql_names_its_cause_but_no_password(postgres):
    url = postgres.new_database().replace("@", ":hunter2@") + "_missing?password=hunter2"
    with pytest.raises(BadInput, match=r"cannot be opened.*does not exist") as refused:
        open_engine(url)
    assert "hunter2" not in str(refused.value)


class PlayerRow(NamedTuple):
    id: str
    name: str
    created: float


class TokenRow(NamedTuple):
    digest: str
    player_id: str
    created: float


def commit_together(engine, changes):
    """Each change's failure, and each token's owner afterwards."""

    async def run():
        database = Database(engine)
        database.register_statements(
            lambda _: {PlayerRow: insert(players), TokenRow: insert(tokens)}
        )
        failures = await asyncio.gather(*map(database.commit, changes), return_exceptions=True)
        owners = [await models.token_owner(database, token.digest) for _, token in changes]
        await database.close()
        return failures, owners

    return asyncio.run(run())


def guest(number, digest):
    return [PlayerRow(number, "Ada", 0), TokenRow(digest, number, 0)]


def test_changes_that_arrive_together_share_a_commit(engine):
    commits, names = [], [str(number) for number in range(50)]
    event.listen(engine, "commit", commits.append)
    assert commit_together(engine, [guest(name, name) for name in names]) == ([None] * 50, names)
    assert len(commits) == 1


def test_a_lost_race_fails_whole_and_alone():
    changes = [guest("1", "a"), guest("1", "b"), guest("2", "c")]
    failures, owners = commit_together(open_engine("sqlite://"), changes)
    assert [type(failure) for failure in failures] == [type(None), Conflict, type(None)]
    assert owners == ["1", None, "2"]
