"""Keeps one table true: changes happen one at a time, and each is on disk before it is seen."""

import asyncio
from collections.abc import Callable

from facedown.db.errors import Conflict
from facedown.errors import BadInput
from facedown.tables.repository import TableRepository
from facedown.tables.table import Table

_MOST_LOST_RACES = 8

# From a table as it stands: the table to be, and any new table that it opens.
# It may be asked more than once, so it must do nothing else.
Decision = Callable[[Table], Table | tuple[Table, Table]]
# Gets each new table, and whether it is this process that made the change.
Announcer = Callable[[Table, bool], None]


class Keeper:
    def __init__(self, table: Table, repository: TableRepository) -> None:
        self.table = table
        self._repository = repository
        self._lock = asyncio.Lock()
        # Numbered reasons to read the database. One read serves all that came before it began.
        self._asked = self._heard = self._served = 0

    @property
    def is_busy(self) -> bool:
        return self._lock.locked()

    @property
    def is_stale(self) -> bool:
        """Whether the table is known to have changed behind this process."""
        return self._heard > self._served

    def mark_stale(self) -> None:
        self._heard = self._asked = self._asked + 1

    async def refresh(self, announce: Announcer, *, surely: bool) -> None:
        """Take in what has been heard of, or `surely` all that was committed before this call."""
        if surely and self._repository.is_shared:
            needed = self._asked = self._asked + 1
        else:
            needed = self._heard
        if needed > self._served:
            async with self._lock:
                if needed > self._served:
                    await self._catch_up(announce)

    async def change(self, decide: Decision, announce: Announcer, *, slow: bool) -> bool:
        """Whether the table changed. A slow decision is made off the event loop."""
        async with self._lock:
            if self.is_stale:
                await self._catch_up(announce)
            lost = 0
            while True:
                # A commit proves that the table was fresh. Any other answer needs a look.
                try:
                    if await self._try(decide, announce, slow):
                        return True
                except Conflict:
                    if (lost := lost + 1) > _MOST_LOST_RACES:
                        raise
                    self.mark_stale()
                    await self._catch_up(announce)
                except BadInput:
                    if not (self._repository.is_shared and await self._catch_up(announce)):
                        raise
                else:
                    return False

    async def _try(self, decide: Decision, announce: Announcer, slow: bool) -> bool:
        while True:
            old = self.table
            decided = await asyncio.to_thread(decide, old) if slow else decide(old)
            new, opened = decided if isinstance(decided, tuple) else (decided, None)
            new = await self._repository.save(old, new, opened)
            if _is_news(old, new):
                self.table = new
                announce(new, True)
                return True
            if not (self._repository.is_shared and await self._catch_up(announce)):
                self.table = new  # At most a draft has changed, which is nobody's news.
                return False

    async def _catch_up(self, announce: Announcer) -> bool:
        """Whether there was anything new."""
        asked, before = self._asked, self.table
        if self.is_stale or await self._repository.is_behind(before):
            for table in await self._repository.catch_up(before):
                old, self.table = self.table, table
                if _is_news(old, table):
                    announce(table, False)
        self._served = asked
        return _is_news(before, self.table)


def _is_news(old: Table, new: Table) -> bool:
    return (
        len(old.entries) != len(new.entries)
        or old.occupants != new.occupants
        or old.next_id != new.next_id
        or old.pauses != new.pauses
    )
