"""Reviews finished games that nobody is waiting for, and stores their losses and mistakes.

The database is the queue: a game needs a review until one is stored. So an event only wakes the
loop, and a process that is killed loses nothing.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from sqlalchemy import Select

from facedown.coaching import models
from facedown.coaching.models import Findings, TableSeat
from facedown.coaching.service import LONGEST_REVIEW, CoachService, count_moves
from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.engine.expert import Unsolvable
from facedown.environment import Environment
from facedown.errors import DamagedTable, NoSuchTable
from facedown.tables.models import GAME_FINISHED
from facedown.tables.table import Table

log = logging.getLogger(__name__)

AT_ONCE = 10  # Games from one query. An urgent game that ends meanwhile waits for these at most.
SECONDS_A_CLAIM = 60.0
_LOOK_EVERY = 30.0  # Seconds. No event says that a claim has expired, or that a student has joined.
_PAUSE = 0.1  # Seconds, so that games which end together cost one query.
_LONGEST_PAUSE = 2.0  # It grows to this on a busy server whose players are in no class.
_REST = 0.05  # Seconds after each review. Its commits would otherwise crowd out a class's moves.


class BackgroundReviews:
    """Makes one review at a time, which leaves the other workers to people who are waiting.

    `players` selects those whose every game is reviewed. Anybody else's wait for `ask_for`.
    """

    def __init__(
        self,
        database: Database,
        environment: Environment,
        coach: CoachService,
        load: Callable[[str], Awaitable[Table]],
        players: Select[str],
    ) -> None:
        self._database = database
        self._now = environment.now
        self._coach = coach
        self._load = load
        self._players = players
        self._asking: set[str] = set()
        self._empty_looks = 0
        self._woken = asyncio.Event()
        database.event_bus.subscribe(GAME_FINISHED, lambda _event: self.wake())

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._keep_reviewing())
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    def wake(self) -> None:
        self._woken.set()

    def ask_for(self, player_id: str) -> None:
        """Reviews the games that this player has finished so far."""
        self._asking.add(player_id)
        self._empty_looks = 0
        self.wake()

    async def _keep_reviewing(self) -> None:
        with suppress(StoreFailure):  # It is logged already.
            await models.drop_claims(self._database)
        while True:
            self._woken.clear()
            try:
                if await self._review_some():
                    continue
            except StoreFailure:
                await asyncio.sleep(1)
            except Exception:
                log.exception("Background reviews failed")
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_EVERY):
                    await self._woken.wait()
            await asyncio.sleep(min(_PAUSE * self._empty_looks, _LONGEST_PAUSE))

    async def _review_some(self) -> bool:
        """Returns whether there may be more to do."""
        asking = list(self._asking)
        waiting = await models.unclaimed(
            self._database, self._players, asking, self._now(), AT_ONCE
        )
        self._empty_looks = 1 if waiting else self._empty_looks + 1
        if len(waiting) < AT_ONCE:
            self._asking.difference_update(asking)
        for place in waiting:
            while self._coach.is_reviewing:
                await asyncio.sleep(_PAUSE)
            now = self._now()
            if await models.claim(self._database, place, now, now + SECONDS_A_CLAIM):
                await self._review(place)
                await asyncio.sleep(_REST)
        return len(waiting) == AT_ONCE

    async def _review(self, place: TableSeat) -> None:
        try:
            found = await self._findings(place)
        except StoreFailure:
            raise
        except Exception as error:  # One game must not keep the rest pending for ever.
            if not isinstance(error, Unsolvable | DamagedTable | NoSuchTable):
                log.exception("Table %s could not be reviewed", place.table_id)
            await models.give_up(self._database, place)
        else:
            await models.save_findings(self._database, place.table_id, {place.seat: found})

    async def _findings(self, place: TableSeat) -> Findings:
        table = await self._load(place.table_id)
        if not table.is_over:
            raise DamagedTable("Its last moves are missing.")
        record = table.secret_record()
        if count_moves(record) > LONGEST_REVIEW:
            return Findings()
        return models.findings(await self._coach.review_unasked(record, [place.seat]), place.seat)
