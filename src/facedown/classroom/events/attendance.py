"""Who has a class's event page open. It is saved, so that any process can pair them."""

import asyncio
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from sqlalchemy import Connection, delete, func, select

from facedown.classroom.events.schema import attendance
from facedown.classroom.schema import members
from facedown.db.database import Database
from facedown.db.writer import Transaction

RENEW_EVERY = 10.0
LASTS = 25.0  # Seconds for which a saved row is valid, as its process may have died.
GRACE = 3.0  # Seconds after a socket closes, in which the next page can open its own.
_KEPT = 3600.0

Key = tuple[str, str]  # A class and a player.


class AttendanceTracker:
    """Counts this process's sockets, and saves what has changed in one transaction."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self._process = uuid.uuid4().hex[:12]
        self._sockets: Counter[Key] = Counter()
        self._unsaved: set[Key] = set()
        self._renewed = now()
        self._saving = asyncio.Lock()

    @contextmanager
    def present(self, class_id: str, player_id: str) -> Iterator[None]:
        key = class_id, player_id
        self._sockets[key] += 1
        self._unsaved.add(key)
        try:
            yield
        finally:
            self._sockets[key] -= 1
            if not self._sockets[key]:
                del self._sockets[key]
                self._unsaved.add(key)

    async def save(self) -> None:
        """It also waits for a save that is under way, so a read after it finds everybody."""
        async with self._saving:
            await self._save_changes()

    async def _save_changes(self) -> None:
        now = self._now()
        if abs(now - self._renewed) >= RENEW_EVERY:
            self._renewed = now
            self._unsaved.update(self._sockets)
        if not self._unsaved:
            return
        keys, self._unsaved = self._unsaved, set()
        until = {key: now + (LASTS if key in self._sockets else GRACE) for key in keys}
        try:
            await self._database.transaction(partial(self._write, until, now))
        except BaseException:
            self._unsaved |= keys
            raise

    def _write(self, until: dict[Key, float], now: float, transaction: Transaction) -> None:
        # A student may have been removed or erased while their page was open.
        enrolled = select(*members.c["class_id", "player_id"])
        enrolled = enrolled.where(members.c.class_id.in_({class_id for class_id, _ in until}))
        rows = [
            {**row._mapping, "process": self._process, "since": now, "until": until[key]}
            for row in transaction.execute(enrolled)
            if (key := (row.class_id, row.player_id)) in until
        ]
        is_lapsed = (attendance.c.process == self._process) & (attendance.c.until < now)
        transaction.execute(
            delete(attendance).where(is_lapsed | (attendance.c.until < now - _KEPT))
        )
        if rows:
            adding = transaction.insert(attendance)
            renewing = adding.on_conflict_do_update(
                index_elements=list(attendance.primary_key), set_={"until": adding.excluded.until}
            )
            transaction.execute(renewing, rows)


def present_since(connection: Connection, class_id: str, now: float) -> dict[str, float]:
    """When each student who is present arrived."""
    wanted = (
        select(attendance.c.player_id, func.min(attendance.c.since))
        .where(attendance.c.class_id == class_id, attendance.c.until > now)
        .group_by(attendance.c.player_id)
    )
    return dict(connection.execute(wanted).all())
