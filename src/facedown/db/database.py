"""The database as the event loop sees it: all SQL runs on other threads."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, Select, StaticPool, Table, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from facedown.db.connect import schema_versions
from facedown.db.errors import StoreFailure, cause_of
from facedown.db.group_commit import Change, GroupCommitter
from facedown.db.pg_notify import PING, PostgresListener
from facedown.db.rows import Event


def rows_of(table: Table, kind: Any, **equal: str) -> Select[*tuple[Any, ...]]:
    """The columns that make a `kind` of row."""
    return select(*(table.c[field] for field in kind._fields)).filter_by(**equal)


log = logging.getLogger(__name__)

Found = TypeVar("Found")
_READERS = 4
_SECONDS_TO_READ = 15  # With the wait for a thread, and a second try on a new connection.


class Database:
    """Every method raises StoreFailure if the database does not answer."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._writing = ThreadPoolExecutor(1, "facedown-write")
        one_connection = isinstance(engine.pool, StaticPool)
        self._reading = (
            self._writing if one_connection else ThreadPoolExecutor(_READERS, "facedown-read")
        )
        self._listener = PostgresListener(engine) if engine.dialect.name == "postgresql" else None
        self._writer = GroupCommitter(engine, self._writing, self._listener)

    @property
    def is_shared(self) -> bool:
        """Whether other server processes may be serving the same tables."""
        return self._listener is not None

    async def listen(self, hear: Callable[[Event], None]) -> None:
        """Pass on other processes' notices, and `MISSED` whenever some may have been lost."""
        if self._listener is not None:
            await self._listener.listen(hear)

    def report_to(self, hear: Callable[[bool], None]) -> None:
        """After each transaction, say whether the database is taking writes."""
        self._writer.report = hear

    async def commit(self, change: Change) -> None:
        if self.is_shared or not all(isinstance(write, Event) for write in change):
            await self._writer.commit(change)

    async def check(self) -> None:
        """Returns once reads, writes and notices all work. The caller decides how long to wait."""
        await self.read(schema_versions)
        if self._listener is not None:
            self._listener.heard.clear()
        await self._writer.commit([PING])
        if self._listener is not None:
            await self._listener.heard.wait()
        await self._writer.working.wait()

    async def close(self) -> None:
        await self._writer.finish()
        if self._listener is not None:
            await self._listener.close()
        self._reading.shutdown()
        self._writing.shutdown()
        self._engine.dispose()

    async def read(self, query: Callable[[Connection], Found]) -> Found:
        """Run one of the store's queries."""

        def run() -> Found:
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
                return await asyncio.get_running_loop().run_in_executor(self._reading, run)
        except TimeoutError:
            log.error("A read was not answered in time.")
            raise StoreFailure("connection timeout expired") from None
        except SQLAlchemyError as error:
            log.error("A read failed: %s", cause_of(error))
            raise StoreFailure(cause_of(error)) from None
