"""Throttles clients that poll for the last move in a tight loop.

A faster answer would only make such a client ask again sooner. So a poll that would repeat the
last answer is delayed, and the delay grows while all clients together repeat too fast. A change
at the table ends the delay at once, as in long polling, so no move is reported late.
"""

import asyncio
import time
from dataclasses import dataclass, field

from facedown.engine.turn import Seat
from facedown.server.course.serializers import poll_reply
from facedown.tables.room import Room
from facedown.tables.table import Table

SHORTEST_GAP = 0.004  # Seconds from one answer to its repeat.
LONGEST_GAP = 0.25
REPEATS_A_SECOND = 1500  # For all clients together.


@dataclass
class Answer:
    table: Table
    reply: bytes
    sent: float = 0


@dataclass
class Answers:
    """The last answer that was sent to each seat of one table."""

    host: Seat
    by_seat: dict[Seat | None, Answer] = field(default_factory=dict)


class PollThrottle:
    """A leaky bucket for repeated answers, which all clients share."""

    def __init__(self) -> None:
        self._caught_up = 0.0  # When the repeats so far would be done, at the allowed rate.

    async def answer(self, room: Room, answers: Answers, seat: Seat | None) -> bytes:
        answer = answers.by_seat.get(seat)
        if answer is not None and answer.table is room.table:
            early = answer.sent + self._next_gap() - time.monotonic()
            if early > 0:
                await self._wait_for_change(room, early)
        if answer is None or answer.table is not room.table:
            reply = poll_reply(room.table, answers.host, seat)
            answer = answers.by_seat[seat] = Answer(room.table, reply)
        answer.sent = time.monotonic()
        return answer.reply

    async def pause(self) -> None:
        """Delays a refused poll, because its client will ask again just as fast."""
        await asyncio.sleep(self._next_gap())

    def _next_gap(self) -> float:
        now = time.monotonic()
        backlog = min(max(self._caught_up - now, 0) + 1 / REPEATS_A_SECOND, LONGEST_GAP)
        self._caught_up = now + backlog
        return max(backlog, SHORTEST_GAP)

    async def _wait_for_change(self, room: Room, seconds: float) -> None:
        known, done = room.table, asyncio.Event()

        def watch(table: Table) -> None:
            if table is not known:
                done.set()

        timer = asyncio.get_running_loop().call_later(seconds, done.set)
        try:
            with room.watched_by(watch):
                await done.wait()
        finally:
            timer.cancel()
