"""Creates, loads and saves tables. `TableRepository.save` is where a move reaches the disk."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from facedown import jsonl, registry
from facedown.accounts.models import TOPIC as PLAYER_CHANGED
from facedown.accounts.service import Player, Players
from facedown.db.database import Database
from facedown.db.errors import Conflict
from facedown.db.events import Event, EventBus
from facedown.db.outcomes import AddOutcomes
from facedown.engine.game import AnyGame
from facedown.engine.list_game import ListGame
from facedown.engine.match import Match
from facedown.engine.record import Entry, ending_in, entry_line, stored_rules
from facedown.engine.turn import SEATS, Seat, other
from facedown.environment import Environment
from facedown.errors import BadInput, NoHints, NoSuchTable, RateLimited
from facedown.i18n import _
from facedown.tables import models, saved
from facedown.tables.clock import Clock
from facedown.tables.models import GAME_FINISHED, LOBBY_CHANGED, SEATS_CHANGED, TABLE_CHANGED
from facedown.tables.restore import Occupants, catch_up, restore
from facedown.tables.rows import (
    Advance,
    Detach,
    DiscoveryRow,
    EntryRow,
    Finish,
    PauseClock,
    ResultRow,
    SeatRow,
    StandIn,
    TableRow,
)
from facedown.tables.set_tables import stored_options
from facedown.tables.table import Occupant, Table
from facedown.tables.uploaded_bots import UploadedBots
from facedown.tables.uptime import Uptime
from facedown.uploads.service import UploadStore

MOST_TABLES = 200  # Unfinished ones, for each player.


class TableRepository:
    """Turns tables into rows and back. It keeps none in memory."""

    def __init__(
        self,
        database: Database,
        event_bus: EventBus,
        players: Players,
        uploads: UploadStore,
        environment: Environment,
        uptime: Uptime,
        bots: UploadedBots,
    ) -> None:
        self.bots = bots
        self._database = database
        self._event_bus = event_bus
        self._players = players
        self._uptime = uptime
        self._environment = environment
        self._uploads = uploads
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
        match = Match(game, luck=self._environment.luck())
        for entry in opening:
            match.replay(entry)
        bare = Table(
            id=self._environment.new_id(),
            spec=registry.spec(game.name),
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
        """Raises RateLimited if the player may not start another game."""
        if len(await models.unfinished_tables(self._database, player.id)) >= MOST_TABLES:
            message = _("You may have at most {most} unfinished games. Finish or leave one first.")
            raise RateLimited(message.format(most=MOST_TABLES))

    async def require_advice_allowed(self, player: Player, game: AnyGame) -> None:
        """Refuses all advice on a game being played without hints: any position may be a copy."""
        now = self._environment.now()
        if await models.plays_without_hints(self._database, player.id, game.name, now):
            message = _("You are playing {game} at a table without hints. Finish that game first.")
            raise NoHints(message.format(game=_(registry.spec(game.name).title)))

    async def note_help(self, player: Player, game: AnyGame, table_id: str | None = None) -> None:
        """Call it before advice is sent. Without a table, it may be for any unfinished game."""
        await models.note_help(self._database, player.id, game.name, table_id)

    async def labelled(self, occupants: Occupants) -> Occupants:
        """The occupants, with an uploaded bot under the name by which its opponent knows it."""
        for seat, bot in occupants.items():
            person = occupants.get(other(seat))
            if bot.bot_id and person and person.player:
                label = await self.bots.label(bot.bot_id, person.player.id)
                name = label.name if label else bot.name
                return {**occupants, seat: bot._replace(name=name, label=label)}
        return occupants

    async def load(self, table_id: str) -> Table:
        """Raises NoSuchTable or DamagedTable."""
        stored, occupants = await self._read(table_id, 0)
        luck, option_lists = self._environment.luck(), {}
        with suppress(BadInput, TypeError):  # `restore` reports damaged options.
            options = jsonl.load(stored.table.options)
            option_lists = await self._uploads.lists_for(stored.table.game, options)
        table = await asyncio.to_thread(
            restore, stored, occupants, luck, self._uptime, option_lists
        )
        try:
            # A move is saved with its luck, so this draws only if the last rows were lost.
            return await self.save(table, table.run())
        except Conflict:
            return (await self.catch_up(table))[-1]

    async def is_behind(self, table: Table) -> bool:
        people = {x.player.id for x in table.occupants.values() if x.player}
        return await saved.version_and_people(self._database, table.id) != (table.version, people)

    async def catch_up(self, table: Table) -> list[Table]:
        """The table after each saved move that it lacks. Only the new entries are read."""
        steps = catch_up(table, *await self._read(table.id, len(table.entries)))
        for player, key, name in _discoveries(steps[-1]):
            player.discover(key, name)
        return steps

    async def save(self, old: Table | None, new: Table, opened: Table | None = None) -> Table:
        """Commit the change from `old` to `new`, and any table that it opens, in one transaction.

        Returns `new` with its saved version. Raises Conflict if `old` is out of date.
        """
        if new is old:
            return new
        now = self._environment.now()
        rows, events = _change(old, new, now)
        found = _discoveries(new)
        if opened:
            more_rows, more_events = _change(None, opened, now, new.rematch)
            rows, events = rows + more_rows, events + more_events
            found += _discoveries(opened)
        if not rows:
            return new
        for player, key, name in found:
            rows += (
                DiscoveryRow(player.id, key, name, now),
                Event(PLAYER_CHANGED, player.id),
            )
        if old and self.is_shared:
            rows += Advance(old.id, old.version), Event(TABLE_CHANGED, old.id, str(old.version + 1))
        await self._database.commit(rows + events)
        for player, key, name in found:
            player.discover(key, name)
        for event in events:
            self._event_bus.tell(event)
        return self._with_version(old, new, now)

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
        return new.copy(clock=clock, updated=now, version=version)

    async def _read(self, table_id: str, first_entry: int) -> tuple[saved.SavedTable, Occupants]:
        # Some databases answer a NUL in a query with an error.
        is_id = table_id.isprintable()
        stored = await saved.table(self._database, table_id, first_entry) if is_id else None
        if stored is None:
            raise NoSuchTable(_("There is no such table."))
        occupants = {}
        for row in stored.seats:
            player = await self._players.find(row.player_id) if row.player_id else None
            occupants[row.seat] = Occupant(row.name, player, row.agent, row.stand_in)
        return stored, await self.labelled(occupants)


def _change(
    old: Table | None, new: Table, now: float, offered_by: Seat | None = None
) -> tuple[list[NamedTuple], list[Event]]:
    """The rows that turn the saved `old` into `new`, and the events that announce them.

    Only moves and luck are stored, no state.
    """
    rows: list[NamedTuple] = [] if old else [_table_row(new, now, offered_by)]
    events: list[Event] = []
    finishes = new.is_over and not (old and old.is_over)
    is_seating = old is None or len(old.occupants) != len(new.occupants)
    if (finishes or is_seating) and not (new.private or new.terms) and new.is_between_people:
        events.append(Event(LOBBY_CHANGED))
    if old is None or new.occupants is not old.occupants:
        rows += _seat_rows(old, new, now)
    if new.clock:
        for seat, pause in new.pauses.items():
            if old is None or pause != old.pauses.get(seat):
                rows.append(PauseClock(new.id, seat, *pause))
    known = len(old.entries) if old else 0
    for number, entry in enumerate(new.entries[known:], known):
        rows.append(EntryRow(new.id, number, entry_line(entry), now))
    if old and old.next_id and new.next_id != old.next_id:
        rows.append(Detach(old.next_id))
    if finishes:
        rows += Finish(new.id, now), _result_row(new), AddOutcomes(new.id)
        if old and new.previous_id and new.free_seats:  # A rematch that nobody took.
            rows.append(Detach(new.id))
            events.append(Event(SEATS_CHANGED, new.previous_id))
        events.append(Event(GAME_FINISHED, new.id))
    return rows, events


def _seat_rows(old: Table | None, new: Table, now: float) -> Iterator[SeatRow | StandIn]:
    for seat, (name, player, agent, stand_in, label) in new.occupants.items():
        if old is None or seat not in old.occupants:
            stored = _("Uploaded bot") if label else name  # Its name is its author's.
            yield SeatRow(new.id, seat, stored, player.id if player else None, agent, now)
        elif stand_in != old.occupants[seat].stand_in:
            yield StandIn(new.id, seat, stand_in)


def _result_row(table: Table) -> ResultRow:
    """What is stored of a finished game, so that progress need not replay it."""
    result = table.match.result
    assert result is not None
    cut_short = bool(table.entries) and ending_in(table.entries[-1]) is not None
    counts = table.counts_for(0), table.counts_for(1)
    return ResultRow(table.id, result.winner, *result.scores, cut_short, *counts)


def _discoveries(table: Table) -> list[tuple[Player, str, str]]:
    """What the people at a table can see there and have not met before, with its key."""
    if not isinstance(game := table.match.game, ListGame):
        return []
    key = game.discovery_key
    return [
        (player, key, name)
        for seat, occupant in table.occupants.items()
        if (player := occupant.player)
        for name in sorted(game.discoveries(table.view(seat)))
        if name not in player.discovered(key)
    ]


def _table_row(table: Table, now: float, offered_by: Seat | None) -> TableRow:
    game = table.match.game
    return TableRow(
        id=table.id,
        game=game.name,
        options=stored_options(game),
        private=table.private,
        previous_id=table.previous_id,
        created=now,
        clock=table.clock.seconds if table.clock else None,
        invited_id=table.invited_id,
        offered_by=offered_by,
        inherited=table.inherited,
        hints=table.hints,
        rules=stored_rules(game),
    )
