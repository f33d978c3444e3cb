"""Group commit: all that arrives while the disk is busy shares the next transaction."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import Executor

from sqlalchemy import Engine, Executable, bindparam, insert, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError

from facedown.store import rows, schema
from facedown.store.errors import Conflict, StoreFailure, cause_of
from facedown.store.rows import Write

log = logging.getLogger(__name__)

Change = Sequence[Write]  # Written whole, or not at all.


class Writer:
    def __init__(self, engine: Engine, thread: Executor) -> None:
        self._engine = engine
        self._thread = thread
        self._statements = _statements(engine)
        self._waiting: list[tuple[Change, asyncio.Future[StoreFailure | None]]] = []
        self._working: asyncio.Task[None] | None = None

    async def commit(self, change: Change) -> None:
        """Returns once the change is on disk."""
        outcome: asyncio.Future[StoreFailure | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, outcome))
        if self._working is None:
            self._working = asyncio.create_task(self._work())
        if failure := await outcome:
            raise failure

    async def finish(self) -> None:
        if self._working is not None:
            await self._working

    async def _work(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                group, self._waiting = self._waiting, []
                changes = [change for change, _ in group]
                failures = await loop.run_in_executor(self._thread, self._write_group, changes)
                for (_, outcome), failure in zip(group, failures, strict=True):
                    if not outcome.cancelled():
                        outcome.set_result(failure)
        finally:
            self._working = None

    def _write_group(self, changes: list[Change]) -> list[StoreFailure | None]:
        try:
            self._write([write for change in changes for write in change])
        except IntegrityError as error:
            if len(changes) == 1:
                return [Conflict(cause_of(error))]
            # One table's lost race must not fail the tables that shared its transaction.
            return [failure for change in changes for failure in self._write_group([change])]
        except Exception as error:  # Whatever it was, every caller is owed an answer.
            log.error("A commit failed: %s", cause_of(error))
            return [StoreFailure(cause_of(error)) for _ in changes]
        return [None] * len(changes)

    def _write(self, writes: list[Write]) -> None:
        with self._engine.begin() as connection:
            for kind, statement in self._statements.items():
                if values := [write._asdict() for write in writes if type(write) is kind]:
                    connection.execute(statement, values)


def _statements(engine: Engine) -> dict[type[Write], Executable]:
    """The statement for each kind of write, in an order that satisfies the foreign keys."""
    dialect = sqlite if engine.dialect.name == "sqlite" else postgresql
    return {
        rows.PlayerRow: insert(schema.players),
        rows.TokenRow: insert(schema.tokens),
        rows.TableRow: insert(schema.tables),
        rows.SeatRow: insert(schema.seats),
        rows.EntryRow: insert(schema.entries),
        # A player may discover the same thing at two tables at once.
        rows.DiscoveryRow: dialect.insert(schema.discoveries).on_conflict_do_nothing(),
        rows.Finish: update(schema.tables).where(schema.tables.c.id == bindparam("table_id")),
    }
