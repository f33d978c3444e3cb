"""A table's log. It is rebuilt from the record when asked for, so play itself pays nothing."""

import asyncio
import threading

from facedown.accounts.service import Player
from facedown.engine.turn import Seat
from facedown.inspector.log import read_log
from facedown.inspector.retrace import Retracer
from facedown.inspector.schemas import Log
from facedown.tables.table import Table


class TraceCache:
    """Keeps the replay, so that each request traces only the moves since the last."""

    def __init__(self) -> None:
        self._retracer: Retracer | None = None
        self._queue = asyncio.Lock()  # Keeps one table's readers from filling the thread pool.
        self._lock = threading.Lock()  # A cancelled reader's thread runs on.

    async def read(self, table: Table, player: Player, start: int) -> Log:
        """The steps from `start` on that this player may know. Raises Forbidden."""
        seat = table.admit(player)
        async with self._queue:
            return await asyncio.to_thread(self._read, table, seat, start)

    def _read(self, table: Table, seat: Seat | None, start: int) -> Log:
        with self._lock:
            if self._retracer is None or self._retracer.match.record.players != table.names:
                self._retracer = Retracer(table.match.game, table.names, table.replayable_agents)
            self._retracer.catch_up(table.entries, table.controller_traces)
            match = self._retracer.match
            steps = [step.to_json() for step in read_log(match, seat, start=start)]
            return {"open": match.result is not None, "from": start, "steps": steps}
