"""Decides whose job runs next.

Checks come first, and have workers of their own. Within checks and within grading, a student has
one job running at a time, and whoever has had the least work done lately goes first. The ladder
gets the workers that are left. With nothing to do, the queue sleeps until an event wakes it.
"""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import AsyncIterator, Container, Iterable
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from facedown.classroom.homework import claims
from facedown.classroom.homework.schema import BOTS_CHANGED
from facedown.classroom.homework.versions import Version
from facedown.classroom.homework.workers import BotWorkers, JobFailed
from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.environment import Environment
from facedown.errors import BadInput
from facedown.i18n import _, use_language
from facedown.text import printable

if TYPE_CHECKING:
    from facedown.tournaments.workers import Job, Result

log = logging.getLogger(__name__)

_RENEW_EVERY = claims.SECONDS_A_CLAIM / 4
_PAUSE = 1.0  # Seconds, after the database has failed.


class _Running(NamedTuple):
    claimed: Version
    task: asyncio.Task[None]


def _in_turn(
    waiting: Iterable[claims.Waiting], ours: Container[object], now: float
) -> list[Version]:
    """The jobs that could start, the most deserving first. `waiting` has the latest first."""
    by_student: dict[tuple[str, bool], claims.Waiting] = {}
    busy = set()
    for each in waiting:
        key = each.version.player_id, each.version.is_unchecked
        if each.version.due <= now and each.version.claim not in ours:
            by_student.setdefault(key, each)
        elif each.version.claim:
            busy.add(key)
    ready = (each for key, each in by_student.items() if key not in busy)
    order = sorted(
        ready, key=lambda x: (not x.version.is_unchecked, x.joint_work, x.work, x.version.created)
    )
    return [each.version for each in order]


class Queue:
    def __init__(self, database: Database, environment: Environment, workers: BotWorkers) -> None:
        self._database = database
        self._now = environment.now
        self._workers = workers
        self._running: dict[str, _Running] = {}  # By claim.
        self._wishes: deque[asyncio.Future[None]] = deque()  # Of `run_when_idle`.
        self._granted: set[asyncio.Future[None]] = set()
        self._woken = asyncio.Event()
        database.event_bus.subscribe(BOTS_CHANGED, lambda _event: self._woken.set())

    @property
    def idle_workers(self) -> int:
        """How many calls of `run_when_idle` can run at once. One worker is left for grading."""
        return max(1, self._workers.size - 1)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._workers.running():
            dispatcher = asyncio.create_task(self._keep_dispatching())
            try:
                yield
            finally:
                tasks = [dispatcher, *(x.task for x in self._running.values())]
                for task in tasks:
                    _cancel_once(task)
                await asyncio.wait(tasks)

    async def run_when_idle(self, job: "Job[Result]", seconds: float) -> "Result":
        """Runs a job once no upload is waiting. Raises JobFailed, or the job's BadInput."""
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._wishes.append(turn)
        self._woken.set()
        try:
            await turn
            return await self._workers.run(job, seconds)
        finally:
            self._granted.discard(turn)
            self._woken.set()

    async def _keep_dispatching(self) -> None:
        alone = not self._database.is_shared
        with suppress(StoreFailure):  # It is logged already, and claims expire anyway.
            await self._database.transaction(lambda tx: claims.resume(tx, alone=alone))
        while True:
            self._woken.clear()
            try:
                pause = await self._dispatch()
            except StoreFailure:
                pause = _PAUSE
            except Exception:
                log.exception("The queue of bots failed")
                pause = claims.SECONDS_A_CLAIM
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self._woken.wait()

    async def _dispatch(self) -> float | None:
        """Starts and stops jobs. Returns how soon to look again if nothing happens."""
        # A job that ends after this keeps its worker until the next look. Its next step is not
        # among those read below, so the worker would go to someone who is behind it in the queue.
        self._running = {claim: x for claim, x in self._running.items() if not x.task.done()}
        now = self._now()
        waiting = await self._database.read(lambda db: claims.waiting(db, now))
        await self._keep_claims(waiting, now)
        if not (waiting or self._wishes) or not await self._workers.are_ready():
            return _RENEW_EVERY if self._running else None
        for version in _in_turn(waiting, self._running, now):
            if self._has_room_for(version):
                await self._start(version)
        self._grant_wishes()
        # No event says that another process has died, or that a failed job is due again.
        pauses = (x.version.due - now if x.version.due > now else _RENEW_EVERY for x in waiting)
        return min((*pauses, _RENEW_EVERY) if self._running else pauses, default=None)

    def _has_room_for(self, version: Version) -> bool:
        size = self._workers.size
        checks = sum(x.claimed.is_unchecked for x in self._running.values())
        if version.is_unchecked:
            return checks < size
        # Grading gives way to checks, but keeps one worker, so that no flood of uploads stops it.
        grading = len(self._running) - checks
        if not grading and len(self._granted) < size:
            return True
        return len(self._running) + len(self._granted) < size

    def _grant_wishes(self) -> None:
        room = min(self.idle_workers, self._workers.size - len(self._running))
        while self._wishes and len(self._granted) < room:
            if not (turn := self._wishes.popleft()).cancelled():
                self._granted.add(turn)
                turn.set_result(None)

    async def _keep_claims(self, waiting: list[claims.Waiting], now: float) -> None:
        """Renews this process's claims, and stops the jobs of those that it has lost."""
        held = [x.version for x in waiting if x.version.claim in self._running]
        # A version may have been superseded or deleted, or its student may have left.
        for claim, running in self._running.items():
            if all(claim != version.claim for version in held):
                _cancel_once(running.task)
        if any(version.due - now <= claims.SECONDS_A_CLAIM - _RENEW_EVERY for version in held):
            await self._database.transaction(lambda tx: claims.renew(tx, held, self._now()))

    async def _start(self, version: Version) -> None:
        claim = secrets.token_hex()
        if await self._database.transaction(lambda x: claims.take(x, version, claim, self._now())):
            claimed = version._replace(claim=claim)
            self._running[claim] = _Running(claimed, asyncio.create_task(self._work(claimed)))
            self._running[claim].task.add_done_callback(lambda _task: self._woken.set())

    async def _work(self, claimed: Version) -> None:
        began = monotonic()
        store: claims.Store = claims.released
        try:
            with use_language(claimed.locale):
                store = await self._outcome(claimed)
        finally:
            seconds = monotonic() - began
            with suppress(StoreFailure):  # Then the claim expires, and the job is run again.
                await self._database.transaction(
                    lambda tx: claims.finish(tx, claimed, store, seconds, self._now())
                )

    async def _outcome(self, claimed: Version) -> claims.Store:
        from facedown.classroom.homework import steps

        try:
            return await steps.run(self._database, self._workers, claimed)
        except (BadInput, JobFailed) as error:
            trouble = printable(str(error))
        except Exception as error:
            if not isinstance(error, StoreFailure):
                log.exception("The job of the bot %s failed", claimed.id)
            trouble = _("The server failed. Its log has the cause.")
        return claims.postponed(claimed, trouble, self._now())


def _cancel_once(task: asyncio.Task[None]) -> None:
    """A second cancellation would keep it from ending its claim."""
    if not task.cancelling():
        task.cancel()
