"""Runs the events: about once a second it reads each, saves its next round, and tells the sockets.

Every process does so for every event, so none has to take over when another dies.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress

from sqlalchemy import Connection

from facedown import jsonl
from facedown.classroom.events import models
from facedown.classroom.events.attendance import RENEW_EVERY, AttendanceTracker
from facedown.classroom.events.feed import Feed, Subscriber
from facedown.classroom.events.rounds import Round, next_round
from facedown.classroom.events.state import EventRow, State
from facedown.db.database import Database
from facedown.db.errors import Conflict, StoreFailure
from facedown.db.writer import Transaction
from facedown.environment import Environment
from facedown.errors import BadInput
from facedown.tables.manager import TableManager
from facedown.tables.set_tables import Side, Terms, insert_set_tables, move_opening

log = logging.getLogger(__name__)

_TICK_EVERY = 1.0
_SHORTEST_GAP = 0.1  # Seconds between ticks, so that a crowd that arrives shares a few.
_TIME_TO_STOP = 60.0  # Seconds for which a shared secret stays closed if no process opens it.


class EventRunner:
    def __init__(self, database: Database, environment: Environment, tables: TableManager) -> None:
        self._database = database
        self._environment = environment
        self._tables = tables
        self._attendance = AttendanceTracker(database, environment.now)
        self._feed = Feed()
        self._stepping = asyncio.Lock()
        self._reading = asyncio.Lock()
        self._queued: dict[tuple[str, str | None], asyncio.Task[State | None]] = {}
        self._has_work = asyncio.Event()
        database.event_bus.subscribe(models.EVENT_CHANGED, lambda event: self._has_work.set())

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._keep_ticking())
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    @asynccontextmanager
    async def subscription(
        self, class_id: str, player_id: str, *, is_student: bool
    ) -> AsyncIterator[Subscriber]:
        """A crowd that connects shares the state that the other sockets have."""
        with ExitStack() as stack:
            stack.callback(self._has_work.set)
            if is_student:
                stack.enter_context(self._attendance.present(class_id, player_id))
            self._has_work.set()
            subscriber = stack.enter_context(self._feed.subscription(class_id, player_id))
            latest = self._feed.latest
            subscriber.show(latest[class_id] if class_id in latest else await self.state(class_id))
            yield subscriber

    async def state(self, class_id: str, event_id: str | None = None) -> State | None:
        """An event as it is now, by default the latest. Callers who queue up share one read."""
        key = class_id, event_id
        if key not in self._queued:
            self._queued[key] = asyncio.create_task(self._read(*key))
        return await asyncio.shield(self._queued[key])

    async def tick(self) -> bool:
        """Returns whether any event was running."""
        await self._attendance.save()
        running = await self._database.read(models.running_classes)
        for class_id in sorted({*running, *self._feed.classes}):
            try:
                await self.step(class_id)
            except StoreFailure:
                raise
            except Exception:  # One event must not stop the others.
                log.exception("The event of class %s failed", class_id)
        return bool(running)

    async def step(self, class_id: str) -> None:
        """Brings a class's event up to date."""
        async with self._stepping:
            await self._attendance.save()
            state = await self.state(class_id)
            if state and state.event.running_in:
                if state.games and state.now >= state.event.closes:
                    await self._tables.end_occasion(state.event.id)
                round = await asyncio.to_thread(next_round, state)
                if any(round):
                    await self._save(state.event, round)
                    state = await self.state(class_id)
            self._feed.publish(class_id, state)

    async def _read(self, class_id: str, event_id: str | None) -> State | None:
        def query(connection: Connection) -> State | None:
            event = models.find(connection, class_id, event_id)
            return event and models.state_of(connection, event, self._environment.now())

        async with self._reading:
            del self._queued[class_id, event_id]
            return await self._database.read(query)

    async def _save(self, event: EventRow, round: Round) -> None:
        game = None
        if round.pairs:
            try:
                game = await self._tables.choose_game(None, event.game, jsonl.load(event.options))
            except BadInput as error:  # The server was started again without the game's file.
                log.error("Event %s cannot go on: %s", event.id, error)
                round = round._replace(pairs=[])
        sides = {
            self._environment.new_id(): (_side(event, first), _side(event, second))
            for first, second in round.pairs
        }
        now = self._environment.now()

        def write(transaction: Transaction) -> None:
            if not models.claim_round(transaction, event, is_last=round.is_last):
                return
            if game:
                insert_set_tables(transaction, game, _terms(event), sides, now)
            models.save_round(transaction, event.id, round, list(sides), now)
            if round.is_last and event.seed:
                move_opening(transaction, event.id, now)

        with suppress(Conflict):  # The next round is decided from what won.
            await self._database.transaction(write)

    async def _keep_ticking(self) -> None:
        """With no event and no socket, it sleeps until there is one."""
        while True:
            self._has_work.clear()
            is_running = True
            try:
                is_running = await self.tick()
            except StoreFailure:
                pass  # It is logged already.
            except Exception:
                log.exception("The events' periodic task failed")
            await asyncio.sleep(_TICK_EVERY if is_running else _SHORTEST_GAP)
            if not is_running:
                with suppress(TimeoutError):
                    async with asyncio.timeout(RENEW_EVERY if self._feed.classes else None):
                        await self._has_work.wait()


def _side(event: EventRow, player_id: str | None) -> Side:
    return Side(player_id) if player_id else Side(agent=event.agent)


def _terms(event: EventRow) -> Terms:
    return Terms(
        occasion=event.id,
        back=f"/classes/{event.class_id}/events/{event.id}",
        clock=event.clock,
        seed=event.seed,
        closed_until=event.closes + _TIME_TO_STOP if event.seed else None,
    )
