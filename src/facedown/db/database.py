"""The database as the event loop uses it. All SQL runs on other threads."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, Select, StaticPool, Table, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from facedown.db.connect import schema_versions
from facedown.db.errors import NoConnection, as_store_failure, cause_of
from facedown.db.events import EventBus
from facedown.db.group_commit import Change, GroupCommitter, Statements, has_rows
from facedown.db.group_read import GroupReader, Key, Lookup, Value
from facedown.db.pg_notify import PING, PostgresListener
from facedown.db.writer import Transaction, Writer
from facedown.jobs import ThreadPool

log = logging.getLogger(__name__)

Returned = TypeVar("Returned")
_READERS = 4
_SECONDS_TO_READ = 15  # This covers the wait for a thread, and a retry on a new connection.


class Database:
    """Features `read` and write in a `transaction`. Moves use `commit`, the group commit.

    Every method raises StoreFailure if the database fails or does not answer in time.
    """

    def __init__(self, engine: Engine) -> None:
        self.event_bus = EventBus()
        self._engine = engine
        self._writing = ThreadPool("write", 1)
        one_connection = isinstance(engine.pool, StaticPool)
        self._reading = self._writing if one_connection else ThreadPool("read", _READERS)
        self._listener = PostgresListener(engine) if engine.dialect.name == "postgresql" else None
        self._writer = Writer(engine, self._writing, self.event_bus, self._listener)
        self._group_committer = GroupCommitter(self._writer)
        self._group_reader = GroupReader(self.read)

    @property
    def is_shared(self) -> bool:
        """Whether other server processes may be serving the same tables."""
        return self._listener is not None

    async def listen(self) -> None:
        """Starts passing other processes' events to the event bus."""
        if self._listener is not None:
            await self._listener.listen(self.event_bus.tell)

    def report_to(self, report: Callable[[bool], None]) -> None:
        """After each transaction, `report` is told whether the database is taking writes."""
        self._writer.report = report

    def register_statements(self, statements: Statements) -> None:
        """Says which SQL saves each kind of row that `commit` is given."""
        self._group_committer.statements = statements(self._engine)

    async def read(self, query: Callable[[Connection], Returned]) -> Returned:
        """Returns what `query` returns. It may run twice, and anything it writes is rolled back."""

        def run() -> Returned:
            try:
                with self._engine.connect() as connection:
                    return query(connection)
            except DBAPIError as error:
                if not error.connection_invalidated:
                    raise
            with self._engine.connect() as connection:  # The database may only have restarted.
                return query(connection)

        try:
            async with asyncio.timeout(_SECONDS_TO_READ):
                return await self._reading.run(run)
        except TimeoutError:
            log.error("A read was not answered in time.")
            raise NoConnection("connection timeout expired") from None
        except SQLAlchemyError as error:
            log.error("A read failed: %s", cause_of(error))
            raise as_store_failure(error) from None

    async def find(self, lookup: Lookup[Key, Value], key: Key) -> Value | None:
        """Reads one key's value, in one call of `lookup` with the other keys of the same moment."""
        return await self._group_reader.find(lookup, key)

    async def transaction(self, work: Callable[[Transaction], Returned]) -> Returned:
        """Runs `work` in a transaction, commits, delivers its events and returns its value.

        `work` runs on the writing thread, and again if the connection was lost, so it should do
        nothing but SQL. If it raises BadInput, the transaction is rolled back and the caller gets
        that error. A broken constraint raises Conflict.
        """
        return await self._writer.run(work)

    async def commit(self, change: Change) -> None:
        """Saves rows in a group commit. The change's events go to the other processes only."""
        if self.is_shared or has_rows(change):
            await self._group_committer.commit(change)

    async def empty_log(self) -> None:
        """Empties SQLite's write-ahead log, which holds old copies of rows that were deleted."""

        def run() -> None:
            # The driver's own connection, since a checkpoint cannot run inside a transaction.
            with closing(self._engine.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

        if self._engine.dialect.name == "sqlite":
            try:
                await self._writing.run(run)
            except (SQLAlchemyError, sqlite3.Error) as error:
                raise as_store_failure(error) from None

    async def check(self) -> None:
        """Returns once reads, writes and events all work. The caller decides how long to wait."""
        await self.read(schema_versions)
        if self._listener is not None:
            self._listener.received.clear()
        await self._group_committer.commit([PING])
        if self._listener is not None:
            await self._listener.received.wait()
        await self._writer.working.wait()

    async def close(self) -> None:
        await self._group_committer.finish()
        await self._writer.close()
        if self._listener is not None:
            await self._listener.close()
        self._reading.shutdown()
        self._writing.shutdown()
        self._engine.dispose()


def rows_of(table: Table, kind: Any, **equal: str) -> Select[*tuple[Any, ...]]:
    """Selects the columns that are named like the fields of `kind`, a NamedTuple class."""
    return select(*(table.c[field] for field in kind._fields)).filter_by(**equal)
