"""Ends abandoned tables, and resumes those that a stopped process left with work to do."""

import logging
import math
from collections.abc import Awaitable, Callable

from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.engine.turn import SEATS
from facedown.errors import DamagedTable
from facedown.tables import models
from facedown.tables.models import UnfinishedTable
from facedown.tables.room import Room
from facedown.tables.rows import Attended
from facedown.tables.uptime import Uptime, moment_before

log = logging.getLogger(__name__)

# Seconds of uptime with no move and neither player there, after which a table expires.
WAITING_LASTS = 10 * 60
GAME_LASTS = 6 * 60 * 60
COMPUTER_GAME_LASTS = 30 * 24 * 60 * 60
_TIME_TO_RECONNECT = 2 * 60
_QUIET = 5.0  # Seconds without a change, after which a table's process may be dead.


class Expiry:
    """Checks every unfinished table in the database, including those that are not in memory."""

    def __init__(
        self,
        database: Database,
        uptime: Uptime,
        find: Callable[[str], Awaitable[Room]],
    ) -> None:
        self._database = database
        self._uptime = uptime
        self._find = find
        self._resumed_until = -math.inf

    async def run(self) -> None:
        until = self._uptime.now() - _QUIET
        tables = await models.all_unfinished(self._database)
        if tables:
            await self._uptime.save()
        spans = await self._uptime.spans()
        may_expire = self._uptime.now() - self._uptime.since >= _TIME_TO_RECONNECT
        cutoffs = {x: moment_before(spans, x) for x in set(map(_lifetime, tables)) if may_expire}
        checked_all = True
        for table in sorted(tables, key=lambda table: table.changed, reverse=True):
            cutoff = cutoffs.get(_lifetime(table))
            try:
                if not table.is_playable:
                    await self._keep(table)
                elif cutoff is not None and max(table.changed, table.attended) <= cutoff:
                    await self._expire(table.id, cutoff)
                elif table.changes_by_itself and self._may_be_orphaned(table, until):
                    await self._find(table.id)  # Once loaded, it runs its clock and computer.
            except StoreFailure:
                if self._uptime.is_down:
                    raise
                checked_all = False  # Perhaps only this table's rows cannot be read.
            except DamagedTable:
                continue  # Loading it has logged the cause.
            except Exception:  # One table must not stop the others from being checked.
                log.exception("Table %s could not be checked", table.id)
        if checked_all:
            self._resumed_until = until

    def _may_be_orphaned(self, table: UnfinishedTable, until: float) -> bool:
        if self._resumed_until == -math.inf:
            return True
        return self._database.is_shared and self._resumed_until < table.changed <= until

    async def _keep(self, table: UnfinishedTable) -> None:
        """Nobody can come to a table whose rules are not loaded, so it must not count as idle."""
        now = self._uptime.now()
        if now - table.attended > WAITING_LASTS / 2:
            await self._database.commit([Attended(table.id, seat, now) for seat in SEATS])

    async def _expire(self, table_id: str, cutoff: float) -> None:
        try:
            await (await self._find(table_id)).expire(cutoff)
        except DamagedTable:
            await models.finish_damaged(self._database, table_id, self._uptime.now())


def _lifetime(table: UnfinishedTable) -> int:
    if table.computers:
        return COMPUTER_GAME_LASTS
    return GAME_LASTS if table.people > 1 else WAITING_LASTS
