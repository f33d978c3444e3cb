"""A table in play. Its changes happen one at a time, and each is on disk before it is seen."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

from facedown import catalog
from facedown.core.errors import BadInput
from facedown.core.record import Ending
from facedown.core.turn import Seat
from facedown.rooms.ledger import Ledger
from facedown.rooms.logbook import Logbook
from facedown.rooms.players import Player
from facedown.rooms.table import Table
from facedown.store.errors import Conflict, StoreFailure

log = logging.getLogger(__name__)

PATIENCE = 2.0  # Seconds that a reply waits for the computer's moves.
RETRY_AFTER = 1.0  # Seconds before the computer offers a move again that could not be saved.

# Agents have threads of their own, so that slow ones hold up no other work.
_THINKING = ThreadPoolExecutor(thread_name_prefix="facedown-think")

Watcher = Callable[[Table], None]
# From a table as it stands: the table to be, then any new tables that it opens.
Decision = Callable[[Table], tuple[Table, *tuple[Table, ...]]]


class Room:
    def __init__(self, table: Table, ledger: Ledger) -> None:
        self.table = table
        self.logbook = Logbook()
        self._ledger = ledger
        self._lock = asyncio.Lock()
        self._watchers: list[Watcher] = []
        self._computer: asyncio.Task[None] | None = None
        self._wake_computer()

    @property
    def is_busy(self) -> bool:
        return bool(self._watchers) or self._computer is not None or self._lock.locked()

    @contextmanager
    def watched_by(self, watcher: Watcher) -> Iterator[None]:
        """Hand the table to a watcher at once, and after every change."""
        watcher(self.table)
        self._watchers.append(watcher)
        try:
            yield
        finally:
            self._watchers.remove(watcher)

    async def join(self, player: Player) -> None:
        await self._change(lambda table: (table.join(player),))

    async def play(self, player: Player, text: str, turn: int) -> bool:
        """Whether the move was new, and not a repeat."""
        seat = self.table.require_seat(player)
        is_used = turn < self.table.turn(seat)  # Then the game may be replayed to compare moves.
        return await self._change(lambda table: (table.play(seat, text, turn),), slow=is_used)

    async def edit(self, player: Player, command: str) -> None:
        seat, rng = self.table.require_seat(player), self._ledger.sources.choices()
        await self._change(lambda table: (table.edit(seat, command, rng),), slow=True)

    async def leave(self, player: Player) -> None:
        leaving = Ending("abandoned", self.table.require_seat(player))
        await self._change(lambda table: (table.end(leaving),))

    async def start_again(self, player: Player) -> str:
        """The id of the table that follows this one."""
        leaving = Ending("abandoned", self.table.require_seat(player))

        def follow(table: Table) -> tuple[Table, *tuple[Table, ...]]:
            if table.next_id is not None:
                return (table,)
            fresh = self._ledger.new(
                table.match.game, table.occupants, private=table.private, previous_id=table.id
            )
            return replace(table.end(leaving), next_id=fresh.id), fresh

        await self._change(follow)
        assert self.table.next_id is not None
        return self.table.next_id

    async def wait_for_computer(self) -> None:
        if self._computer is not None:
            await asyncio.wait([self._computer], timeout=PATIENCE)

    async def close(self) -> None:
        if computer := self._computer:
            computer.cancel()
            await asyncio.wait([computer])

    async def _change(self, decide: Decision, *, slow: bool = False) -> bool:
        """Whether the table changed. A slow decision is made off the event loop."""
        async with self._lock:
            try:
                return await self._try(decide, slow)
            except Conflict:
                # The database knows more than we do: catch up, and decide again.
                saved = await self._ledger.load(self.table.id)
                self._show(replace(saved, drafts=self.table.drafts, thoughts=self.table.thoughts))
                return await self._try(decide, slow)

    async def _try(self, decide: Decision, slow: bool) -> bool:
        old = self.table
        decided = await asyncio.to_thread(decide, old) if slow else decide(old)
        new = await self._ledger.save(old, *decided)
        if (new.step, new.occupants, new.next_id) == (old.step, old.occupants, old.next_id):
            self.table = new  # At most a draft has changed, and not even that is anyone's news.
            return False
        self._show(new)
        return True

    def _show(self, table: Table) -> None:
        self.table = table
        for watcher in self._watchers:
            watcher(table)
        self._wake_computer()

    def _owed(self) -> tuple[Seat, str] | None:
        """A seat that the computer has to move for, and its agent."""
        for seat in self.table.to_move:
            if agent := self.table.occupants[seat].agent:
                return seat, agent
        return None

    def _wake_computer(self) -> None:
        if self._computer is None and self._owed():
            self._computer = asyncio.create_task(self._play_computer())

    async def _play_computer(self) -> None:
        try:
            while owed := self._owed():
                try:
                    await self._move_or_forfeit(*owed)
                except StoreFailure:
                    await asyncio.sleep(RETRY_AFTER)
        except BadInput as error:
            log.error("The computer cannot go on at table %s: %s", self.table.id, error)
        finally:
            self._computer = None

    async def _move_or_forfeit(self, seat: Seat, agent: str) -> None:
        table = self.table
        turn = table.turn(seat)
        offer = table.match.offer(seat, self._ledger.sources.choices())
        offer.trace = []
        try:
            # The lock is free meanwhile, so the other seat can resign or make its secret move.
            think = catalog.agent(offer.game.name, agent)
            move = await asyncio.get_running_loop().run_in_executor(_THINKING, think, offer)
            table.match.read(seat, move)
        except Exception:  # A broken agent must not leave a person waiting for ever.
            log.exception("The agent %s failed at table %s", agent, table.id)
            await self._change(lambda now: (now.end(Ending("forfeit", seat)),))
            return

        def answer(now: Table) -> tuple[Table]:
            still_owed = seat in now.to_move and now.turn(seat) == turn
            return (now.answer(seat, agent, move, offer.trace or []) if still_owed else now,)

        await self._change(answer)
