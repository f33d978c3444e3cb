"""How waiting changes are shared out among transactions."""

import asyncio
import sqlite3
from typing import NamedTuple

import pytest
from sqlalchemy import event, insert, text

from facedown.db.connect import open_engine
from facedown.db.database import Database
from facedown.db.errors import Conflict, StoreFailure
from facedown.db.schema import players


class PlayerRow(NamedTuple):
    id: str
    name: str
    created: float


def open_database(engine):
    database = Database(engine)
    database.register_statements(lambda engine: {PlayerRow: insert(players)})
    return database


@pytest.mark.parametrize(("changes", "saved"), [(50, [50]), (100, [50, 100]), (999, [500, 999])])
def test_a_crowd_is_committed_in_order_and_in_two_halves_at_most(tmp_path, changes, saved):
    engine, seen = open_engine(f"sqlite:///{tmp_path / 'games.db'}"), []

    @event.listens_for(engine, "commit")
    def look(connection):
        seen.append(list(connection.scalars(text("SELECT created FROM players ORDER BY 1"))))

    async def run():
        database = open_database(engine)
        await asyncio.gather(
            *(database.commit([PlayerRow(str(n), "A", n)]) for n in range(changes))
        )
        await database.close()

    asyncio.run(run())
    assert seen == [list(range(count)) for count in saved]


def test_nothing_of_a_failed_commit_lands_with_the_next(tmp_path):
    engine = open_engine(f"sqlite:///{tmp_path / 'games.db'}")

    @event.listens_for(engine, "commit", once=True)
    def fail(connection):
        raise sqlite3.OperationalError("database or disk is full")

    async def run():
        database = open_database(engine)
        with pytest.raises(StoreFailure):
            await database.commit([PlayerRow("refused", "A", 0)])
        await database.commit([PlayerRow("saved", "B", 0)])
        found = await database.read(lambda x: list(x.scalars(text("SELECT id FROM players"))))
        await database.close()
        return found

    assert asyncio.run(run()) == ["saved"]


def test_a_conflict_fails_only_its_own_change(tmp_path):
    async def run():
        database = open_database(open_engine(f"sqlite:///{tmp_path / 'games.db'}"))
        changes = [[PlayerRow(id, "A", 0) for id in ids] for ids in ("a", "ba", "c")]
        outcomes = await asyncio.gather(*map(database.commit, changes), return_exceptions=True)
        found = await database.read(lambda x: set(x.scalars(text("SELECT id FROM players"))))
        await database.close()
        return [outcome and type(outcome) for outcome in outcomes], found

    assert asyncio.run(run()) == ([None, Conflict, None], {"a", "c"})
