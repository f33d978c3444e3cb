"""Who is at a table right now: by a socket, by polling, or through another process."""

import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from facedown.accounts.service import Player
from facedown.db.database import Database
from facedown.db.events import Event
from facedown.engine.turn import SEATS, Seat
from facedown.tables.rows import Attended
from facedown.tables.table import Occupant

TOPIC = "presence"
POLL_LASTS = 10.0  # Seconds for which one request shows that its sender is there.
REPORT_LASTS = 15.0  # Seconds for which another process's report holds, as it may have died.
_REPORT_EVERY = 5.0
_SAVE_EVERY = 60.0
_ASK = "?"


class Present(NamedTuple):
    present: tuple[bool, ...]  # By seat. The computer is always there.


Watcher = Callable[[Present], None]


class Presence:
    """Tracks which seats of one table are attended, and tells its watchers of changes."""

    def __init__(
        self, table_id: str, occupants: Mapping[Seat, Occupant], presence_sync: "PresenceSync"
    ) -> None:
        self._table_id = table_id
        self._occupants = occupants
        self._presence_sync = presence_sync
        self._sockets: Counter[str] = Counter()  # By player, as a spectator may take a seat.
        self._polled: dict[str, float] = {}
        self._elsewhere: dict[str, tuple[list[Seat], float]] = {}  # By process.
        self._watchers: list[Watcher] = []
        self._shown: Present | None = None
        self.here: list[Seat] = []  # The seats whose people this process serves.
        self.seen: dict[Seat, float] = {}
        self._saved: dict[Seat, float] = {}
        presence_sync.send(table_id, _ASK)

    @contextmanager
    def of(self, player: Player, watcher: Watcher | None) -> Iterator[None]:
        """Count a player as present for as long as a socket is open."""
        self._sockets[player.id] += 1
        self.update()
        if watcher and self._shown:
            watcher(self._shown)
            self._watchers.append(watcher)
        try:
            yield
        finally:
            if watcher:
                self._watchers.remove(watcher)
            self.update()
            self._sockets -= Counter([player.id])
            self._polled.pop(player.id, None)  # Closing the socket overrides an earlier poll.
            self.update()

    def touch(self, player: Player, seat: Seat) -> None:
        self._polled[player.id] = self.seen[seat] = self._presence_sync.now()
        if seat not in self.here:
            self.update()

    def set_occupants(self, occupants: Mapping[Seat, Occupant]) -> None:
        self._occupants = occupants
        self.update()

    def receive(self, detail: str) -> None:
        """Handle another process's report of its seats, or its request for ours."""
        if detail == _ASK:
            self.announce()
            return
        process, *seats = detail.split()
        self._elsewhere[process] = [int(seat) for seat in seats], self._presence_sync.now()
        self.update()

    def announce(self) -> None:
        if self.here:
            self._presence_sync.report(self._table_id, self.here)

    def update(self) -> None:
        """Drop what has timed out, and tell the watchers and other processes what changed."""
        now, occupants = self._presence_sync.now(), self._occupants
        self._polled = {x: at for x, at in self._polled.items() if now - at < POLL_LASTS}
        self._elsewhere = {x: w for x, w in self._elsewhere.items() if now - w[1] < REPORT_LASTS}
        people = {seat: x.player.id for seat, x in occupants.items() if x.player}
        connected = [seat for seat, who in people.items() if who in self._sockets]
        self.seen.update(dict.fromkeys(connected, now))
        here = [seat for seat, who in people.items() if seat in connected or who in self._polled]
        if here != self.here:
            self.here = here
            self._presence_sync.report(self._table_id, here)
        anywhere = set(here).union(*(seats for seats, _when in self._elsewhere.values()))
        anywhere |= occupants.keys() - people.keys()
        present = Present(tuple(seat in anywhere for seat in SEATS))
        if present != self._shown:
            self._shown = present
            for watcher in self._watchers:
                watcher(present)

    def unsaved(self) -> Iterator[Attended]:
        for seat, moment in self.seen.items():
            if moment - self._saved.get(seat, 0) >= _SAVE_EVERY:
                self._saved[seat] = moment
                yield Attended(self._table_id, seat, moment)


class PresenceSync:
    """Sends all tables' presence reports to the other processes, in one commit a tick."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self.now = now
        self._database = database
        self._process = uuid.uuid4().hex[:12]
        self._unsent: dict[tuple[str, bool], str] = {}
        self._last_report = now()

    def send(self, table_id: str, detail: str) -> None:
        if self._database.is_shared:
            self._unsent[table_id, detail == _ASK] = detail

    def report(self, table_id: str, seats: list[Seat]) -> None:
        self.send(table_id, " ".join([self._process, *map(str, seats)]))

    async def tick(self, everyone: Iterable[Presence]) -> None:
        if abs(self.now() - self._last_report) >= _REPORT_EVERY:
            self._last_report = self.now()
            for presence in everyone:
                presence.update()
                presence.announce()
        if self._unsent:
            unsent, self._unsent = self._unsent, {}
            await self._database.commit([Event(TOPIC, id, x) for (id, _), x in unsent.items()])

    async def save(self, everyone: Iterable[Presence]) -> None:
        """Store when each seat was last attended, as expiry reads only the database."""
        attended: list[Attended] = []
        for presence in everyone:
            presence.update()
            attended.extend(presence.unsaved())
        if attended:
            await self._database.commit(attended)
