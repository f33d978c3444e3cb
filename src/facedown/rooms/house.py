"""All the rooms of one server. A room is in memory only while it is in use."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from facedown import catalog
from facedown.core.language import _
from facedown.core.record import Record
from facedown.core.turn import Seat, other
from facedown.rooms.bulletin import Bulletin
from facedown.rooms.errors import DamagedTable, WrongMoment
from facedown.rooms.ledger import Ledger
from facedown.rooms.players import Player, Players
from facedown.rooms.room import Room
from facedown.rooms.sources import Sources
from facedown.rooms.table import Occupant, Table
from facedown.store import games
from facedown.store.database import Database

HUMAN = "human"
IDLE_AFTER = 900.0  # Seconds without a request or a socket, after which a room leaves memory.
_SWEEP_EVERY = 5.0


class House:
    def __init__(self, database: Database, sources: Sources) -> None:
        self.database = database
        self.sources = sources
        self.bulletin = Bulletin(database)
        self.players = Players(database, self.bulletin, sources)
        self._ledger = Ledger(database, self.players, sources)
        self._now = sources.now
        # Whoever still holds a swept room keeps it findable, so a table never has two rooms.
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._last_used: dict[Room, float] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self.bulletin.start()
        sweeping = asyncio.create_task(self._keep_sweeping())
        try:
            yield
        finally:
            sweeping.cancel()
            for room in list(self._rooms.values()):
                await room.close()
            await self.database.close()

    async def open_table(
        self,
        player: Player,
        game: str,
        options: Mapping[str, object],
        *,
        opponent: str,
        seat: Seat,
        private: bool,
    ) -> Room:
        # It can take a search to learn whether options are possible.
        chosen = await asyncio.to_thread(catalog.open_game, game, options)
        table = self._ledger.new(chosen, _seating(game, player, seat, opponent), private=private)
        return self._room_for(await self._ledger.save(None, table))

    async def play_on(
        self, player: Player, record: Record, *, opponent: str, seat: Seat, private: bool
    ) -> Room:
        """A new table that goes on from the end of a record."""
        occupants = _seating(record.game.name, player, seat, opponent)
        table = await asyncio.to_thread(
            self._ledger.new, record.game, occupants, private=private, opening=record.entries
        )
        if table.is_over and table.entries == record.entries:
            raise WrongMoment(_("The game is over at this step. Play on from an earlier one."))
        return self._room_for(await self._ledger.save(None, table))

    async def room(self, table_id: str) -> Room:
        if room := self._rooms.get(table_id):
            self._last_used[room] = self._now()
            return room
        room = self._room_for(await self._ledger.load(table_id))
        await room.wait_for_computer()  # It may owe a move from before a restart.
        return room

    async def unfinished_tables(self, player: Player) -> list[Table]:
        """A player's games in progress, the latest first."""
        tables = []
        for table_id in await games.unfinished_tables(self.database, player.id):
            with suppress(DamagedTable):
                tables.append((await self.room(table_id)).table)
        playing = (table for table in tables if not table.is_over)
        return sorted(playing, key=lambda table: (table.updated, table.id), reverse=True)

    def sweep(self) -> None:
        """Let go of finished and idle rooms. All but their drafts is on disk."""
        now = self._now()
        for room, used in list(self._last_used.items()):
            if room.is_busy:
                self._last_used[room] = now
            elif room.table.is_over or now - used > IDLE_AFTER:
                del self._last_used[room]

    def _room_for(self, table: Table) -> Room:
        room = self._rooms.get(table.id)  # Two requests may have loaded it at once.
        if room is None:
            room = self._rooms[table.id] = Room(table, self._ledger)
        self._last_used[room] = self._now()
        return room

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_EVERY)
            self.sweep()


def _seating(game: str, player: Player, seat: Seat, opponent: str) -> dict[Seat, Occupant]:
    occupants = {seat: Occupant(player.name, player)}
    if opponent != HUMAN:
        catalog.agent(game, opponent)  # Refuses all but the built-in agents.
        occupants[other(seat)] = Occupant(opponent, agent=opponent)
    return occupants
