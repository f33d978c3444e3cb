"""Runs the jobs of students' bots: in processes of low priority here, or on Dask's workers."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from facedown import jobs, jsonl
from facedown.classroom.assignments.kinds import BotTask
from facedown.classroom.assignments.models import Assignment
from facedown.classroom.homework import import_grading, schemas
from facedown.classroom.homework.schema import BOTS_CHANGED
from facedown.db.database import Database
from facedown.db.events import Event
from facedown.db.places import places
from facedown.i18n import _, format_number, join_sentences
from facedown.tables.manager import TableManager

if TYPE_CHECKING:
    from facedown.classroom.homework.worker_jobs import Machine
    from facedown.tournaments.batches import Config
    from facedown.tournaments.workers import Job, Result

log = logging.getLogger(__name__)

GAME_SECONDS = 300.0  # For all of a bot's moves in one game.
# After this, a job begins no further game. A bot that hangs has been given up on by then.
JOB_SECONDS = 60.0
SECONDS_BETWEEN_LOOKS = 5.0  # At the scheduler.
_MOST_ON_A_CLUSTER = 64


class JobFailed(Exception):
    """A job gave no result, for a reason that need not be the bot's."""


class BotWorkers:
    """The server's own processes. None is started before its first job."""

    def __init__(self, database: Database, tables: TableManager) -> None:
        self._database = database
        self._tables = tables
        self._hidden: tuple[Path, ...] | None = None

    @property
    def size(self) -> int:
        """How many jobs should run at once. As many checks again may run beside them."""
        return jobs.BOTS.size // 2

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        yield

    async def hidden(self) -> tuple[Path, ...]:
        """What a sandbox must hide. It has no network, so ports need no hiding."""
        if self._hidden is None:
            self._hidden = tuple(await self._database.read(places))
        return self._hidden

    async def config(self, assignment: Assignment, seed: int = 0, language: str = "en") -> "Config":
        """Raises BadInput if its game is gone, or has other rules now."""
        await import_grading()
        from facedown.tournaments.batches import Config

        assert isinstance(assignment.task, BotTask)
        assignment.require_game()
        game = await self._tables.choose_game(None, assignment.game, jsonl.load(assignment.options))
        config = Config.of(game, seed, assignment.task.limits, await self.hidden())
        return config._replace(
            language=language, game_seconds=GAME_SECONDS, job_seconds=JOB_SECONDS
        )

    async def support(self) -> schemas.BotSupport:
        """What the workers can run, in the caller's language."""
        await import_grading()
        from facedown.bots.languages import LANGUAGES

        machines = await self._machines()
        remedy = next((x.sandbox.remedy() for x in machines if not x.sandbox.is_sandbox), None)
        off = _("Uploads are off, because a bot may run only in a sandbox.")
        return {
            "obstacle": remedy and join_sentences([off, remedy]),
            "delay": None if machines else _("The server is waiting for its Dask workers."),
            "languages": [
                {
                    "name": language.suffixes[0].removeprefix("."),
                    "title": language.name,
                    "starter": language.starter,
                    "missing": next(filter(None, (x.lack(language) for x in machines)), None),
                }
                for language in LANGUAGES
            ],
        }

    async def are_ready(self) -> bool:
        await import_grading()
        machines = await self._machines()
        return bool(machines) and all(x.sandbox.is_sandbox for x in machines)

    async def run(self, job: "Job[Result]", seconds: float) -> "Result":
        """Raises JobFailed, or the job's BadInput. Cancel this to stop the job."""
        try:
            async with asyncio.timeout(seconds):
                return await self._call(job)
        except TimeoutError:
            message = _("The job took more than {seconds} s.")
            raise JobFailed(message.format(seconds=format_number(seconds))) from None
        except jobs.WorkerDied:
            raise JobFailed(_("The worker died. The server's log may say why.")) from None
        except OSError as error:
            raise JobFailed(str(error)) from None

    async def _machines(self) -> Sequence["Machine"]:
        from facedown.classroom.homework.worker_jobs import this_machine

        return [await asyncio.to_thread(this_machine)]

    async def _call(self, job: "Job[Result]") -> "Result":
        return await jobs.BOTS.run(job.call)


class DaskWorkers(BotWorkers):
    """A scheduler's workers. While there are none, jobs wait: nothing runs here instead."""

    def __init__(self, database: Database, tables: TableManager, address: str) -> None:
        from facedown.tournaments.cluster import Cluster  # It says if Dask is not installed.

        super().__init__(database, tables)
        self._connect: Callable[[], Cluster] = lambda: Cluster(address, log.warning)
        self._cluster: Cluster | None = None
        self._found: Sequence[Machine] = ()
        self._threads = 0
        self._waiting = jobs.ThreadPool("dask", 2 * _MOST_ON_A_CLUSTER)

    @property
    def size(self) -> int:
        return max(1, min(self._threads, _MOST_ON_A_CLUSTER))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        stopping = threading.Event()
        arguments = (asyncio.get_running_loop(), stopping)
        # A daemon, so that a scheduler which does not answer cannot hold up the server's exit.
        threading.Thread(target=self._watch, args=arguments, name="dask", daemon=True).start()
        try:
            yield
        finally:
            stopping.set()

    def _watch(self, loop: asyncio.AbstractEventLoop, stopping: threading.Event) -> None:
        complaint = None
        while not stopping.is_set():
            before = self._threads, self._found
            try:
                self._look()
                complaint = None
            except Exception as error:  # Dask has many ways to say that the scheduler is gone.
                if complaint is None and not stopping.is_set():
                    log.warning("Bots are waiting for the Dask scheduler: %s", error)
                complaint = error
                self._disconnect()
            if (self._threads, self._found) != before:
                with suppress(RuntimeError):  # The loop may have just closed.
                    loop.call_soon_threadsafe(self._database.event_bus.tell, Event(BOTS_CHANGED))
            stopping.wait(SECONDS_BETWEEN_LOOKS)
        self._disconnect()

    def _look(self) -> None:
        from facedown.classroom.homework.worker_jobs import this_machine

        cluster = self._cluster = self._cluster or self._connect()
        if threads := cluster.threads():
            cluster.support()  # It refuses a worker with another release.
        self._threads, self._found = threads, cluster.ask(this_machine) if threads else ()

    def _disconnect(self) -> None:
        cluster, self._cluster, self._threads, self._found = self._cluster, None, 0, ()
        if cluster is not None:
            with suppress(Exception):
                cluster.close()

    async def _machines(self) -> Sequence["Machine"]:
        return self._found

    async def _call(self, job: "Job[Result]") -> "Result":
        from facedown.tournaments.cluster import SchedulerGone

        cluster, cancelled = self._cluster, threading.Event()
        try:
            with suppress(SchedulerGone):
                if cluster is not None:
                    return await self._waiting.run(cluster.call, job, cancelled)
        finally:
            cancelled.set()
        raise JobFailed(_("The server is waiting for its Dask workers."))
