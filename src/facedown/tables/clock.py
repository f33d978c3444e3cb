"""The time limit for each move."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import NamedTuple

from facedown.engine.turn import Seat
from facedown.tables.uptime import Uptime

LONGEST_CLOCK = 24 * 60 * 60
LONGEST_PAUSE = 10 * 60  # A process that dies during a pause cannot end it.


class Pause(NamedTuple):
    """A time in which a player waited for the server."""

    began: float
    ended: float | None = None


class Clock(NamedTuple):
    """An immutable record of when each turn began. The time left is computed, with no timer."""

    seconds: int
    uptime: Uptime
    started: Mapping[Seat, float] = {}  # For each seat that the rules are waiting for.
    pauses: Mapping[Seat, Pause] = {}  # Each seat's latest.

    def after(self, to_move: Collection[Seat], moved: Collection[Seat], now: float) -> Clock:
        """The clock after a change. A seat that is still to make the same move keeps its start."""
        kept = {seat: start for seat, start in self.started.items() if seat not in moved}
        return self._replace(started={seat: kept.get(seat, now) for seat in to_move})

    def not_before(self, moment: float) -> Clock:
        return self._replace(started={x: max(start, moment) for x, start in self.started.items()})

    def anew(self) -> Clock:
        return self.not_before(self.uptime.now())

    def pause(self, seat: Seat, now: float) -> Clock:
        """Allowed once a move, so that nobody can stall a game by asking for hint after hint."""
        if seat not in self.started or self._pause_in_this_move(seat):
            return self
        return self._replace(pauses={**self.pauses, seat: Pause(now)})

    def resume(self, seat: Seat, began: float) -> Clock:
        if self.pauses.get(seat) != Pause(began):
            return self
        return self._replace(pauses={**self.pauses, seat: Pause(began, self.uptime.now())})

    def is_paused(self, seat: Seat) -> bool:
        pause = self._pause_in_this_move(seat)
        if pause is None or pause.ended is not None:
            return False
        return self.uptime.now() - pause.began < LONGEST_PAUSE

    def left(self, seat: Seat) -> float:
        now = self.uptime.now()
        used = now - self._start(seat)
        if pause := self._pause_in_this_move(seat):
            used -= min((pause.ended or now) - pause.began, LONGEST_PAUSE)
        return min(self.seconds, max(0.0, self.seconds - used))

    def late(self) -> list[Seat]:
        return [seat for seat in self.started if self.left(seat) == 0]

    def _start(self, seat: Seat) -> float:
        """After any downtime a seat has its whole time again, as it must also reconnect."""
        return max(self.started[seat], self.uptime.since)

    def _pause_in_this_move(self, seat: Seat) -> Pause | None:
        pause = self.pauses.get(seat)
        return pause if pause and pause.began >= self._start(seat) else None
