"""When moves could be made. No other time counts against a clock or towards an expiry."""

import time
from collections.abc import Callable, Iterable

from facedown.db.database import Database
from facedown.db.events import MISSED, Event, EventBus
from facedown.tables import models
from facedown.tables.rows import UptimeRow

_TOPIC = "uptime"
_ASK, _ANSWER, _OUTAGE = "ask", "answer", "outage"
_SECONDS_ASLEEP = 10.0  # So long without a tick means that the machine slept or the server hung.
_SAVE_EVERY = 60.0


class Uptime:
    """Tracks outages of the server and its database, and agrees on them with other processes."""

    def __init__(self, database: Database, event_bus: EventBus, now: Callable[[], float]) -> None:
        self.now = now
        self._database = database
        self._event_bus = event_bus
        self._since = self._saved = now()
        self._ticked = time.time()
        self.is_down = False
        self._has_been_down = False
        self._to_send = {_ASK}  # Other processes may have been serving before this one started.
        database.report_to(self._set_working)

    @property
    def since(self) -> float:
        """The moment since which the service has been up without a break."""
        if time.time() - self._ticked > _SECONDS_ASLEEP:
            self._ticked = time.time()
            self._set_working(False)
        return self.now() if self.is_down else self._since

    def start(self) -> None:
        """Call it once the event bus is listening, so that `MISSED` means a lost connection."""
        self._ticked = time.time()
        self._event_bus.subscribe(_TOPIC, self._on_event)

    async def tick(self) -> None:
        since = self.since
        self._ticked = time.time()
        if self.is_down:
            await self._database.commit([UptimeRow(since, since)])  # Tests for recovery.
        if self._to_send:
            kinds, self._to_send = self._to_send, set()
            await self._database.commit([Event(_TOPIC, x, repr(self._since)) for x in kinds])

    async def save(self) -> None:
        now = self.now()
        if now - self._saved >= _SAVE_EVERY:
            await self._database.commit([UptimeRow(self.since, now)])
            self._saved = now

    async def spans(self) -> list[UptimeRow]:
        return [*await models.spans_of_uptime(self._database), UptimeRow(self.since, self.now())]

    def _set_working(self, is_working: bool) -> None:
        if self.is_down and is_working:
            self._since, self._has_been_down = self.now(), True
            self._to_send.add(_OUTAGE)
        self.is_down = not is_working

    def _on_event(self, event: Event) -> None:
        if event == MISSED:
            self._set_working(False)
        elif event.id == _ASK:
            self._to_send.add(_ANSWER)
        elif event.id == _OUTAGE:
            self._since, self._has_been_down = max(self._since, float(event.detail)), True
        elif not self._has_been_down:
            self._since = min(self._since, float(event.detail))


def moment_before(spans: Iterable[UptimeRow], seconds: float) -> float | None:
    """The moment after which the spans, which may overlap, cover so many seconds."""
    reached = float("inf")
    for began, ended in sorted(spans, key=lambda span: span.ended, reverse=True):
        end = min(ended, reached)
        if end - began >= seconds:
            return end - seconds
        seconds -= max(0, end - began)
        reached = min(reached, began)
    return None
