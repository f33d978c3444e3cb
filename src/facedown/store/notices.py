"""Word between server processes, over PostgreSQL's LISTEN and NOTIFY."""

import asyncio
import json
import logging
import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Any

from sqlalchemy import Connection, Engine, func, select

from facedown.store.errors import cause_of
from facedown.store.rows import Notice

log = logging.getLogger(__name__)

MISSED = Notice("missed")  # PostgreSQL keeps nothing for a listener that is not connected.

_CHANNEL = "facedown"
_LONGEST_PAYLOAD = 7000  # PostgreSQL takes fewer than 8,000 bytes.
_POLL_SECONDS = 0.25  # How soon the thread sees that it is to stop.
_POLLS_A_PING = 20
_SECONDS_TO_RECONNECT = 0.5
_SECONDS_TO_START = 10


class Notices:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._sender = uuid.uuid4().hex
        self._stop = threading.Event()
        self._listening = threading.Event()
        self._thread: threading.Thread | None = None

    def send(self, connection: Connection, notices: Sequence[Notice]) -> None:
        """They are delivered when the connection's transaction commits."""
        for batch in _batches(notices):
            payload = f'["{self._sender}",{",".join(batch)}]'
            connection.execute(select(func.pg_notify(_CHANNEL, payload)))

    async def listen(self, hear: Callable[[Notice], None]) -> None:
        loop = asyncio.get_running_loop()

        def deliver(notice: Notice) -> None:
            loop.call_soon_threadsafe(hear, notice)

        self._thread = threading.Thread(
            target=self._keep_listening, args=(deliver,), name="facedown-listen", daemon=True
        )
        self._thread.start()
        await asyncio.to_thread(self._listening.wait, _SECONDS_TO_START)

    async def close(self) -> None:
        self._stop.set()
        if self._thread is not None:
            await asyncio.to_thread(self._thread.join)

    def _keep_listening(self, deliver: Callable[[Notice], None]) -> None:
        complained = False
        while not self._stop.is_set():
            try:
                with closing(self._connect()) as connection:
                    complained = False
                    deliver(MISSED)
                    self._listening.set()
                    self._relay(connection, deliver)
            except Exception as error:  # Whatever broke the connection, a new one is the cure.
                if not complained:
                    log.error("Listening to the database failed: %s", cause_of(error))
                complained = True
                self._stop.wait(_SECONDS_TO_RECONNECT)

    def _connect(self) -> Any:
        pooled = self._engine.raw_connection()
        connection: Any = pooled.driver_connection
        pooled.detach()
        connection.autocommit = True
        connection.execute(f"LISTEN {_CHANNEL}")
        return connection

    def _relay(self, connection: Any, deliver: Callable[[Notice], None]) -> None:
        while True:
            for _ in range(_POLLS_A_PING):
                if self._stop.is_set():
                    return
                for message in connection.notifies(timeout=_POLL_SECONDS):
                    sender, *notices = json.loads(message.payload)
                    for fields in notices if sender != self._sender else ():
                        deliver(Notice(*fields))
            connection.execute("SELECT 1")  # A silent line may be a dead one.


def _batches(notices: Sequence[Notice]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in map(json.dumps, notices):
        if batch and size + len(text) > _LONGEST_PAYLOAD:
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += len(text) + 1
    if batch:
        yield batch
