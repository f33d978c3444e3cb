"""Lists of the public tables, kept in memory and read again only after a change."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import Generic, TypeVar

from facedown import jsonl
from facedown.db.events import Event, EventBus
from facedown.engine.turn import SEATS
from facedown.errors import BadInput
from facedown.jsonl import Json
from facedown.tables.models import LOBBY_CHANGED, SEATS_CHANGED, PublicTable

PAUSE = 0.25  # Seconds between two reads of the database, however much changes and whoever asks.

Listed = TypeVar("Listed")


class Lobby(Generic[Listed]):
    """Caches what `read` returns. It reads only when asked, and callers share one read."""

    _listed: Listed

    def __init__(self, event_bus: EventBus, read: Callable[[], Awaitable[Listed]]) -> None:
        self._read = read
        self._changes = 1
        self._changes_read = 0
        self._changed = asyncio.Event()
        self._reading: asyncio.Task[None] | None = None
        self._next_read = 0.0
        for topic in (LOBBY_CHANGED, SEATS_CHANGED):
            event_bus.subscribe(topic, self._on_change)

    async def current(self) -> Listed:
        """The list with every change that was made before this call."""
        wanted = self._changes
        while self._changes_read < wanted:
            if self._reading is None:
                self._reading = asyncio.create_task(self._read_again())
            await asyncio.shield(self._reading)
        return self._listed

    def next_change(self) -> asyncio.Event:
        """Set by the next change. Call this before `current`, so that no change is missed."""
        return self._changed

    def _on_change(self, event: Event) -> None:
        self._changes += 1
        self._changed.set()
        self._changed = asyncio.Event()

    async def _read_again(self) -> None:
        try:
            await asyncio.sleep(self._next_read - time.monotonic())
            changes = self._changes
            self._listed = await self._read()
            self._changes_read = changes
        finally:
            self._next_read = time.monotonic() + PAUSE
            self._reading = None


def with_options(found: Iterable[PublicTable]) -> Iterator[tuple[PublicTable, Json]]:
    """Each table and its saved options. A damaged one is left out."""
    for public in found:
        table = public.table
        names = [seat.name for seat in public.seats.values()]
        if (
            all(isinstance(text, str) for text in (table.id, table.options, *names))
            and all(seat in SEATS for seat in public.seats)
            and isinstance(table.created, float)
            and isinstance(table.clock, float | None)
        ):
            try:
                options = jsonl.load(table.options)
            except BadInput:
                continue
            yield public, options
