"""A table in play: what its players can ask of it, and what it does by itself."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace

from facedown import catalog
from facedown.accounts.service import Player
from facedown.db.errors import StoreFailure
from facedown.engine.record import Ending
from facedown.engine.turn import Seat
from facedown.errors import BadInput, InvalidState
from facedown.i18n import _
from facedown.tables.agent_runner import AgentRunner
from facedown.tables.keeper import Decision, Keeper
from facedown.tables.presence import Presence, PresenceSync
from facedown.tables.repository import TableRepository
from facedown.tables.table import Table, needs_hints
from facedown.tables.trace_cache import TraceCache

log = logging.getLogger(__name__)

PATIENCE = 2.0  # Seconds that a reply waits for the computer's moves.
STAND_IN_PACE = 1.5  # Seconds before each of its moves, in which the seat can be taken back.
RETRY_AFTER = 1.0  # Seconds before the room tries again what the database refused.
TAKE_OVER_AFTER = 5.0  # Seconds that another process has for the computer's move that it caused.

Watcher = Callable[[Table], None]


class Room:
    def __init__(
        self,
        table: Table,
        repository: TableRepository,
        agent_runner: AgentRunner,
        presence_sync: PresenceSync,
    ) -> None:
        self.trace_cache = TraceCache()
        self.presence = Presence(table, presence_sync)
        self._repository = repository
        self._agent_runner = agent_runner
        self._keeper = Keeper(table, repository)
        self._watchers: list[Watcher] = []
        self._thinking: asyncio.Task[None] | None = None
        self._hearing: asyncio.Task[None] | None = None
        self._take_over_at: float | None = None
        self._wake_computer()
        self._pending_from_before = self._thinking

    @property
    def table(self) -> Table:
        return self._keeper.table

    @property
    def is_busy(self) -> bool:
        has_work = self._thinking or self._hearing or self._take_over_at or self.table.running_clock
        return bool(self._watchers or has_work or self._keeper.is_busy)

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
        self.presence.touch(player)

    async def refresh(self) -> None:
        """Take in all that any process has committed. With one process, this costs nothing."""
        await self._keeper.refresh(self._show, surely=True)

    async def settle(self) -> None:
        """Take in what has been heard of, and any move that was owed from before a restart."""
        if self._keeper.is_stale:
            await self._keeper.refresh(self._show, surely=False)
        if self._pending_from_before:
            await asyncio.wait([self._pending_from_before], timeout=PATIENCE)
            self._pending_from_before = None

    def hear_of_change(self) -> None:
        self._keeper.mark_stale()
        if self._hearing is None:
            self._hearing = asyncio.create_task(self._catch_up())

    async def join(self, player: Player, *, is_invited: bool = False) -> None:
        if self.table.seat_of(player) is None and self.table.free_seats:
            await self._repository.require_space(player)

        def sit(table: Table) -> Table:
            if is_invited and table.seat_of(player) is None:
                # A guest who was invited may have signed in since, and so have another id.
                table = replace(table, invited_id=player.id)
            return table.join(player)

        await self._change(sit)

    async def play(self, player: Player, text: str, turn: int) -> bool:
        """Whether the move was new, and not a repeat."""
        await self.call_time()
        seat = self.table.seat_of(player)
        # For a used turn, the game may be replayed to compare moves.
        is_used = seat is not None and turn < self.table.turn(seat)
        return await self._change(lambda x: x.play(x.require_seat(player), text, turn), is_used)

    async def edit(self, player: Player, command: str) -> None:
        await self.call_time()
        rng = self._repository.environment.choices()
        await self._change(lambda x: x.edit(x.require_seat(player), command, rng), slow=True)

    async def hand_over(self, player: Player, agent: str | None) -> None:
        def hand(table: Table) -> Table:
            seat = table.require_seat(player)
            if agent is not None:
                catalog.agent(table.match.game.name, agent)  # Refuses all but the built-in agents.
            return table.hand_over(seat, agent)

        # At a table without hints, the table's own refusal says more.
        if needs_hints(agent) and self.table.gives_hints(self.table.seat_of(player)):
            await self._repository.require_advice_allowed(player, self.table.match.game)
        await self.call_time()
        await self._change(hand)

    @asynccontextmanager
    async def pausing_clock(self, seat: Seat) -> AsyncIterator[None]:
        """Stop a seat's clock, in every process, while its player waits for the server."""
        if self.table.clock is None:
            yield
            return
        await self.call_time()
        now = self._repository.environment.now()
        try:
            await self._change(lambda x: x.with_clock(x.clock and x.clock.pause(seat, now)))
            yield
        finally:
            with suppress(StoreFailure):  # Every clock starts again after a refused write.
                await self._change(lambda x: x.with_clock(x.clock and x.clock.resume(seat, now)))

    async def leave(self, player: Player) -> None:
        await self._change(lambda x: x.end(Ending("abandoned", x.require_seat(player))))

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
            if table.next_id not in (None, lapsed):
                return table
            if swap and not table.is_over:
                raise InvalidState(_("A rematch can be offered when the game is over."))
            fresh = self._repository.create_rematch(table, seat, swap=swap)
            ended = table.end(Ending("abandoned", seat))
            return replace(
                ended, next_id=fresh.id, rematch=seat if fresh.invited_id else None
            ), fresh

        await self._change(follow)
        assert self.table.next_id is not None
        return self.table.next_id

    async def expire(self, cutoff: float) -> None:
        """End the game as a tie, unless it has had a move or a player since the cutoff."""

        def end(table: Table) -> Table:
            is_wanted = max([table.updated, *self.presence.seen.values()]) > cutoff
            return table if is_wanted else table.end(Ending("abandoned", None, "expired"))

        await self._change(end)

    def tick(self) -> bool:
        """Whether a seat has run out of time."""
        if (
            self._take_over_at is not None
            and self._repository.environment.now() >= self._take_over_at
        ):
            self._wake_computer()
        return bool(self.table.late())

    async def call_time(self) -> None:
        if self.table.late():
            await self._change(Table.timed_out)

    async def wait_for_computer(self) -> None:
        if self._thinking is not None:
            await asyncio.wait([self._thinking], timeout=PATIENCE)
        self._pending_from_before = None

    async def close(self) -> None:
        for task in filter(None, (self._hearing, self._thinking)):
            task.cancel()
            await asyncio.wait([task])

    async def _change(self, decide: Decision, slow: bool = False) -> bool:
        return await self._keeper.change(decide, self._show, slow=slow)

    def _show(self, table: Table, is_ours: bool) -> None:
        for watcher in self._watchers:
            watcher(table)
        self.presence.follow(table)
        if is_ours or not self._repository.is_shared:
            self._wake_computer()
        else:
            later = self._repository.environment.now() + TAKE_OVER_AFTER
            self._take_over_at = later if table.pending_agent_turn() else None

    def _wake_computer(self) -> None:
        self._take_over_at = None
        if self._thinking is None and self.table.pending_agent_turn():
            self._thinking = asyncio.create_task(self._play_computer())

    async def _play_computer(self) -> None:
        try:
            while pending_agent_turn := self.table.pending_agent_turn():
                # Nothing is locked meanwhile, so a person can resign, move or take the seat back.
                seat, agent = pending_agent_turn
                is_stand_in = self.table.occupants[seat].stand_in is not None
                act = await self._agent_runner.think(self.table, seat, agent)
                if is_stand_in:
                    await asyncio.sleep(STAND_IN_PACE)
                try:
                    await self._change(act)
                except StoreFailure:
                    await asyncio.sleep(RETRY_AFTER)
        except BadInput as error:
            log.error("The computer cannot go on at table %s: %s", self.table.id, error)
        finally:
            self._thinking = None

    async def _catch_up(self) -> None:
        try:
            while self._keeper.is_stale:
                try:
                    await self._keeper.refresh(self._show, surely=False)
                except StoreFailure:
                    await asyncio.sleep(RETRY_AFTER)
        except BadInput as error:
            log.error("Table %s cannot catch up: %s", self.table.id, error)
        finally:
            self._hearing = None
