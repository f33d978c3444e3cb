"""The database as the event loop sees it: all SQL runs on other threads."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, Select, StaticPool, Table, select
from sqlalchemy.exc import SQLAlchemyError

from facedown.store.errors import StoreFailure, cause_of
from facedown.store.rows import (
    DiscoveryRow,
    EntryRow,
    PlayerRow,
    SavedPlayer,
    SavedTable,
    SeatRow,
    TableRow,
)
from facedown.store.schema import discoveries, entries, players, seats, tables, tokens
from facedown.store.writer import Change, Writer

log = logging.getLogger(__name__)

Found = TypeVar("Found")
_READERS = 4


class Database:
    """Every method raises StoreFailure if the database does not answer."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._writing = ThreadPoolExecutor(1, "facedown-write")
        one_connection = isinstance(engine.pool, StaticPool)
        self._reading = (
            self._writing if one_connection else ThreadPoolExecutor(_READERS, "facedown-read")
        )
        self._writer = Writer(engine, self._writing)

    async def commit(self, change: Change) -> None:
        await self._writer.commit(change)

    async def table(self, table_id: str) -> SavedTable | None:
        def query(connection: Connection) -> SavedTable | None:
            row = connection.execute(_rows(tables, TableRow, id=table_id)).first()
            if row is None:
                return None
            taken = _rows(seats, SeatRow, table_id=table_id)
            played = _rows(entries, EntryRow, table_id=table_id).order_by(entries.c.number)
            return SavedTable(
                TableRow(*row),
                [SeatRow(*seat) for seat in connection.execute(taken)],
                [EntryRow(*entry) for entry in connection.execute(played)],
                connection.scalar(select(tables.c.id).filter_by(previous_id=table_id)),
            )

        return await self._read(query)

    async def player(self, player_id: str) -> SavedPlayer:
        def query(connection: Connection) -> SavedPlayer:
            met = _rows(discoveries, DiscoveryRow, player_id=player_id)
            met = met.order_by(discoveries.c.created, discoveries.c.name)
            return SavedPlayer(
                PlayerRow(*connection.execute(_rows(players, PlayerRow, id=player_id)).one()),
                [DiscoveryRow(*row) for row in connection.execute(met)],
            )

        return await self._read(query)

    async def token_owner(self, digest: str) -> str | None:
        owner = select(tokens.c.player_id).filter_by(digest=digest)
        player_id: str | None = await self._read(lambda connection: connection.scalar(owner))
        return player_id

    async def unfinished_tables(self, player_id: str) -> list[str]:
        playing = (
            select(tables.c.id)
            .join(seats)
            .where(seats.c.player_id == player_id, tables.c.finished.is_(None))
        )
        return await self._read(lambda connection: list(connection.scalars(playing)))

    async def close(self) -> None:
        await self._writer.finish()
        self._reading.shutdown()
        self._writing.shutdown()
        self._engine.dispose()

    async def _read(self, query: Callable[[Connection], Found]) -> Found:
        def run() -> Found:
            with self._engine.connect() as connection:
                return query(connection)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._reading, run)
        except SQLAlchemyError as error:
            log.error("A read failed: %s", cause_of(error))
            raise StoreFailure(cause_of(error)) from None


def _rows(table: Table, kind: Any, **equal: str) -> Select[*tuple[Any, ...]]:
    """The columns that make a `kind` of row."""
    return select(*(table.c[field] for field in kind._fields)).filter_by(**equal)
