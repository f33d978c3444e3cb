"""Where tables come from and go to: new from the catalog, or saved in the database."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from facedown import catalog, jsonl
from facedown.accounts.service import Player, Players
from facedown.db.database import Database
from facedown.db.errors import Conflict
from facedown.db.events import EventBus
from facedown.db.rows import Advance, DiscoveryRow, Event, SavedTable, Write
from facedown.engine.game import AnyGame
from facedown.engine.match import Match
from facedown.engine.record import Entry
from facedown.engine.turn import SEATS, Seat, other
from facedown.environment import Environment
from facedown.errors import BadInput, NoHints, NoSuchTable, RateLimited
from facedown.i18n import _
from facedown.tables import models, serialization
from facedown.tables.clock import Clock
from facedown.tables.serialization import Occupants
from facedown.tables.table import Occupant, Table
from facedown.tables.uptime import Uptime
from facedown.uploads.service import UploadStore

MOST_TABLES = 200  # Unfinished ones, for each player.
TOPIC = "table"
_LOBBY = Event("lobby")


class TableRepository:
    def __init__(
        self,
        database: Database,
        event_bus: EventBus,
        players: Players,
        environment: Environment,
        uptime: Uptime,
    ) -> None:
        self._database = database
        self._event_bus = event_bus
        self._players = players
        self._uptime = uptime
        self.environment = environment
        self.uploads = UploadStore(database, environment.now)
        self.is_shared = database.is_shared

    def new(
        self,
        game: AnyGame,
        occupants: Occupants,
        *,
        private: bool,
        clock: int | None = None,
        opening: Sequence[Entry] = (),
    ) -> Table:
        """A table that is not saved yet, at which the entries of `opening` have been played."""
        match = Match(game, luck=self.environment.luck())
        for entry in opening:
            match.replay(entry)
        bare = Table(
            id=self.environment.new_id(),
            listing=catalog.listing(game.name),
            private=private,
            match=Match(game),
            occupants=occupants,
            inherited=len(opening),
            clock=None if clock is None else Clock(clock, self._uptime),
        )
        return bare.with_match(match).run()

    def create_rematch(self, table: Table, seat: Seat, *, swap: bool) -> Table:
        """A table like this one. A person is not seated at it without asking, but invited."""
        opponent = table.occupants.get(other(seat))
        mine = other(seat) if swap else seat
        occupants = {mine: table.occupants[seat]._replace(stand_in=None)}
        if opponent and opponent.agent:
            occupants[other(mine)] = opponent
        seconds = table.clock.seconds if table.clock else None
        fresh = self.new(table.match.game, occupants, private=table.private, clock=seconds)
        invited_id = opponent.player.id if opponent and opponent.player else table.invited_id
        return replace(fresh, previous_id=table.id, invited_id=invited_id, hints=table.hints)

    async def require_space(self, player: Player) -> None:
        if len(await models.unfinished_tables(self._database, player.id)) >= MOST_TABLES:
            message = _("You may have at most {most} unfinished games. Finish or leave one first.")
            raise RateLimited(message.format(most=MOST_TABLES))

    async def require_advice_allowed(self, player: Player, game: AnyGame) -> None:
        """Any position could be a copy of the live one, so the whole game is closed to advice."""
        if await models.plays_without_hints(self._database, player.id, game.name):
            message = _("You are playing {game} at a table without hints. Finish that game first.")
            raise NoHints(message.format(game=_(catalog.listing(game.name).title)))

    async def load(self, table_id: str) -> Table:
        saved, occupants = await self._read(table_id, 0)
        luck, option_lists = self.environment.luck(), {}
        with suppress(BadInput, TypeError):  # Restoring reports what is damaged.
            options = jsonl.load(saved.table.options)
            option_lists = await self.uploads.lists_for(saved.table.game, options)
        table = await asyncio.to_thread(
            serialization.restore, saved, occupants, luck, self._uptime, option_lists
        )
        try:
            # A move is saved with its luck, so this draws only if the last rows were lost.
            return await self.save(table, table.run())
        except Conflict:
            return (await self.catch_up(table))[-1]

    async def is_behind(self, table: Table) -> bool:
        people = {x.player.id for x in table.occupants.values() if x.player}
        return await models.standing(self._database, table.id) != (table.version, people)

    async def catch_up(self, table: Table) -> list[Table]:
        """The steps to the table as it is saved, from only the entries that it lacks."""
        steps = serialization.catch_up(table, *await self._read(table.id, len(table.entries)))
        for player, name in serialization.discoveries(steps[-1]):
            player.discover(table.match.game.discovery_key, name)
        return steps

    async def save(self, old: Table | None, new: Table, opened: Table | None = None) -> Table:
        """Commit a table's change together with any table that it opens, and return it."""
        if new is old:
            return new
        now, game = self.environment.now(), new.match.game.discovery_key
        change = serialization.writes(old, new, now)
        found = list(serialization.discoveries(new))
        is_lobby_news = serialization.changes_lobby(old, new)
        if opened:
            change += serialization.writes(None, opened, now, new.rematch)
            found += serialization.discoveries(opened)
            is_lobby_news |= serialization.changes_lobby(None, opened)
        if not change:
            return new
        for player, name in found:
            change += DiscoveryRow(player.id, game, name, now), Event("player", player.id)
        saved = self._with_version(old, new, now)
        events = [_LOBBY] if is_lobby_news else []
        if new.previous_id and serialization.withdraws_rematch(old, new):
            events.append(Event("seats", new.previous_id))
        if self.is_shared:
            change += *events, *_word_to_others(old)
        await self._database.commit(change)
        for player, name in found:
            player.discover(game, name)
        for event in events:
            self._event_bus.tell(event)
        return saved

    def _with_version(self, old: Table | None, new: Table, now: float) -> Table:
        """The table with the times and version that reading its rows back would give it."""
        version = old.version + self.is_shared if old else 0
        is_seating = old is None or len(old.occupants) != len(new.occupants)
        if old and not is_seating and len(old.entries) == len(new.entries):
            return replace(new, version=version)
        clock = new.clock
        if clock:
            moved = [x for x in SEATS if is_seating or (old and old.turn(x) != new.turn(x))]
            clock = clock.after(new.match.to_move, moved, now)
        return new.with_version(clock, now, version)

    async def _read(self, table_id: str, first_entry: int) -> tuple[SavedTable, Occupants]:
        # Some databases answer a NUL in a query with an error.
        is_id = table_id.isprintable()
        saved = await models.table(self._database, table_id, first_entry) if is_id else None
        if saved is None:
            raise NoSuchTable(_("There is no such table."))
        occupants = {}
        for row in saved.seats:
            player = await self._players.find(row.player_id) if row.player_id else None
            occupants[row.seat] = Occupant(row.name, player, row.agent, row.stand_in)
        return saved, occupants


def _word_to_others(old: Table | None) -> list[Write]:
    if old is None:
        return []
    return [Advance(old.id, old.version), Event(TOPIC, old.id, str(old.version + 1))]
