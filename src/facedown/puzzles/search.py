"""Searches finished games for their players' mistakes, in the background.

The database is the queue, as it is for reviews. Only the games of players who ask are searched,
and the home page asks, so a program that plays thousands of games costs nothing.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from facedown.accounts.service import DAY
from facedown.coaching.models import TableSeat
from facedown.coaching.service import LONGEST_REVIEW, CoachService, count_moves
from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.db.writer import Transaction
from facedown.environment import Environment
from facedown.errors import BadInput
from facedown.puzzles import models
from facedown.puzzles.models import MistakeRow
from facedown.tables.table import Table

log = logging.getLogger(__name__)

_REST = 0.1  # Seconds after each game, which leaves the database to people's moves.


class MistakeSearch:
    """Searches one game at a time, in a review's worker. The players who ask take turns.

    Two processes may search the same game, and then the first to finish stores what it found.
    """

    def __init__(
        self,
        database: Database,
        environment: Environment,
        coach: CoachService,
        load: Callable[[str], Awaitable[Table]],
    ) -> None:
        self._database = database
        self._environment = environment
        self._coach = coach
        self._load = load
        self._queue: asyncio.Queue[str] = asyncio.Queue()
        self._queued: set[str] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(x) for x in (self._keep_searching(), self._keep_tidying())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def ask_for(self, player_id: str) -> int:
        """Returns how many of the player's games are still to be searched."""
        waiting = await self._unsearched(player_id)
        if waiting:
            self._enqueue(player_id)
        return len(waiting)

    def _enqueue(self, player_id: str) -> None:
        if player_id not in self._queued:
            self._queued.add(player_id)
            self._queue.put_nowait(player_id)

    async def _unsearched(self, player_id: str) -> list[TableSeat]:
        now = self._environment.now()
        return await self._database.read(lambda db: models.unsearched(db, player_id, now))

    async def _keep_tidying(self) -> None:
        while True:
            with suppress(StoreFailure):  # It is logged already.
                await models.remove_abandoned(self._database)
            await asyncio.sleep(DAY)

    async def _keep_searching(self) -> None:
        while True:
            player_id = await self._queue.get()
            self._queued.remove(player_id)
            while self._coach.is_reviewing:
                await asyncio.sleep(_REST)
            with suppress(StoreFailure):  # The game stays in the queue that the database holds.
                if waiting := await self._unsearched(player_id):
                    await self._search(waiting[0])
                    self._enqueue(player_id)
                    await asyncio.sleep(_REST)

    async def _search(self, place: TableSeat) -> None:
        found: list[MistakeRow] = []
        try:
            found = await self._mistakes(place)
        except StoreFailure:
            raise
        except Exception as error:  # One game must not keep the rest pending for ever.
            if not isinstance(error, BadInput):
                log.exception("Table %s could not be searched for mistakes", place.table_id)

        def save(tx: Transaction) -> None:
            if player_id := models.mark_searched(tx, place):
                models.add_mistakes(tx, [row._replace(player_id=player_id) for row in found])

        await self._database.transaction(save)

    async def _mistakes(self, place: TableSeat) -> list[MistakeRow]:
        """They have no player yet, since a guest may sign in while the search runs."""
        record = (await self._load(place.table_id)).secret_record()
        if count_moves(record) > LONGEST_REVIEW:
            return []
        texts = await self._coach.find_mistakes(record, place.seat)
        game, now = record.game, self._environment.now()
        common = MistakeRow("", "", game.name, str(game.version), place.seat, "", now, now)
        return [
            common._replace(id=self._environment.new_id(), record=text, table_id=place.table_id)
            for text in texts
        ]
