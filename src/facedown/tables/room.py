"""A live table: its players' commands, its watchers and the computer's turns.

Every change goes through `Room._commit`: decide on the next table, save it, tell the watchers.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace

from facedown import registry
from facedown.accounts.service import Player
from facedown.db.errors import Conflict, StoreFailure
from facedown.engine.record import Ending
from facedown.engine.turn import Seat
from facedown.environment import Environment
from facedown.errors import BadInput, InvalidState
from facedown.i18n import _
from facedown.tables.agent_runner import STOPPED, AgentRunner
from facedown.tables.presence import Presence, PresenceSync
from facedown.tables.repository import TableRepository
from facedown.tables.table import Table, needs_hints
from facedown.tables.trace_cache import TraceCache

log = logging.getLogger(__name__)

PATIENCE = 2.0  # Seconds that a reply waits for the computer's moves.
STAND_IN_PACE = 1.5  # Seconds before each of its moves, in which the seat can be taken back.
RETRY_AFTER = 1.0  # Seconds before the room tries again what the database refused.
TAKE_OVER_AFTER = 5.0  # Seconds that another process has for the computer's move that it caused.
OWN_BOT = "bot"  # The stand-in that a record names for a move of the player's own bot.
_MOST_CONFLICTS = 8

# Given the current table, returns the next one, or that and a new table that it opens.
# It is called again after a conflict, so it must have no side effects.
Decision = Callable[[Table], Table | tuple[Table, Table]]
Watcher = Callable[[Table], None]


class Room:
    """Holds the current `Table` of one game, and replaces it one change at a time.

    Where processes share a database, each has its own room for a table. They use optimistic
    locking: a commit succeeds only on a current table, so after a conflict, reload and retry.
    """

    def __init__(
        self,
        table: Table,
        repository: TableRepository,
        environment: Environment,
        agent_runner: AgentRunner,
        presence_sync: PresenceSync,
    ) -> None:
        self.table = table
        self.trace_cache = TraceCache()
        self.presence = Presence(table.id, table.occupants, presence_sync)
        self._repository = repository
        self._environment = environment
        self._agent_runner = agent_runner
        self._lock = asyncio.Lock()
        self._watchers: list[Watcher] = []
        # Requests to reload are numbered, so that one read serves all that came before it began.
        self._last_request = self._stale_since = self._last_served = 0
        self._reloading: asyncio.Task[None] | None = None
        self._thinking: asyncio.Task[None] | None = None
        self._take_over_at: float | None = None
        self._was_closed = table.is_closed
        self._wake_computer()
        self._pending_from_before = self._thinking

    async def play(self, player: Player, text: str, turn: int, *, by_bot: bool = False) -> bool:
        """Make a player's move. Returns False if it is a repeat, which changes nothing."""
        if self.table.clock:
            await self.check_clock()
        seat = self.table.seat_of(player)
        # To recognise a repeat, the game may be replayed, which is too slow for the event loop.
        is_used = seat is not None and turn < self.table.turn(seat)
        stand_in = OWN_BOT if by_bot else None
        return await self._commit(
            lambda x: x.play(x.require_seat(player), text, turn, stand_in), in_thread=is_used
        )

    async def _commit(self, decide: Decision, *, in_thread: bool = False) -> bool:
        """Decide, commit, tell. Returns whether there was a change to tell."""
        async with self._lock:
            conflicts = 0
            while True:
                if self._is_stale:
                    await self._reload()
                old = self.table
                try:
                    decided = await asyncio.to_thread(decide, old) if in_thread else decide(old)
                    new, opened = decided if isinstance(decided, tuple) else (decided, None)
                    new = await self._repository.save(old, new, opened)
                except Conflict:
                    if (conflicts := conflicts + 1) > _MOST_CONFLICTS:
                        raise
                    self._mark_stale()
                except BadInput:
                    if not await self._was_behind():
                        raise
                else:
                    if _is_news(old, new):
                        self._tell(new, is_ours=True)
                        return True
                    if not await self._was_behind():
                        self.table = new  # At most a draft has changed.
                        return False

    def _tell(self, table: Table, *, is_ours: bool) -> None:
        """Make a saved table the current one, and hand it to the watchers."""
        old, self.table = self.table, table
        for watcher in self._watchers:
            watcher(table)
        if table.occupants is not old.occupants:
            self.presence.set_occupants(table.occupants)
        if is_ours or not self._repository.is_shared:
            self._wake_computer()
        else:
            later = self._environment.now() + TAKE_OVER_AFTER
            self._take_over_at = later if table.pending_agent_turn() else None

    @contextmanager
    def watched_by(self, watcher: Watcher) -> Iterator[None]:
        """Hand the table to a watcher at once, and after every change."""
        watcher(self.table)
        self._watchers.append(watcher)
        try:
            yield
        finally:
            self._watchers.remove(watcher)

    def touch(self, player: Player) -> None:
        """Count a polling player as present for a while."""
        if (seat := self.table.seat_of(player)) is not None:
            self.presence.touch(player, seat)

    async def join(self, player: Player, *, is_invited: bool = False) -> None:
        if self.table.seat_of(player) is None and self.table.free_seats:
            await self._repository.require_space(player)

        def sit(table: Table) -> Table:
            if is_invited and table.seat_of(player) is None:
                # A guest who was invited may have signed in since, and so have another id.
                table = replace(table, invited_id=player.id)
            return table.join(player)

        await self._commit(sit)

    async def edit(self, player: Player, command: str) -> None:
        await self.check_clock()
        rng = self._environment.choices()
        await self._commit(lambda x: x.edit(x.require_seat(player), command, rng), in_thread=True)

    async def hand_over(self, player: Player, agent: str | None) -> None:
        """Let an agent stand in for a player, or with None give the seat back."""

        def hand(table: Table) -> Table:
            seat = table.require_seat(player)
            if agent is not None:
                registry.agent(table.match.game.name, agent)  # Refuses all but the built-in agents.
            return table.hand_over(seat, agent)

        # At a table without hints, `Table.hand_over` refuses with a clearer message.
        if needs_hints(agent) and self.table.gives_hints(self.table.seat_of(player)):
            await self._repository.require_advice_allowed(player, self.table.match.game)
        await self.check_clock()
        await self._commit(hand)

    @asynccontextmanager
    async def pausing_clock(self, seat: Seat) -> AsyncIterator[None]:
        """Stop a seat's clock, in every process, while its player waits for the server."""
        if self.table.clock is None:
            yield
            return
        await self.check_clock()
        now = self._environment.now()
        try:
            await self._commit(lambda x: x.with_clock(x.clock and x.clock.pause(seat, now)))
            yield
        finally:
            with suppress(StoreFailure):  # Every clock starts again after a refused write.
                await self._commit(lambda x: x.with_clock(x.clock and x.clock.resume(seat, now)))

    async def leave(self, player: Player) -> None:
        await self._commit(lambda x: x.end(Ending("abandoned", x.require_seat(player))))

    async def end(self, ending: Ending) -> None:
        """End the game from outside, unless it is over."""
        await self._commit(lambda x: x.end(ending))

    async def open_next(self, player: Player, *, swap: bool, lapsed: str | None = None) -> str:
        """The id of the table that follows this one. It is new if there was none but `lapsed`."""
        if (
            self.table.is_over
            and self.table.next_id in (None, lapsed)
            and self.table.seat_of(player) is not None
        ):
            await self._repository.require_space(player)

        def follow(table: Table) -> Table | tuple[Table, Table]:
            seat = table.require_seat(player)
            if table.terms:
                raise InvalidState(_("This game cannot be started again."))
            if table.next_id not in (None, lapsed):
                return table
            if swap and not table.is_over:
                raise InvalidState(_("A rematch can be offered when the game is over."))
            fresh = self._repository.create_rematch(table, seat, swap=swap)
            ended = table.end(Ending("abandoned", seat))
            return replace(
                ended, next_id=fresh.id, rematch=seat if fresh.invited_id else None
            ), fresh

        await self._commit(follow)
        assert self.table.next_id is not None
        return self.table.next_id

    async def expire(self, cutoff: float) -> None:
        """End the game as a tie, unless it has had a move or a player since the cutoff."""

        def end(table: Table) -> Table:
            is_wanted = max([table.updated, *self.presence.seen.values()]) > cutoff
            return table if is_wanted else table.end(Ending("abandoned", None, "expired"))

        await self._commit(end)

    def tick(self) -> bool:
        """Do what is due at a certain time. Returns whether a seat has run out of time."""
        was_closed, self._was_closed = self._was_closed, self.table.is_closed
        if was_closed and not self._was_closed:
            for watcher in self._watchers:
                watcher(self.table)
        if self._take_over_at is not None and self._environment.now() >= self._take_over_at:
            self._wake_computer()
        return self.table.clock is not None and bool(self.table.late())

    async def check_clock(self) -> None:
        """End the game if a seat has run out of time."""
        if self.table.late():
            await self._commit(Table.timed_out)

    async def wait_for_computer(self) -> None:
        if self._thinking is not None:
            await asyncio.wait([self._thinking], timeout=PATIENCE)
        self._pending_from_before = None

    @property
    def is_busy(self) -> bool:
        """Whether the room must stay in memory."""
        has_work = self._thinking or self._reloading or self._take_over_at
        return bool(self._watchers or has_work or self.table.running_clock or self._lock.locked())

    async def close(self) -> None:
        for task in filter(None, (self._reloading, self._thinking)):
            task.cancel()
            await asyncio.wait([task])

    def _wake_computer(self) -> None:
        self._take_over_at = None
        if self._thinking is None and self.table.pending_agent_turn():
            self._thinking = asyncio.create_task(self._play_computer())

    async def _play_computer(self) -> None:
        try:
            while self.table.pending_agent_turn():
                try:
                    await self._move_computer()
                except StoreFailure:
                    await asyncio.sleep(RETRY_AFTER)
        except BadInput as error:
            log.error("The computer cannot go on at table %s: %s", self.table.id, error)
        finally:
            self._thinking = None

    async def _move_computer(self) -> None:
        await self._check_bot()
        if pending := self.table.pending_agent_turn():
            # Nothing is locked meanwhile, so a person can resign, move or take the seat back.
            seat, agent = pending
            is_stand_in = self.table.occupants[seat].stand_in is not None
            act = await self._agent_runner.think(self.table, seat, agent)
            if is_stand_in:
                await asyncio.sleep(STAND_IN_PACE)
            await self._commit(act)

    async def _check_bot(self) -> None:
        """No event says that an uploaded bot is renamed or gone, so its table is read again."""
        if self.table.uploaded_bot is None:
            return
        self._mark_stale()
        await self._reload_for(self._stale_since)
        if self.table.uploaded_bot.label is None and not self.table.is_over:
            await self.end(STOPPED)

    # The rest keeps the table current when another process, or a sign-in, has changed it.

    async def refresh(self) -> None:
        """Load all that any process has committed. With one process, this reads nothing."""
        if self._repository.is_shared:
            self._last_request += 1
            await self._reload_for(self._last_request)
        else:
            await self._reload_for(self._stale_since)

    async def wait_until_ready(self) -> None:
        """Wait for a reload that is due, and for a computer's move left from before a restart."""
        await self._check_bot()
        await self._reload_for(self._stale_since)
        if self._pending_from_before:
            await asyncio.wait([self._pending_from_before], timeout=PATIENCE)
            self._pending_from_before = None

    def invalidate(self) -> None:
        """Note that the saved table has changed, and reload it in the background."""
        self._mark_stale()
        if self._reloading is None:
            self._reloading = asyncio.create_task(self._reload_until_current())

    @property
    def _is_stale(self) -> bool:
        return self._stale_since > self._last_served

    def _mark_stale(self) -> None:
        self._stale_since = self._last_request = self._last_request + 1

    async def _was_behind(self) -> bool:
        """A refusal or a repeat commits nothing, so only a read shows if its table was current."""
        return self._repository.is_shared and await self._reload()

    async def _reload_until_current(self) -> None:
        try:
            while self._is_stale:
                try:
                    await self._reload_for(self._stale_since)
                except StoreFailure:
                    await asyncio.sleep(RETRY_AFTER)
        except BadInput as error:
            log.error("Table %s cannot catch up: %s", self.table.id, error)
        finally:
            self._reloading = None

    async def _reload_for(self, request: int) -> None:
        if request > self._last_served:
            async with self._lock:
                if request > self._last_served:
                    await self._reload()

    async def _reload(self) -> bool:
        """Apply the saved changes that this room lacks, and say if any were news. Hold the lock."""
        request, before = self._last_request, self.table
        if self._is_stale or await self._repository.is_behind(before):
            for table in await self._repository.catch_up(before):
                if _is_news(self.table, table):
                    self._tell(table, is_ours=False)
                else:
                    self.table = table
        self._last_served = request
        return _is_news(before, self.table)


def _is_news(old: Table, new: Table) -> bool:
    """Whether watchers must be told. A draft or a version number is not news."""
    return (
        len(old.entries) != len(new.entries)
        or old.occupants != new.occupants
        or old.next_id != new.next_id
        or old.pauses != new.pauses
        or old.terms != new.terms
    )
