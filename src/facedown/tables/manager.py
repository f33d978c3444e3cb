"""Opens tables, caches their rooms while they are in use, and runs their periodic tasks."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from facedown import registry
from facedown.accounts.service import Player
from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.db.events import MISSED, Event, EventBus
from facedown.engine.game import AnyGame
from facedown.engine.list_game import lists_of, require_whole
from facedown.engine.list_option import AnyOptionList
from facedown.engine.record import Record
from facedown.engine.turn import Seat, other
from facedown.environment import Environment
from facedown.errors import DamagedTable, InvalidState, NoSuchTable
from facedown.i18n import _
from facedown.tables import models, presence
from facedown.tables.agent_runner import STOPPED, AgentRunner
from facedown.tables.bot_runner import BotRunner
from facedown.tables.expiry import Expiry
from facedown.tables.models import SEATS_CHANGED, TABLE_CHANGED, TABLE_SET
from facedown.tables.repository import TableRepository
from facedown.tables.room import Room
from facedown.tables.table import Occupant, Table
from facedown.tables.uploaded_bots import AGENT_PREFIX
from facedown.tables.uptime import Uptime
from facedown.uploads.service import UploadStore

log = logging.getLogger(__name__)

# By game and option: the host's own lists, for every table that names no other.
HostLists = Mapping[str, Mapping[str, AnyOptionList]]

HUMAN = "human"
IDLE_AFTER = 900.0  # Seconds without a request or a socket, after which a room leaves memory.
_TICK_EVERY = 0.25
_SWEEP_EVERY = 5.0
_EXPIRE_EVERY = 15.0


class TableManager:
    """The way in to tables: it gives out one `Room` for each, loading it when necessary."""

    def __init__(
        self,
        database: Database,
        event_bus: EventBus,
        environment: Environment,
        repository: TableRepository,
        uptime: Uptime,
        uploads: UploadStore,
        host_lists: HostLists,
    ) -> None:
        self._database = database
        self._host_lists = host_lists
        self._environment = environment
        self._now = environment.now
        self._uptime = uptime
        self._repository = repository
        self._uploads = uploads
        self._bot_runner = BotRunner(repository.bots, event_bus)
        self._agent_runner = AgentRunner(environment, self._bot_runner)
        self._presence_sync = presence.PresenceSync(database, environment.now)
        self._expiry = Expiry(database, uptime, self._visit)
        # Weak references: an evicted room stays here while a request uses it, so it is never
        # loaded twice. `_last_used` holds the strong ones.
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._last_used: dict[Room, float] = {}
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._change_count = 0
        self._to_start: asyncio.Queue[str] = asyncio.Queue()
        event_bus.subscribe(TABLE_SET, self._on_set)
        event_bus.subscribe(TABLE_CHANGED, self._on_change)
        event_bus.subscribe(SEATS_CHANGED, self._on_change)
        event_bus.subscribe(presence.TOPIC, self._on_presence)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._uptime.start()
        tasks = [
            asyncio.create_task(_repeat(self.tick, _TICK_EVERY)),
            asyncio.create_task(_repeat(self.expire_tables, _EXPIRE_EVERY)),
            asyncio.create_task(_repeat(self._start_set_table, 0)),
            asyncio.create_task(self._keep_sweeping()),
        ]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            rooms = list(self._rooms.values())
            self._rooms.clear()  # So that no late event starts a reload.
            for room in rooms:
                await room.close()
            await self._bot_runner.close()

    async def open_table(
        self,
        player: Player,
        game: str,
        options: Mapping[str, object],
        *,
        opponent: str,
        seat: Seat,
        private: bool,
        clock: int | None = None,
        hints: bool = False,
    ) -> Room:
        await self._repository.require_space(player)
        chosen = await self._open_game(game, options)
        occupants = _seating(game, player, seat, opponent)
        chosen = await self._uploads.save_lists(player, chosen)
        table = self._repository.new(chosen, occupants, private=private, clock=clock)
        return await self._add_room(self._repository.save(None, replace(table, hints=hints)))

    async def open_against_bot(
        self, player: Player, game: AnyGame, bot_id: str, seat: Seat
    ) -> Room:
        """A private table with an uploaded bot in the other seat. `choose_game` gives the game."""
        await self._bot_runner.require_playable(bot_id, player.id)
        await self._repository.require_space(player)
        bot = Occupant(_("Uploaded bot"), agent=AGENT_PREFIX + bot_id)
        occupants = {seat: Occupant(player.name, player), other(seat): bot}
        table = self._repository.new(game, await self._repository.labelled(occupants), private=True)
        return await self._add_room(self._repository.save(None, table))

    async def choose_game(
        self, player: Player | None, game: str, options: Mapping[str, object]
    ) -> AnyGame:
        """The game for set tables, with its options checked and its lists stored.

        Options that were stored earlier name their lists by id, and so need no player.
        """
        chosen = await self._open_game(game, options)
        if player is None:
            return await self._uploads.load_lists(chosen)
        return await self._uploads.save_lists(player, chosen)

    async def end_occasion(self, occasion: str) -> None:
        """End the unfinished games of an assignment or an event as ties."""

        async def end(table_id: str) -> None:
            with suppress(DamagedTable, NoSuchTable):
                await (await self._visit(table_id)).end(STOPPED)

        await asyncio.gather(*map(end, await models.unfinished_on(self._database, occasion)))

    async def play_on(
        self, player: Player, record: Record, *, opponent: str, seat: Seat, private: bool
    ) -> Room:
        """A new table that goes on from the end of a record."""
        await self._repository.require_advice_allowed(player, record.game)
        await self._repository.require_space(player)
        occupants = _seating(record.game.name, player, seat, opponent)
        game = await self._uploads.save_lists(player, record.game)
        table = await asyncio.to_thread(
            self._repository.new, game, occupants, private=private, opening=record.entries
        )
        if table.is_over and table.entries == record.entries:
            raise InvalidState(_("The game is over at this step. Play on from an earlier one."))
        await self._repository.note_help(player, game)
        return await self._add_room(self._repository.save(None, table))

    async def follow(self, room: Room, player: Player, *, swap: bool) -> Room:
        """The room after this one, with the player seated. The first to ask chooses the seats."""
        game, bot = room.table.match.game, room.table.uploaded_bot
        if bot and bot.bot_id:
            room.table.require_seat(player)
            await self._bot_runner.require_playable(bot.bot_id, player.id)
        if lists_of(game) and not room.table.next_id:
            room.table.require_seat(player)
            await self._uploads.load_lists(game)  # Refuses a list that was deleted or has expired.
            require_whole(game)
        following = await self.room(await room.open_next(player, swap=swap))
        await following.refresh()
        if following.table.is_over and following.table.free_seats:
            lapsed = following.table.id
            following = await self.room(await room.open_next(player, swap=swap, lapsed=lapsed))
        await following.join(player, is_invited=True)
        return following

    async def room(self, table_id: str) -> Room:
        """Raises NoSuchTable or DamagedTable."""
        room = self._rooms.get(table_id) or await self._load_room(table_id)
        self._last_used[room] = self._now()
        await room.wait_until_ready()
        return room

    async def unfinished_tables(self, player: Player) -> list[Table]:
        """A player's games in progress, the latest first."""
        tables = []
        for table_id in await models.unfinished_tables(self._database, player.id):
            with suppress(DamagedTable):
                room = await self.room(table_id)
                await room.refresh()
                tables.append(room.table)
        playing = (table for table in tables if not table.is_over)
        return sorted(playing, key=lambda table: (table.updated, table.id), reverse=True)

    async def finished_tables(
        self, player: Player, before: float | None, limit: int
    ) -> list[Table]:
        """A page of a player's history, the latest first. It brings no room into memory."""
        tables: list[Table] = []
        while len(tables) < limit:
            page = await models.finished_tables(
                self._database, player.id, before, limit - len(tables)
            )
            if not page:
                break
            for table_id, finished in page:
                with suppress(DamagedTable):
                    table = await self._repository.load(table_id)
                    if table.is_over:
                        tables.append(replace(table, updated=finished))
            before = page[-1][1]
        return tables

    async def tick(self) -> None:
        """Check clocks and presence. Polling every room costs less than a timer for each move."""
        await self._uptime.tick()
        rooms = list(self._rooms.values())
        late = [room.check_clock() for room in rooms if room.tick()]
        for outcome in await asyncio.gather(*late, return_exceptions=True):
            if outcome and not isinstance(outcome, StoreFailure | DamagedTable):
                log.error("A timeout failed", exc_info=outcome)
        await self._presence_sync.tick(room.presence for room in rooms)

    async def expire_tables(self) -> None:
        """Expire abandoned tables, and wake those that a stopped process left with work to do."""
        await self._presence_sync.save(
            [x.presence for x in self._rooms.values() if not x.table.is_over]
        )
        await self._expiry.run()
        await self._uploads.remove_expired()

    def sweep(self) -> None:
        """Evict finished and idle rooms. Only their drafts are lost."""
        now = self._now()
        for room, used in list(self._last_used.items()):
            if room.is_busy:
                self._last_used[room] = now
            elif room.table.is_over or now - used > IDLE_AFTER:
                del self._last_used[room]

    async def _open_game(self, game: str, options: Mapping[str, object]) -> AnyGame:
        usual = {x: y for x, y in self._host_lists.get(game, {}).items() if options.get(x) is None}
        # It can take a search to learn whether options are possible.
        return await asyncio.to_thread(registry.open_game, game, {**options, **usual})

    async def _start_set_table(self) -> None:
        """Loading a table draws its first luck, and starts its clock and its computer."""
        table_id = await self._to_start.get()
        try:
            with suppress(DamagedTable, NoSuchTable):
                await self._visit(table_id)
        except StoreFailure:
            self._to_start.put_nowait(table_id)
            raise

    async def _visit(self, table_id: str) -> Room:
        """A room that is kept in memory only if it has work to do."""
        if room := self._rooms.get(table_id):
            return room
        room = await self._load_room(table_id)
        if not room.is_busy:
            self._last_used.pop(room, None)
        return room

    async def _load_room(self, table_id: str) -> Room:
        """Both players ask for a new table at the same moment, so the later waits for the first."""
        async with self._loading.setdefault(table_id, asyncio.Lock()):
            return self._rooms.get(table_id) or await self._add_room(
                self._repository.load(table_id)
            )

    async def _add_room(self, arriving: Awaitable[Table]) -> Room:
        count = self._change_count
        table = await arriving
        room = self._rooms.get(table.id)  # A new table may be loaded while it is saved.
        if room is None:
            room = self._rooms[table.id] = Room(
                table, self._repository, self._environment, self._agent_runner, self._presence_sync
            )
            if count != self._change_count:  # Its event may have come during the load.
                room.invalidate()
        self._last_used[room] = self._now()
        return room

    def _on_change(self, event: Event) -> None:
        self._change_count += 1
        if event == MISSED:
            for each in list(self._rooms.values()):
                each.invalidate()
        elif room := self._rooms.get(event.id):
            is_known = event.topic == TABLE_CHANGED and int(event.detail) <= room.table.version
            if not is_known:
                room.invalidate()

    def _on_set(self, event: Event) -> None:
        if event != MISSED:
            self._to_start.put_nowait(event.id)

    def _on_presence(self, event: Event) -> None:
        if room := self._rooms.get(event.id):
            room.presence.receive(event.detail)

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_EVERY)
            self.sweep()


async def _repeat(task: Callable[[], Awaitable[None]], every: float) -> None:
    while True:
        try:
            await task()
        except StoreFailure:
            await asyncio.sleep(1)  # It is logged already. Wait, so as not to flood the log.
        except Exception:
            log.exception("The periodic task %s failed", task.__name__)
        await asyncio.sleep(every)


def _seating(game: str, player: Player, seat: Seat, opponent: str) -> dict[Seat, Occupant]:
    occupants = {seat: Occupant(player.name, player)}
    if opponent != HUMAN:
        registry.agent(game, opponent)  # Refuses all but the built-in agents.
        occupants[other(seat)] = Occupant(opponent, agent=opponent)
    return occupants
