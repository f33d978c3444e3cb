"""Runs bots' jobs on other machines, through Dask. They need no shared disk."""

import logging
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.metadata import version
from itertools import islice
from secrets import token_hex
from threading import Event
from time import sleep
from typing import Any

from facedown.bots.sandbox import SandboxSupport, support
from facedown.bots.submissions import Bot
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.jobs import WorkerDied
from facedown.text import printable, quote
from facedown.tournaments.workers import ATTEMPTS, Job, OnProgress, Result

try:
    # Its classes have no annotations, so mypy would refuse each call after a plain import.
    distributed = import_module("distributed")
except ImportError:
    _message = _("--scheduler needs {package}: install Facedown's cluster extra.")
    raise BadInput(_message.format(package="distributed")) from None

_CONNECTING_SECONDS = 10
_POLL_SECONDS = 1
_PROGRESS = "facedown-progress"  # The topic of the events by which jobs report.
_QUEUED = 2000  # Jobs at the scheduler at once. Their records wait in the workers' memory.


class SchedulerGone(BadInput):
    """The connection to the scheduler was lost."""


class Cluster:
    """The workers of a Dask scheduler, with the same methods as the local `Pool`."""

    def __init__(self, address: str, say: Callable[[str], None]) -> None:
        self._address, self._say = address, say
        for name in ("distributed", "distributed.client"):  # We report their errors ourselves.
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            _check(address)
            # A client only calls out: it listens on no port, and serves no dashboard.
            self._client: Any = distributed.Client(
                address, timeout=_CONNECTING_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            message = _("No Dask scheduler can be reached at {address}: {cause}.")
            cause = printable(str(error)).rstrip(".")
            raise BadInput(message.format(address=quote(address), cause=cause)) from None

    def support(self) -> list[SandboxSupport]:
        with self._connected():
            if not self._client.nthreads():
                self._say(_("Waiting for a worker to join the scheduler."))
            while not self._client.nthreads():
                sleep(0.2)
            # The function goes by value, so even a worker without Facedown can answer.
            versions = self._client.run(lambda: version("facedown"), on_error="return")
            for worker, found in versions.items():
                if found != version("facedown") and not isinstance(found, OSError):
                    message = _("Install Facedown {version} on the worker {address}.")
                    raise BadInput(message.format(version=version("facedown"), address=worker))
            return self.ask(support)

    def threads(self) -> int:
        """How many jobs its workers can run at once."""
        with self._connected():
            return sum(self._client.nthreads().values())

    def ask(self, function: Callable[[], Result]) -> list[Result]:
        """Each worker's answer. It comes at once, even from one that is busy."""
        with self._connected():
            return list(self._client.run(function, on_error="ignore").values())

    def call(self, job: Job[Result], cancelled: Event) -> Result:
        """Runs one job. Once `cancelled`, its result is dropped, but Dask cannot stop it."""
        call, bots = _Opaque(job._replace(bots=())), map(_Opaque, job.bots)
        with self._connected():
            future = self._client.submit(_call, call, *bots, key=_key("job"))
            try:
                while not cancelled.is_set():
                    with suppress(TimeoutError):
                        result: Result = future.result(_POLL_SECONDS).content
                        return result
            except distributed.KilledWorker:
                raise WorkerDied from None
            finally:
                future.release()
        raise CancelledError

    def run(
        self, jobs: Iterable[Job[Result]], on_progress: OnProgress
    ) -> Iterator[tuple[Job[Result], Result]]:
        waiting = iter(jobs)
        running: dict[str, tuple[Job[Result], int]] = {}  # By key, with the attempt's number.
        shipped: dict[Bot, Any] = {}
        finishing: Any = distributed.as_completed(loop=self._client.loop)

        def submit(job: Job[Result], attempt: int = 1) -> None:
            shipped.update({bot: self._ship(bot) for bot in job.bots if bot not in shipped})
            call, bots = _Opaque(job._replace(bots=())), map(shipped.get, job.bots)
            future = self._client.submit(_call, call, *bots, key=_key("job"))
            running[future.key] = job, attempt
            finishing.add(future)

        def on_event(event: tuple[float, tuple[str, int]]) -> None:
            _time, (key, done) = event
            if found := running.get(key):  # It may be finished, or another client's.
                on_progress(found[0], done)

        with self._connected():
            self._client.subscribe_topic(_PROGRESS, on_event)
            for job in islice(waiting, _QUEUED):
                submit(job)
            for future in finishing:
                job, attempt = running.pop(future.key)
                try:
                    # If its worker has died since, this waits for it to be run again.
                    done = future.result().content
                except distributed.KilledWorker:
                    if attempt == ATTEMPTS:
                        raise job.lost() from None
                    shipped.clear()  # Dask may have marked the bots' tasks as failed too.
                    submit(job, attempt + 1)
                    continue
                future.release()
                if following := next(waiting, None):
                    submit(following)
                yield job, done

    def close(self) -> None:
        self._client.close()

    def _ship(self, bot: Bot) -> Any:
        """Send a bot as a task's result. Dask can recompute that, unlike scattered data."""
        with warnings.catch_warnings(action="ignore"):  # Dask warns about large tasks.
            return self._client.submit(_keep, _Opaque(bot), key=_key("bot"))

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except (
            CancelledError,
            distributed.comm.CommClosedError,
            distributed.client.ClosedClientError,
        ):
            message = _("The scheduler at {address} is gone. Run the same command to go on.")
            raise SchedulerGone(message.format(address=quote(self._address))) from None


class _Opaque:
    """Dask searches tuples for tasks and takes them apart, but leaves other objects alone."""

    def __init__(self, content: Any) -> None:
        self.content = content


def _check(address: str) -> None:
    """Refuse a bad address now. A client given one hangs, and warns when it is collected."""
    scheme, _place = distributed.comm.parse_address(address)
    distributed.comm.get_address_host_port(address)
    keys = distributed.Security().get_connection_args("client")["ssl_context"]
    if scheme in ("tls", "wss") and keys is None:
        raise ValueError(_("Dask's configuration has no TLS certificate."))


def _keep(opaque: _Opaque) -> _Opaque:
    return opaque


def _call(call: _Opaque, *bots: _Opaque) -> _Opaque:
    def report(done: int) -> None:
        worker = distributed.get_worker()
        worker.log_event(_PROGRESS, (worker.get_current_task(), done))

    job = call.content._replace(bots=tuple(bot.content for bot in bots))
    return _Opaque(job.call(report))


def _key(kind: str) -> str:
    return f"{kind}-{token_hex(16)}"
