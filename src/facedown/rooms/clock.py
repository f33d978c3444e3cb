"""The time for each move. Like its table, a clock is a value, and it needs no timer."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import NamedTuple

from facedown.core.turn import Seat
from facedown.rooms.uptime import Uptime

LONGEST_CLOCK = 24 * 60 * 60


class Clock(NamedTuple):
    seconds: int
    uptime: Uptime
    started: Mapping[Seat, float] = {}  # For each seat that the rules are waiting for.

    def after(self, to_move: Collection[Seat], moved: Collection[Seat], now: float) -> Clock:
        """A seat that was waited for, and still is, gets no more time."""
        kept = {seat: start for seat, start in self.started.items() if seat not in moved}
        return self._replace(started={seat: kept.get(seat, now) for seat in to_move})

    def not_before(self, moment: float) -> Clock:
        return self._replace(started={x: max(start, moment) for x, start in self.started.items()})

    def anew(self) -> Clock:
        return self.not_before(self.uptime.now())

    def left(self, seat: Seat) -> float:
        """After any downtime a seat has its whole time again, as it must also reconnect."""
        start = max(self.started[seat], self.uptime.since)
        return min(self.seconds, max(0.0, start + self.seconds - self.uptime.now()))

    def late(self) -> list[Seat]:
        return [seat for seat in self.started if self.left(seat) == 0]
