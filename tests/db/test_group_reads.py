"""Reads and writes of many tables that share their statements."""

import asyncio

import pytest
from sqlalchemy import event, text

from facedown.db.connect import open_engine
from facedown.db.database import Database
from facedown.db.errors import Conflict, StoreFailure
from facedown.tables import saved
from facedown.tables.rows import Advance, EntryRow, SeatRow, TableRow, statements


def run(url, test):
    async def main():
        database = Database(engine)
        database.register_statements(statements)
        try:
            return await test(database, engine)
        finally:
            await database.close()

    engine = open_engine(url)
    return asyncio.run(main())


def table_rows(id):
    lines = [EntryRow(id, number, f'"{id}\\{number}", {{é}} NULL', 0.1) for number in range(3)]
    return [TableRow(id, "pigtail", "{}", False, None, 0), SeatRow(id, 0, id, None, "", 0), *lines]


def test_keys_of_one_moment_share_a_query_and_a_later_key_gets_its_own():
    calls = []

    def doubles(connection, keys):
        calls.append(len(keys))
        return {key: 2 * key for key in keys if key}

    async def test(database, engine):
        found = await asyncio.gather(*(database.find(doubles, x) for x in (7, *range(250))))
        assert found == [14, None, *range(2, 500, 2)]
        assert await database.find(doubles, 7) == 14

    run("sqlite://", test)
    assert calls == [200, 50, 1]


def test_a_key_that_cannot_be_read_or_a_caller_that_leaves_spoils_no_other():
    def picky(connection, keys):
        return {key: connection.scalar(text(f"SELECT {key}")) for key in keys}

    async def test(database, engine):
        gone, bad, good = (asyncio.create_task(database.find(picky, x)) for x in ("1", "x", "2"))
        await asyncio.sleep(0)
        gone.cancel()
        with pytest.raises(StoreFailure):
            await bad
        assert await good == 2

    run("sqlite://", test)


def test_tables_read_together_each_get_their_own_rows(any_database):
    async def test(database, engine):
        await asyncio.gather(*(database.commit(table_rows(id)) for id in "ab"))
        transactions = []
        event.listen(engine, "begin", transactions.append)
        wanted = [("a", 0), ("a", 2), ("a", 3), ("b", 1), ("unknown", 0)]
        *found, unknown = await asyncio.gather(*(saved.table(database, *x) for x in wanted))
        assert (unknown, len(transactions)) == (None, 1)
        for (id, first), table in zip(wanted, found, strict=False):
            row, seat, *lines = table_rows(id)
            assert table == (row, [seat], lines[first:], None, None)

    run(any_database, test)


def test_only_the_first_change_from_a_version_is_saved(postgres):
    async def test(database, engine):
        await asyncio.gather(*(database.commit(table_rows(id)) for id in "abc"))
        changes = [Advance("a", 0), Advance("a", 0), Advance("b", 1), Advance("c", 0)]
        outcomes = await asyncio.gather(
            *(database.commit([change]) for change in changes), return_exceptions=True
        )
        assert [x and type(x) for x in outcomes] == [None, Conflict, Conflict, None]
        assert [(await saved.table(database, id)).table.version for id in "abc"] == [1, 0, 1]

    run(postgres.migrated_database(), test)
