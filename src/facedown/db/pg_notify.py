"""Carries events between server processes, over PostgreSQL's LISTEN and NOTIFY."""

import asyncio
import json
import logging
import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import starmap
from typing import Any

from sqlalchemy import Connection, Engine

from facedown.db.errors import cause_of
from facedown.db.events import MISSED, Event, Subscriber

log = logging.getLogger(__name__)

PING = Event("ping")  # The only event that comes back to its sender, as a health check.

_CHANNEL = "facedown"
_LONGEST_PAYLOAD = 7000  # PostgreSQL takes fewer than 8,000 bytes.
_POLL_SECONDS = 0.25  # How soon the thread sees that it is to stop.
_POLLS_A_PING = 4  # Well within a statement's deadline, which each ping renews.
_SECONDS_TO_RECONNECT = 0.5
_SECONDS_TO_START = 10

_Deliver = Callable[[Sequence[Event]], None]


class PostgresListener:
    """Sends this process's events, and receives the others' on a thread of its own."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._sender = uuid.uuid4().hex
        self._stop = threading.Event()
        self._subscriber: Subscriber = lambda event: None
        self.received = asyncio.Event()  # Set by a `PING`, and by each new connection.
        self._thread: threading.Thread | None = None

    def send(self, connection: Connection, events: Sequence[Event]) -> None:
        """The events are delivered when the connection's transaction commits."""
        for batch in _batches(events):
            payload = f'["{self._sender}",{",".join(batch)}]'
            connection.exec_driver_sql("SELECT pg_notify(%s, %s)", (_CHANNEL, payload))

    async def listen(self, subscriber: Subscriber) -> None:
        """Each new connection delivers `MISSED`, as PostgreSQL keeps no events for later."""
        loop = asyncio.get_running_loop()
        self._subscriber = subscriber

        def schedule(events: Sequence[Event]) -> None:
            for event in events:
                if event != PING:
                    loop.call_soon(subscriber, event)
                if event in (PING, MISSED):
                    loop.call_soon(self.received.set)

        def deliver(events: Sequence[Event]) -> None:
            # All in one turn of the loop, so that the reads which they cause share their queries.
            loop.call_soon_threadsafe(schedule, events)

        self._thread = threading.Thread(
            target=self._keep_listening, args=(deliver,), name="facedown-listen", daemon=True
        )
        self._thread.start()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.received.wait(), _SECONDS_TO_START)

    def assume_missed(self) -> None:
        """After a commit with an unknown outcome, this process's own caches may be stale."""
        self._sender = uuid.uuid4().hex  # If it commits later, its events now look foreign.
        self._subscriber(MISSED)

    async def close(self) -> None:
        self._stop.set()
        if self._thread is not None:
            await asyncio.to_thread(self._thread.join)

    def _keep_listening(self, deliver: _Deliver) -> None:
        complained = False
        while not self._stop.is_set():
            try:
                with self._listening() as connection:
                    complained = False
                    deliver([MISSED])
                    self._relay(connection, deliver)
            except Exception as error:  # Whatever broke the connection, try a new one.
                if not complained:
                    log.error("Listening to the database failed: %s", cause_of(error))
                complained = True
                self._stop.wait(_SECONDS_TO_RECONNECT)

    @contextmanager
    def _listening(self) -> Iterator[Connection]:
        with self._engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            try:
                connection.exec_driver_sql(f"LISTEN {_CHANNEL}")
                yield connection
            finally:
                connection.invalidate()  # Back in the pool, it would go on collecting events.

    def _relay(self, connection: Connection, deliver: _Deliver) -> None:
        driver: Any = connection.connection.driver_connection
        while True:
            for _ in range(_POLLS_A_PING):
                if self._stop.is_set():
                    return
                for message in driver.notifies(timeout=_POLL_SECONDS):
                    sender, *events = json.loads(message.payload)
                    if sender != self._sender:
                        deliver(list(starmap(Event, events)))
                    elif list(PING) in events:
                        deliver([PING])
            connection.exec_driver_sql("SELECT 1")  # Only a query reveals a dead connection.


def _batches(events: Sequence[Event]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in map(json.dumps, events):
        if batch and size + len(text) > _LONGEST_PAYLOAD:
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += len(text) + 1
    if batch:
        yield batch
