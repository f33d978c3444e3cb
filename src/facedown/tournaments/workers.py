"""The workers that build bots and play their games, on this machine or through Dask."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from itertools import islice
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from facedown.bots.sandbox import SandboxSupport, support
from facedown.bots.submissions import Bot
from facedown.errors import BadInput
from facedown.i18n import _, join_list
from facedown.jobs import ProcessPool, WorkerDied

ATTEMPTS = 3  # How often a job is tried if its worker dies.

Result = TypeVar("Result")


class Job(NamedTuple, Generic[Result]):
    """A call of a module-level function, as `function(*arguments, *bots)`.

    The bots stand apart because their files are large, so a cluster sends each only once.
    """

    function: Callable[..., Result]
    arguments: tuple[Any, ...]
    bots: tuple[Bot, ...] = ()
    reports: bool = False  # Whether the function takes `report`, to say how much it has done.

    def call(self, report: Callable[[int], None] = lambda done: None) -> Result:
        keywords = {"report": report} if self.reports else {}
        return self.function(*self.arguments, *self.bots, **keywords)

    def lost(self) -> BadInput:
        """The error for a job whose worker died in every attempt."""
        message = _(
            "Workers keep dying while they run {bots}. Give them more memory, or take out the "
            "bot that is to blame, and run the same command again."
        )
        return BadInput(message.format(bots=join_list([bot.name for bot in self.bots])))


OnProgress = Callable[[Job[Any], int], None]


class Workers(Protocol):
    """Runs jobs: `Pool` on this machine, or `Cluster` on Dask's workers."""

    def run(
        self, jobs: Iterable[Job[Result]], on_progress: OnProgress
    ) -> Iterator[tuple[Job[Result], Result]]:
        """Yield each job once with its result, in any order. A job's BadInput is raised here.

        What a job reports goes to `on_progress`, in any thread, and may come after its result.
        """

    def support(self) -> list[SandboxSupport]:
        """The best sandbox of each worker's machine."""

    def close(self) -> None: ...


class Pool:
    """Local workers. They end with us, however we end, and so do their bots."""

    def __init__(self, size: int) -> None:
        # More jobs are queued than can run, so that workers play while results are being saved.
        self._most_queued = 2 * size
        # A worker and its bots only ever take turns, and waking another core for each move is
        # slow. Pinning also keeps a bot with many threads from slowing the other workers' games.
        self._workers = ProcessPool(
            "bots", size, attempts=ATTEMPTS, own_temp_folder=True, pin_cores=True
        )

    def run(
        self, jobs: Iterable[Job[Result]], on_progress: OnProgress
    ) -> Iterator[tuple[Job[Result], Result]]:
        waiting = iter(jobs)
        queued: dict[Future[Result], Job[Result]] = {}
        while True:
            for job in islice(waiting, self._most_queued - len(queued)):
                listener = partial(on_progress, job) if job.reports else None
                queued[self._workers.submit(job.call, on_progress=listener)] = job
            if not queued:
                return
            # On Windows, Ctrl-C does not interrupt a wait that has no timeout.
            for future in wait(queued, timeout=1, return_when=FIRST_COMPLETED).done:
                job = queued.pop(future)
                if isinstance(future.exception(), WorkerDied):
                    raise job.lost()
                yield job, future.result()

    def support(self) -> list[SandboxSupport]:
        return [support()]

    def close(self) -> None:
        self._workers.close()
