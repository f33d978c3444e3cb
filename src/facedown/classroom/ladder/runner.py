"""Keeps each open ladder playing until its order is settled.

A plan is only in memory, since the results are enough to make another. A round is stored by one
transaction and never tried again, so a kill loses only games that nobody has seen, and the rounds
of several processes simply add up.
"""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection, select

from facedown import registry
from facedown.classroom.assignments.kinds import BotTask
from facedown.classroom.assignments.models import Assignment, find, open_bot_assignments
from facedown.classroom.assignments.schema import assignments
from facedown.classroom.homework import import_grading, versions
from facedown.classroom.homework.queue import Queue
from facedown.classroom.homework.schema import BOTS_CHANGED
from facedown.classroom.homework.workers import BotWorkers, JobFailed
from facedown.classroom.ladder import models
from facedown.classroom.ladder.models import LadderBot
from facedown.classroom.schema import classes
from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.db.events import Event
from facedown.environment import Environment
from facedown.errors import BadInput

if TYPE_CHECKING:
    from facedown.classroom.ladder.rounds import Round

log = logging.getLogger(__name__)

# A version's clock for a game, until it first runs out. From then on the bot is a slow one: it has
# grading's clock, and its rounds give way to all others.
QUICK_SECONDS = 10.0
_SPARE_SECONDS = 300.0  # For a round, beyond its bots' clocks. A level may have to be solved first.
_FAILURE_SECONDS = 30.0  # Charged to both bots, so that a pair which always fails comes to an end.
_PAUSE = 2.0  # Seconds, after a failure.
_LOOK_EVERY = 300.0  # Seconds. No event says that another process died before its fit.
_EVERY_LADDER = ""  # As an event's id.


class Pairing(NamedTuple):
    assignment: Assignment
    bots: tuple[LadderBot, LadderBot]

    @property
    def is_slow(self) -> bool:
        return any(bot.slow for bot in self.bots)


class Ladders:
    def __init__(
        self, database: Database, environment: Environment, workers: BotWorkers, queue: Queue
    ) -> None:
        self._database = database
        self._environment = environment
        self._workers = workers
        self._queue = queue
        self._stale = {_EVERY_LADDER}  # The ids of those that need a fit.
        self._plans: dict[str, deque[Pairing]] = {}  # Of those that are not settled.
        self._due: dict[str, float] = {}  # The ladder with the earliest goes next.
        self._playing: dict[asyncio.Task[None], Pairing] = {}
        self._woken = asyncio.Event()
        database.event_bus.subscribe(BOTS_CHANGED, self._on_change)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loop = asyncio.create_task(self._keep_playing())
        try:
            yield
        finally:
            tasks = [loop, *self._playing]
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _on_change(self, event: Event) -> None:
        self._stale.add(event.id)
        self._woken.set()

    async def _keep_playing(self) -> None:
        while True:
            self._woken.clear()
            stale, self._stale = self._stale, set()
            try:
                await self._fit_all(stale)
            except StoreFailure:  # It is logged already.
                self._stale |= stale
                await asyncio.sleep(_PAUSE)
                continue
            self._start_rounds()
            try:
                async with asyncio.timeout(_LOOK_EVERY):
                    await self._woken.wait()
            except TimeoutError:
                self._stale.add(_EVERY_LADDER)

    async def _fit_all(self, ids: set[str]) -> None:
        if _EVERY_LADDER in ids:
            since = self._environment.now() - models.OVERTIME
            found = await self._database.read(lambda db: open_bot_assignments(db, since))
            ids = {*ids, *self._plans, *(x.id for x in found)} - {_EVERY_LADDER}
        for id in ids:
            self._plans.pop(id, None)
            try:
                pairings = await self._fit(id)
            except BadInput:  # Its game is gone or has other rules, as its page says.
                continue
            except StoreFailure:
                raise
            except Exception:
                log.exception("The ladder %s could not be rated", id)
                continue
            if pairings:
                self._plans[id] = deque(pairings)

    async def _fit(self, id: str) -> list[Pairing]:
        """Stores the ladder's ratings, and returns what it should play next."""
        database = self._database
        if not (found := await database.read(lambda db: _with_a_ladder(db, id))):
            return []
        assignment, archived = found
        await asyncio.to_thread(assignment.require_game)
        levels = registry.levels(assignment.game)
        await database.transaction(lambda tx: models.enter(tx, id, levels))
        bots = await database.read(lambda db: models.bots_of(db, assignment))
        if not any(bot.player_id for bot in bots):
            await database.transaction(lambda tx: models.change(tx, id, settled=True))
            return []
        results = await database.read(lambda db: models.pairs_of(db, id))
        old_games = await database.read(lambda db: models.old_games(db, id))
        await _import("planning")
        from facedown.classroom.ladder.planning import plan

        standings, pairs = await asyncio.to_thread(plan, bots, results, self._queue.idle_workers)
        changed = {x.id: new for x, new in zip(bots, standings, strict=True) if new != x.standing}
        await database.transaction(
            lambda tx: models.save_fit(tx, id, changed, old_games, settled=not pairs)
        )
        is_open = models.is_open(assignment, self._environment.now(), archived=archived)
        return [Pairing(assignment, pair) for pair in pairs] if is_open else []

    def _start_rounds(self) -> None:
        while waiting := {id: plan for id, plan in self._plans.items() if plan}:
            id = min(waiting, key=lambda x: (waiting[x][0].is_slow, self._due.get(x, 0)))
            if len(self._playing) >= self._queue.idle_workers:
                slow = next((task for task, x in self._playing.items() if x.is_slow), None)
                if slow is not None and not waiting[id][0].is_slow and not slow.cancelling():
                    slow.cancel()  # Its end wakes the loop.
                return
            pairing = waiting[id].popleft()
            task = asyncio.create_task(self._play_and_save(pairing))
            self._playing[task] = pairing
            task.add_done_callback(self._on_done)

    def _on_done(self, task: asyncio.Task[None]) -> None:
        id = self._playing.pop(task).assignment.id
        if not self._plans.get(id):
            self._stale.add(id)
        self._woken.set()

    async def _play_and_save(self, pairing: Pairing) -> None:
        await _import("rounds")
        from facedown.classroom.ladder.rounds import Round

        id, ids = pairing.assignment.id, [bot.id for bot in pairing.bots]
        try:
            played = await self._play(pairing)
        except Exception as error:
            is_expected = isinstance(error, BadInput | JobFailed | StoreFailure)
            log.warning("A ladder's round failed: %s", error, exc_info=not is_expected)
            played = Round((_FAILURE_SECONDS, _FAILURE_SECONDS))
            await asyncio.sleep(_PAUSE)
        # Ladders take turns by time, so that one of slower bots does not get more of it.
        self._due[id] = max(self._due.get(id, 0), monotonic()) + sum(played.seconds)
        if not played.games:  # The rest of the plan would go the same way.
            self._plans.pop(id, None)
        now, new_id = self._environment.now(), self._environment.new_id
        with suppress(StoreFailure):
            await self._database.transaction(
                lambda tx: models.save_round(tx, id, ids, played, now, new_id)
            )

    async def _play(self, pairing: Pairing) -> "Round":
        from facedown.bots.submissions import Bot
        from facedown.classroom.ladder.rounds import play_round
        from facedown.tournaments.workers import Job

        def programs(connection: Connection) -> list[Bot | None]:
            return [
                Bot(x.agent, x.agent) if x.agent else versions.program(connection, x.id)
                for x in pairing.bots
            ]

        first, second = await self._database.read(programs)
        if first is None or second is None:
            raise JobFailed("One of its bots was deleted.")
        config = await self._workers.config(pairing.assignment)
        configs = [
            config._replace(
                language=bot.locale or config.language,
                game_seconds=config.game_seconds if bot.slow else QUICK_SECONDS,
            )
            for bot in pairing.bots
        ]
        on_trial = [not bot.slow for bot in pairing.bots]
        job = Job(play_round, (configs, on_trial, secrets.token_hex()), (first, second))
        seconds = 2 * sum(x.game_seconds for x in configs) + _SPARE_SECONDS
        return await self._queue.run_when_idle(job, seconds)


async def _import(module: str) -> None:
    """In a thread, since NumPy and the sandbox would stall the event loop."""
    await import_grading()
    await asyncio.to_thread(import_module, f"{__package__}.{module}")


def _with_a_ladder(connection: Connection, id: str) -> tuple[Assignment, bool] | None:
    """The assignment, and whether its class is archived."""
    its_class = select(classes.c.id, classes.c.archived).join(assignments)
    if row := connection.execute(its_class.where(assignments.c.id == id)).first():
        found = find(connection, row.id, id)
        if isinstance(found.task, BotTask) and found.task.ladder:
            return found, row.archived
    return None
