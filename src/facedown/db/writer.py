"""Write transactions. They run one at a time, on one thread and one connection."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import nullcontext
from contextvars import copy_context
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sqlalchemy import Connection, CursorResult, Engine, Executable, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError

from facedown.db import watchdog
from facedown.db.errors import (
    Conflict,
    StoreFailure,
    UnknownOutcome,
    as_store_failure,
    cause_of,
    not_attempted,
)
from facedown.db.events import Event, EventBus
from facedown.db.pg_notify import PostgresListener
from facedown.errors import BadInput

log = logging.getLogger(__name__)

Returned = TypeVar("Returned")


@dataclass
class Transaction:
    """An open transaction. Its events are delivered if and when it commits."""

    connection: Connection
    for_here: list[Event] = field(default_factory=list)
    for_others: list[Event] = field(default_factory=list)

    def execute(self, statement: Executable, parameters: Any = None) -> CursorResult[Any]:
        return self.connection.execute(statement, parameters)

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT in this database's dialect, which offers ON CONFLICT."""
        is_sqlite = self.connection.dialect.name == "sqlite"
        return sqlite.insert(table) if is_sqlite else postgresql.insert(table)

    def publish(self, *events: Event) -> None:
        """Sends events to the subscribers in every server process, including this one."""
        self.for_here += events
        self.for_others += events

    def notify_others(self, *events: Event) -> None:
        """Sends events to the other server processes only."""
        self.for_others += events


@dataclass
class _Outcome:
    """What the writing thread hands back to the event loop."""

    value: Any = None
    events: list[Event] = field(default_factory=list)
    error: StoreFailure | BadInput | None = None
    was_slow: bool = False


class Writer:
    """Runs transactions, delivers their events, and tracks whether the database takes writes."""

    def __init__(
        self,
        engine: Engine,
        thread: Executor,
        event_bus: EventBus,
        listener: PostgresListener | None,
    ) -> None:
        self.engine = engine
        self._thread = thread
        self._event_bus = event_bus
        self._listener = listener
        self._connection: Connection | None = None
        self._ordinary_turn = asyncio.Lock()
        self._last_timeout: StoreFailure | None = None
        self.report: Callable[[bool], None] = lambda is_working: None
        self.working = asyncio.Event()  # Clear from a write that fails until one succeeds.
        self.working.set()

    async def run(
        self,
        work: Callable[[Transaction], Returned],
        *,
        urgent: bool = False,
        writes_rows: bool = True,
    ) -> Returned:
        """Returns what `work` returns, once its transaction is on disk.

        An urgent transaction waits for at most one ordinary one, so a crowd that signs in does
        not hold up moves. One that only sends events must say so with `writes_rows`, as it
        succeeds even on a full disk and so says nothing about the database's health.
        """
        timeout_before = self._last_timeout
        in_language = copy_context().run  # A refusal must be in the caller's language.
        async with nullcontext() if urgent else self._ordinary_turn:
            running = asyncio.get_running_loop().run_in_executor(
                self._thread, in_language, self._attempt, work, writes_rows, timeout_before
            )
            # Cancelling the caller cannot stop the thread, so the events must still go out.
            running.add_done_callback(lambda done: self._finish(done.result(), writes_rows))
            outcome = await asyncio.shield(running)
        if outcome.error:
            raise outcome.error
        value: Returned = outcome.value
        return value

    async def close(self) -> None:
        """Waits for the transactions that have been asked for."""
        async with self._ordinary_turn:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._disconnect)

    def _finish(self, outcome: _Outcome, writes_rows: bool) -> None:
        error = outcome.error
        has_failed = isinstance(error, StoreFailure) and not isinstance(error, Conflict)
        if has_failed or outcome.was_slow:
            self.working.clear()
            self.report(False)
        elif writes_rows and not isinstance(error, BadInput):
            self.working.set()
            self.report(True)
        if self._listener is not None and isinstance(error, UnknownOutcome):
            self._listener.assume_missed()
        for event in outcome.events:
            self._event_bus.tell(event)

    # The methods below run on the writing thread.

    def _attempt(
        self,
        work: Callable[[Transaction], object],
        writes_rows: bool,
        timeout_before: StoreFailure | None,
    ) -> _Outcome:
        if (timeout := self._last_timeout) and timeout is not timeout_before:
            # A transaction ahead of this one timed out. Each in the queue would wait as long.
            return _Outcome(error=not_attempted(timeout))
        began = time.monotonic()
        try:
            try:
                outcome = self._transact(work, writes_rows)
            except DBAPIError as error:
                if not error.connection_invalidated:
                    raise
                # No commit was sent, and the database may only have restarted.
                outcome = self._transact(work, writes_rows)
        except BadInput as refusal:
            outcome = _Outcome(error=refusal)
        except Exception as error:  # Whatever it was, the caller must get an answer.
            outcome = _Outcome(error=as_store_failure(error))
        outcome.was_slow = time.monotonic() - began >= watchdog.SECONDS_TO_ANSWER
        if isinstance(outcome.error, StoreFailure) and not isinstance(outcome.error, Conflict):
            log.error("A commit failed: %s", outcome.error)
            if outcome.was_slow:
                self._last_timeout = outcome.error
        return outcome

    def _transact(self, work: Callable[[Transaction], object], writes_rows: bool) -> _Outcome:
        # The connection is kept, as SQLite drops its page cache whenever another one writes.
        if self._connection is None:
            self._connection = self.engine.connect()
        transaction = Transaction(self._connection.execution_options(writing=writes_rows))
        is_committing = False
        try:
            with self._connection.begin():
                value = work(transaction)
                if self._listener is not None:
                    self._listener.send(self._connection, transaction.for_others)
                is_committing = True
        except BaseException as error:
            # A failed commit may leave its transaction open, and none of it may be saved later.
            self._disconnect()
            if is_committing and isinstance(error, DBAPIError) and error.connection_invalidated:
                raise UnknownOutcome(cause_of(error)) from None
            raise
        watchdog.disarm(self._connection)
        return _Outcome(value, transaction.for_here)

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            connection.close()
