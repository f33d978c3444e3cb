"""Ordinary transactions: their events, their failures, and their place beside moves."""

import asyncio
import sqlite3
import threading
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import create_engine, select

from facedown.accounts.models import add_guest
from facedown.db.connect import open_engine
from facedown.db.database import Database
from facedown.db.errors import Conflict, NoConnection, StoreFailure
from facedown.db.events import Event
from facedown.db.schema import players
from facedown.errors import BadInput
from facedown.tables.rows import UptimeRow, statements


@asynccontextmanager
async def opened(url="sqlite://"):
    """A database, the ids in its events, and what it reports about its health."""
    database, told, health = Database(await asyncio.to_thread(open_engine, url)), [], []
    database.event_bus.subscribe("guest", lambda event: told.append(event.id))
    database.report_to(health.append)
    try:
        yield database, told, health
    finally:
        await database.close()


def adding(name, then=lambda: None):
    def work(transaction):
        transaction.publish(Event("guest", name))
        add_guest(transaction, name, name, 0)
        return then()

    return work


async def names(database):
    return await database.read(lambda connection: list(connection.scalars(select(players.c.name))))


@pytest.mark.parametrize(
    ("error", "raised", "reported"),
    [(BadInput("No."), BadInput, []), (sqlite3.OperationalError("full"), StoreFailure, [False])],
)
def test_a_failed_transaction_saves_and_publishes_nothing(error, raised, reported):
    def fail():
        raise error

    async def run():
        async with opened() as (database, told, health):
            with pytest.raises(raised):
                await database.transaction(adding("Ada", fail))
            assert await database.transaction(adding("Bob", lambda: 7)) == 7
            assert (await names(database), told, health) == (["Bob"], ["Bob"], [*reported, True])

    asyncio.run(run())


def test_a_duplicate_key_is_a_conflict_and_not_an_outage(any_database):
    async def run():
        async with opened(any_database) as (database, told, health):
            await database.transaction(adding("Ada"))
            with pytest.raises(Conflict):
                await database.transaction(adding("Ada"))
            assert (told, health) == (["Ada"], [True, True])

    asyncio.run(run())


def test_events_go_out_although_the_caller_was_cancelled():
    started, go_on = threading.Event(), threading.Event()

    async def run():
        async with opened() as (database, told, _):
            slow = adding("Ada", lambda: (started.set(), go_on.wait(20)))
            caller = asyncio.create_task(database.transaction(slow))
            await asyncio.to_thread(started.wait, 20)
            caller.cancel()
            await asyncio.wait([caller])
            go_on.set()
            await database.transaction(adding("Bob"))
            assert told == ["Ada", "Bob"]

    asyncio.run(run())


def test_a_group_commit_does_not_wait_for_a_queue_of_transactions():
    async def run():
        async with opened() as (database, told, _):
            database.register_statements(statements)
            crowd = asyncio.gather(*(database.transaction(adding(str(n))) for n in range(50)))
            await database.commit([UptimeRow(0, 1)])
            assert len(told) < 50
            await crowd

    asyncio.run(run())


def test_a_database_that_cannot_be_reached_raises_no_connection(tmp_path):
    async def run():
        # A folder of our own, in which no PostgreSQL has its socket.
        database = Database(create_engine(f"postgresql+psycopg:///games?host={tmp_path}"))
        with pytest.raises(NoConnection):
            await names(database)
        with pytest.raises(NoConnection):
            await database.transaction(adding("Ada"))
        await database.close()

    asyncio.run(run())
