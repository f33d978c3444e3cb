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
        entries, traces = table.shown_match.record.entries, table.controller_traces
        if len(entries) < len(table.entries):  # A closed game's log stops before its last move.
            traces = tuple(x for x in traces if x.after < len(entries) or x.by == "editor")
        with self._lock:
            traced = self._retracer and self._retracer.match.record
            if not traced or traced.players != table.names or len(traced.entries) > len(entries):
                self._retracer = Retracer(table.match.game, table.names, table.replayable_agents)
            assert self._retracer is not None
            self._retracer.catch_up(entries, traces)
            match = self._retracer.match
            steps = [step.to_json() for step in read_log(match, seat, start=start)]
            return {"open": match.result is not None, "from": start, "steps": steps}
