"""Events between server processes, on a real PostgreSQL."""

import asyncio
from contextlib import asynccontextmanager

import psycopg
import pytest

from facedown.accounts.models import add_guest
from facedown.db.connect import open_engine
from facedown.db.database import Database
from facedown.db.errors import Conflict
from facedown.db.events import MISSED, Event


@asynccontextmanager
async def process(url):
    database, heard = Database(await asyncio.to_thread(open_engine, url)), asyncio.Queue()
    database.event_bus.tell = heard.put_nowait
    await database.listen()
    try:
        assert await heard.get() == MISSED
        yield database, heard
    finally:
        await database.close()


def test_the_others_hear_what_commits_and_nothing_else(postgres):
    async def run(url):
        async with process(url) as (first, own), process(url) as (second, heard):
            await first.transaction(lambda tx: add_guest(tx, "1", "Ada", 0))
            with pytest.raises(Conflict):
                await first.transaction(
                    lambda tx: (tx.publish(Event("lost")), add_guest(tx, "1", "Bo", 0))
                )
            many = [Event("table", str(number), "é" * 50) for number in range(300)]
            await first.commit(many)
            assert [await heard.get() for _ in many] == many
            await second.commit([Event("reply")])
            assert await own.get() == Event("reply")

    asyncio.run(run(postgres.new_database()))


def test_a_transactions_event_reaches_every_process_once(postgres):
    async def run(url):
        async with process(url) as (first, own), process(url) as (second, heard):
            await first.transaction(lambda tx: tx.publish(Event("news")))
            assert await heard.get() == Event("news")
            await second.commit([Event("reply")])
            assert [await own.get(), await own.get()] == [Event("news"), Event("reply")]

    asyncio.run(run(postgres.new_database()))


def test_after_a_lost_connection_writes_go_on_and_listeners_know_that_they_missed_events(postgres):
    async def run(url):
        async with process(url) as (first, _), process(url) as (_, heard):
            with psycopg.connect(url) as connection:
                connection.execute(
                    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                    " WHERE datname = current_database() AND pid <> pg_backend_pid()"
                )
            assert await heard.get() == MISSED
            await first.commit([Event("again")])
            assert await heard.get() == Event("again")

    asyncio.run(run(postgres.new_database()))
