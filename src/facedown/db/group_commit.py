"""Group commit: changes that arrive while the disk is busy share a transaction."""

import asyncio
import logging
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, IntegrityError

from facedown.db import watchdog
from facedown.db.errors import Conflict, StoreFailure, UnknownOutcome, cause_of
from facedown.db.pg_notify import PostgresListener
from facedown.db.rows import Advance, Attended, EntryRow, Event, Write
from facedown.db.statements import insert_entries_at_once, statements

log = logging.getLogger(__name__)

Change = Sequence[Write]  # Written whole, or not at all.
_DEADLOCK = "40P01"
_SMALLEST_HALF = 50  # Fewer changes than this are not worth a second transaction.


class GroupCommitter:
    def __init__(self, engine: Engine, thread: Executor, events: PostgresListener | None) -> None:
        self._engine = engine
        self._thread = thread
        self._connection: Connection | None = None
        self._statements = statements(engine)
        self._listener = events
        self._waiting: list[tuple[Change, asyncio.Future[StoreFailure | None]]] = []
        self._task: asyncio.Task[None] | None = None
        self.report: Callable[[bool], None] = lambda is_working: None
        self.working = asyncio.Event()  # Clear from a write that fails until one succeeds.
        self.working.set()

    async def commit(self, change: Change) -> None:
        """Returns once the change is on disk."""
        outcome: asyncio.Future[StoreFailure | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, outcome))
        if self._task is None:
            self._task = asyncio.create_task(self._work())
        if failure := await outcome:
            raise failure

    async def finish(self) -> None:
        if self._task is not None:
            await self._task
        self._hang_up()

    async def _work(self) -> None:
        loop, answered = asyncio.get_running_loop(), 0
        try:
            while self._waiting:
                # Were every table in one group, the loop would have nothing to do until it landed.
                # So half go now, counting those just answered, whose next moves are on their way.
                size = max(_SMALLEST_HALF, math.ceil((len(self._waiting) + answered) / 2))
                group, self._waiting = self._waiting[:size], self._waiting[size:]
                answered = len(group)
                changes = [change for change, _ in group]
                began = loop.time()
                failures = await loop.run_in_executor(self._thread, self._write_group, changes)
                refusal = next((x for x in failures if x and not isinstance(x, Conflict)), None)
                hung = loop.time() - began >= watchdog.SECONDS_TO_ANSWER
                if refusal or hung:
                    self._note(False)
                elif any(not isinstance(write, Event) for write in changes[0]):
                    self._note(True)  # A notice gets through even where nothing can be written.
                if self._listener is not None and UnknownOutcome in map(type, failures):
                    self._listener.doubt_own()
                if refusal and hung:  # Group by group, the queue would wait as long many times.
                    failures += [StoreFailure(str(refusal)) for _ in self._waiting]
                    group, self._waiting = group + self._waiting, []
                for (_, outcome), failure in zip(group, failures, strict=True):
                    if not outcome.cancelled():
                        outcome.set_result(failure)
        finally:
            self._task = None

    def _note(self, is_working: bool) -> None:
        if is_working:
            self.working.set()
        else:
            self.working.clear()
        self.report(is_working)

    def _write_group(self, changes: list[Change]) -> list[StoreFailure | None]:
        try:
            self._write([write for change in changes for write in change])
        except Exception as error:  # Whatever it was, every caller is owed an answer.
            if _lost_a_race(error):
                if len(changes) == 1:
                    return [Conflict(cause_of(error))]
                # One table's lost race must not fail the tables that shared its transaction.
                return [failure for change in changes for failure in self._write_group([change])]
            log.error("A commit failed: %s", cause_of(error))
            kind = UnknownOutcome if isinstance(error, UnknownOutcome) else StoreFailure
            return [kind(cause_of(error)) for _ in changes]
        return [None] * len(changes)

    def _write(self, writes: list[Write]) -> None:
        try:
            self._transact(writes)
        except DBAPIError as error:
            if not error.connection_invalidated:
                raise
            self._transact(writes)  # No commit was sent, and a new connection may well work.

    def _transact(self, writes: list[Write]) -> None:
        by_kind: defaultdict[type[Write], list[Write]] = defaultdict(list)
        for write in writes:
            by_kind[type(write)].append(write)
        for kind in by_kind.keys() & {Advance, Attended}:
            by_kind[kind].sort()  # Processes that lock rows in one order cannot deadlock.
        with self._transaction() as connection:
            for kind, statement in self._statements.items():
                if kind is EntryRow and self._engine.dialect.name == "sqlite":
                    insert_entries_at_once(connection, by_kind[kind])
                elif kind in by_kind:
                    connection.execute(statement, [write._asdict() for write in by_kind[kind]])
            if self._listener is not None:
                self._listener.send(connection, [x for x in writes if isinstance(x, Event)])

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        """Always on one connection, as SQLite forgets its cached pages when another one writes."""
        if self._connection is None:
            self._connection = self._engine.connect()
        is_committing = False
        try:
            with self._connection.begin():
                yield self._connection
                is_committing = True
            watchdog.disarm(self._connection)
        except BaseException as error:
            # A commit that failed may have left its transaction open, and none of it may land.
            self._hang_up()
            if is_committing and isinstance(error, DBAPIError) and error.connection_invalidated:
                raise UnknownOutcome(cause_of(error)) from None
            raise

    def _hang_up(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            connection.close()


def _lost_a_race(error: Exception) -> bool:
    """Two processes whose groups race for the same keys in opposite orders end in a deadlock."""
    if isinstance(error, IntegrityError):
        return True
    return isinstance(error, DBAPIError) and getattr(error.orig, "sqlstate", None) == _DEADLOCK
