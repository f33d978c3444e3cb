"""Where tables come from and go to: new from the catalog, or saved in the database."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from facedown import catalog
from facedown.core.game import AnyGame
from facedown.core.language import _
from facedown.core.match import Match
from facedown.core.record import Entry
from facedown.core.turn import Seat
from facedown.rooms import saving
from facedown.rooms.errors import NoSuchTable
from facedown.rooms.players import Players
from facedown.rooms.sources import Sources
from facedown.rooms.table import Occupant, Table
from facedown.store import games
from facedown.store.database import Database


class Ledger:
    def __init__(self, database: Database, players: Players, sources: Sources) -> None:
        self._database = database
        self._players = players
        self.sources = sources

    def new(
        self,
        game: AnyGame,
        occupants: Mapping[Seat, Occupant],
        *,
        private: bool,
        previous_id: str | None = None,
        opening: Sequence[Entry] = (),
    ) -> Table:
        """A table that is not saved yet, at which the entries of `opening` have been played."""
        match = Match(game, luck=self.sources.luck())
        for entry in opening:
            match.replay(entry)
        bare = Table(
            id=self.sources.new_id(),
            listing=catalog.listing(game.name),
            private=private,
            match=Match(game),
            occupants=occupants,
            previous_id=previous_id,
        )
        return bare.holding(match).run()

    async def load(self, table_id: str) -> Table:
        # Some databases answer a NUL in a query with an error.
        saved = await games.table(self._database, table_id) if table_id.isprintable() else None
        if saved is None:
            raise NoSuchTable(_("There is no such table."))
        table = await saving.restore(saved, self._players, self.sources.luck())
        # A move is saved with its luck, so this draws only if the last rows were lost.
        return await self.save(table, table.run())

    async def save(self, old: Table | None, new: Table, *opened: Table) -> Table:
        """Commit a table's change together with any tables that it opens, and return it."""
        if new is old:
            return new
        now = self.sources.now()
        change = list(saving.writes(old, new, now))
        for table in opened:
            change.extend(saving.writes(None, table, now))
        if not change:
            return new
        await self._database.commit(change)
        for table in (new, *opened):
            for player, name in saving.discoveries(table):
                player.discover(table.match.game.name, name)
        return replace(new, updated=now)
