"""Deadlines for PostgreSQL's connections, which a firewall or a failed host can drop silently.

The driver waits for an answer for ever, and TCP's own timeouts notice nothing while a proxy on
the way still takes the packets. So a thread shuts the socket of a connection that is overdue, and
the waiting call fails as it would on any lost connection.
"""

import logging
import math
import secrets
import socket
import threading
import time
from collections import deque
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Engine, event, func, select
from sqlalchemy.pool import ConnectionPoolEntry

log = logging.getLogger(__name__)

SECONDS_TO_ANSWER = 5.0
_SECONDS_A_ROW = 0.002  # More for a statement that is run for many rows, as in a class's import.
_POLL_SECONDS = 0.1
_KEY = "watchdog"
# If PostgreSQL does not notice that a client has gone, these make it release that client's locks.
_SERVER_TIMEOUTS = ("idle_in_transaction_session_timeout", "lock_timeout")
_SERVER_KEEPALIVES = {"tcp_keepalives_idle": "10s", "tcp_keepalives_interval": "5s"}
# A session is identified by an advisory lock. Its process id would not do, as a pooler may have
# given that process to another client by the time it is ended.
_MARK_SESSION = "SELECT pg_advisory_lock_shared(%s)"
_END_SESSION = (
    "SELECT pg_terminate_backend(pid) FROM pg_locks"
    " WHERE locktype = 'advisory' AND (classid::bigint << 32 | objid::bigint) = %s"
)


def watch(engine: Engine) -> None:
    """Gives every statement a deadline, until the next one or until the connection is released."""
    abandoned: deque[int] = deque()

    @event.listens_for(engine, "connect", insert=True)  # Before SQLAlchemy's own first queries.
    def connect(connection: Any, entry: ConnectionPoolEntry) -> None:
        watchdog = entry.info[_KEY] = _Watchdog(connection.fileno(), abandoned)
        timeouts = dict.fromkeys(_SERVER_TIMEOUTS, _duration(SECONDS_TO_ANSWER))
        with connection.transaction():
            for setting in (timeouts | _SERVER_KEEPALIVES).items():
                connection.execute("SELECT set_config(%s, %s, false)", setting)
            connection.execute(_MARK_SESSION, [watchdog.mark])
            # Those timeouts do not end a session that was cut off during a statement.
            with suppress(IndexError):
                while True:
                    connection.execute(_END_SESSION, [abandoned.popleft()])

    @event.listens_for(engine, "before_cursor_execute", named=True)
    def execute(conn: Connection, parameters: Any, executemany: bool, **_: Any) -> None:
        conn.info[_KEY].arm(len(parameters) * _SECONDS_A_ROW if executemany else 0)

    @event.listens_for(engine, "checkin")
    def check_in(_connection: Any, entry: ConnectionPoolEntry) -> None:
        if watchdog := entry.info.get(_KEY):
            watchdog.disarm()

    @event.listens_for(engine, "close")
    def close(_connection: Any, entry: ConnectionPoolEntry) -> None:
        entry.info[_KEY].stop()


def disarm(connection: Connection) -> None:
    """Clears the deadline of an idle connection that is kept out of the pool."""
    if watchdog := connection.info.get(_KEY):
        watchdog.disarm()


def allow(connection: Connection, seconds: float) -> None:
    """Sets the time limit for each statement in the rest of this transaction."""
    for name in _SERVER_TIMEOUTS:
        connection.execute(select(func.set_config(name, _duration(seconds), True)))
    connection.info[_KEY].seconds = seconds


def _duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f}ms"


class _Watchdog:
    """The thread that enforces one connection's deadline."""

    def __init__(self, descriptor: int, abandoned: deque[int]) -> None:
        self.mark = secrets.randbits(63)
        self.seconds = SECONDS_TO_ANSWER
        self._abandoned = abandoned
        # A duplicate, as the driver may close its own at any time, and the number be used again.
        self._socket = socket.fromfd(descriptor, socket.AF_INET, socket.SOCK_STREAM)
        self._stopped = threading.Event()
        self.arm()
        threading.Thread(target=self._watch, name="facedown-watchdog", daemon=True).start()

    def arm(self, extra_seconds: float = 0) -> None:
        self._deadline = time.monotonic() + self.seconds + extra_seconds

    def disarm(self) -> None:
        self._deadline, self.seconds = math.inf, SECONDS_TO_ANSWER

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self) -> None:
        with self._socket, suppress(OSError):  # It may have broken by itself meanwhile.
            while not self._stopped.wait(_POLL_SECONDS):
                if time.monotonic() > self._deadline:
                    log.error("The database did not answer in time, so its connection is closed.")
                    self._abandoned.append(self.mark)
                    self._socket.shutdown(socket.SHUT_RDWR)
                    return
