"""Every thread pool and process pool that Facedown uses.

Threads are for work that waits, or that releases the GIL as compiled kernels do. Long work in
Python goes to processes, because in a thread it would slow the server's event loop. The server's
pools are listed at the end of this file.

`ProcessPool` is written on `multiprocessing` because the pools of `concurrent.futures` and Pebble
report no progress, keep idle workers for ever, and leave a running job behind when we are killed.
"""

import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import copy_context
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from queue import LifoQueue
from types import FrameType
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from facedown.errors import BadInput
from facedown.system import cores, kill_descendants

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_POLL_SECONDS = 0.1  # How often a waiting thread checks whether its job was cancelled.
_CANCEL_SECONDS = 2.0  # A cancelled job that has not stopped by then loses its worker.
_EXIT_SECONDS = 3.0  # A worker that was asked to exit is killed after this.
_STARTING = threading.Lock()


class ThreadPool(ThreadPoolExecutor):
    """A named pool of threads, by default one for each core. They start when they are needed."""

    def __init__(self, name: str, size: int | None = None) -> None:
        super().__init__(size or cores(), f"facedown-{name}")

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Call the function in a thread, with the caller's context, which holds its language."""
        import asyncio  # Slow to import, and only the server needs it.

        context = copy_context()
        return await asyncio.wrap_future(self.submit(lambda: context.run(function, *arguments)))

    def __exit__(self, *exception: object) -> None:
        """Drop the work that has not started, so that Ctrl-C does not wait for the whole queue."""
        self.shutdown(cancel_futures=True)


class WorkerDied(Exception):
    """A job's worker process died in every attempt."""


class _Settings(NamedTuple):
    niceness: int
    idle_seconds: float | None
    own_temp_folder: bool
    core: int | None


class _Job(NamedTuple):
    call: Callable[..., Any]
    cancelled: threading.Event
    on_progress: Callable[[Any], object] | None = None


class _Progress(NamedTuple):
    value: Any


class ProcessPool:
    """Worker processes that start on demand, and end with their children however we end.

    A job is a module-level function with arguments that can be pickled. If it raises BadInput or
    OSError, the caller gets that error. Any other error ends the worker with a traceback. When a
    worker dies, a new one runs the job again, up to `attempts` times in all.

    A worker lowers its priority by `niceness`, and exits after `idle_seconds` without a job. With
    `own_temp_folder`, its temporary files are removed even if it is killed. With `pin_cores`, each
    worker stays on a core of its own, if the pool has one worker for each core.
    """

    def __init__(
        self,
        name: str,
        size: int,
        *,
        attempts: int = 2,
        niceness: int = 0,
        idle_seconds: float | None = None,
        own_temp_folder: bool = False,
        pin_cores: bool = False,
    ) -> None:
        self.size = size
        self._attempts = attempts
        self._closed = threading.Event()
        self._threads = ThreadPool(name, size)  # Each waits for one worker's answer.
        pinned: list[int | None] = [None] * size
        if sys.platform == "linux" and pin_cores and size == cores():
            pinned = list(os.sched_getaffinity(0))
        # Last in, first out: the worker used last has its modules loaded already, and the others
        # start only when jobs overlap.
        self._free: LifoQueue[_Worker] = LifoQueue()
        for core in pinned:
            self._free.put(_Worker(_Settings(niceness, idle_seconds, own_temp_folder, core)))

    def submit(
        self,
        function: Callable[[*Arguments], Result],
        *arguments: *Arguments,
        on_progress: Callable[[Any], object] | None = None,
    ) -> Future[Result]:
        """`on_progress` is as for `run`, but it is called in one of the pool's threads."""
        job = _Job(partial(function, *arguments), self._closed, on_progress)
        return self._threads.submit(self._do, job)

    async def run(
        self,
        function: Callable[..., Result],
        *arguments: object,
        on_progress: Callable[[Any], Awaitable[None]] | None = None,
    ) -> Result:
        """Call the function in a worker. Cancelling this call stops the job.

        With `on_progress`, the function also gets a keyword argument `report`, and each value that
        it reports is passed to `on_progress`. Such a job stops at its next report when it is
        cancelled, so its worker can be used again.
        """
        import asyncio

        loop = asyncio.get_running_loop()
        reports: asyncio.Queue[_Progress | None] = asyncio.Queue()

        def forward(value: object) -> None:
            loop.call_soon_threadsafe(reports.put_nowait, _Progress(value))

        call = partial(function, *arguments)
        job = _Job(call, threading.Event(), forward if on_progress else None)
        result: asyncio.Future[Result] = loop.run_in_executor(self._threads, self._do, job)
        result.add_done_callback(lambda _done: reports.put_nowait(None))
        try:
            while on_progress and (progress := await reports.get()):
                await on_progress(progress.value)
            return await result
        finally:
            job.cancelled.set()
            result.cancel()

    def close(self) -> None:
        """Stop all jobs, and wait until every worker has ended."""
        self._closed.set()
        self._threads.shutdown(cancel_futures=True)
        workers = [self._free.get() for _ in range(self._free.qsize())]
        with ThreadPool("close", len(workers)) as threads:
            list(threads.map(_Worker.stop, workers))

    def _do(self, job: _Job) -> Any:
        def cancelled() -> bool:
            return job.cancelled.is_set() or self._closed.is_set()

        worker = self._free.get()
        try:
            for _attempt in range(self._attempts):
                if cancelled():
                    raise CancelledError
                with suppress(WorkerDied):
                    return worker.do(job, cancelled)
            raise WorkerDied
        finally:
            self._free.put(worker)


class _Worker:
    """The parent's side of one worker. A job starts the process if there is none."""

    def __init__(self, settings: _Settings) -> None:
        self._settings = settings
        self._running = False

    def do(self, job: _Job, cancelled: Callable[[], bool]) -> Any:
        if not self._running:
            self._start()
        try:
            self._pipe.send((job.call, job.on_progress is not None))
            answer = self._await_answer(job, cancelled)
        except (EOFError, OSError):
            self.stop()
            raise WorkerDied from None
        except BaseException:
            self.stop()
            raise
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _await_answer(self, job: _Job, cancelled: Callable[[], bool]) -> Any:
        deadline = None
        while deadline is None or time.monotonic() < deadline:
            if deadline is None and cancelled():
                if job.on_progress is None:
                    break
                self._pipe.send(None)
                deadline = time.monotonic() + _CANCEL_SECONDS
            if self._pipe.poll(_POLL_SECONDS):
                message = self._pipe.recv()
                if not isinstance(message, _Progress):
                    return message
                if job.on_progress and not cancelled():
                    job.on_progress(message.value)
        raise CancelledError

    def _start(self) -> None:
        # A fork would copy other threads' locks, and hold the other workers' lifelines open.
        context = multiprocessing.get_context("spawn")
        self._pipe, its_pipe = context.Pipe()
        # Nothing is sent on the lifeline. The worker exits when we close it, or when we die.
        its_lifeline, self._lifeline = context.Pipe(duplex=False)
        own_folder = self._settings.own_temp_folder
        self._folder = tempfile.mkdtemp(prefix="facedown-") if own_folder else None
        arguments = (its_pipe, its_lifeline, self._folder, self._settings)
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        with its_pipe, its_lifeline, _safe_start():
            self._process.start()
        self._running = True

    def stop(self) -> None:
        if not self._running:
            return
        self._running = False
        self._lifeline.close()
        if not wait([self._process.sentinel], _EXIT_SECONDS):  # Compiled code handles no signal.
            kill_descendants(self._process.pid)
            self._process.kill()
        self._process.join()
        self._pipe.close()
        _remove(self._folder)


@contextmanager
def _safe_start() -> Iterator[None]:
    """Set what a worker must inherit, because it matters before any of our code runs there."""
    with _STARTING:
        # Otherwise a file such as `socket.py` in the current folder would be imported.
        before = os.environ.get("PYTHONSAFEPATH")
        os.environ["PYTHONSAFEPATH"] = "1"
        try:
            if sys.platform != "win32":
                resource_tracker.ensure_running()  # First, because starting it unblocks SIGINT.
                # Otherwise Ctrl-C during the worker's imports would print a traceback. This
                # affects only the current thread, which is one of the pool's.
                signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            yield
        finally:
            del os.environ["PYTHONSAFEPATH"]
            if before is not None:
                os.environ["PYTHONSAFEPATH"] = before


def _serve(pipe: Connection, lifeline: Connection, folder: str | None, settings: _Settings) -> None:
    """The main function of a worker process. It receives jobs, and None to cancel one."""
    # Ctrl-C is the parent's to handle. Unlike SIG_IGN, a handler is not inherited by children.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, _exit)
    sys.unraisablehook = _report_unless_exit
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, _exit)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        os.nice(settings.niceness)
    if sys.platform == "linux" and settings.core is not None:
        with suppress(OSError):
            os.sched_setaffinity(0, {settings.core})
    os.environ.pop("PYTHONSAFEPATH", None)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads would spin on every core.
    tempfile.tempdir = folder
    try:
        threading.Thread(target=_exit_with_parent, args=(lifeline, folder), daemon=True).start()
        with suppress(EOFError, ConnectionError):
            while True:
                if message := pipe.recv():
                    pipe.send(_answer(pipe, *message))
                if not pipe.poll(settings.idle_seconds):
                    break
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        kill_descendants()
        _remove(folder)


def _answer(pipe: Connection, call: Callable[..., Any], reports: bool) -> Any:
    def report(value: object) -> None:
        if pipe.poll():
            raise CancelledError
        pipe.send(_Progress(value))

    try:
        return call(report=report) if reports else call()
    except (BadInput, OSError, CancelledError) as error:
        return error


def _exit_with_parent(lifeline: Connection, folder: str | None) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGTERM)
    else:  # Only a signal sent to the main thread interrupts a system call that it waits in.
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
    time.sleep(_EXIT_SECONDS)
    # The main thread is in compiled code, and there may be no parent left to kill us.
    kill_descendants()
    _remove(folder)
    os._exit(1)


def _exit(number: int, frame: FrameType | None) -> None:
    for each in {number, signal.SIGTERM}:  # A second signal must not interrupt the cleanup.
        signal.signal(each, signal.SIG_IGN)
    raise SystemExit


def _report_unless_exit(error: "sys.UnraisableHookArgs") -> None:
    """A `__del__` swallows an exit that interrupts it. `_exit_with_parent` then ends the worker."""
    if error.exc_type is not SystemExit:
        sys.__unraisablehook__(error)


def _remove(folder: str | None) -> None:
    if folder is not None:
        shutil.rmtree(folder, ignore_errors=True)


# The computer's moves. A thread cannot be stopped, so there are spares for agents that timed out.
AGENTS = ThreadPool("agent", 64)
# A hint is wanted in the middle of a game, so it never queues behind the coach's other work.
HINTS = ThreadPool("hint", 4)
STUDIES = ThreadPool("study", 4)
# The size bounds the memory that hashing takes, and leaves a core for the moves.
PASSWORDS = ThreadPool("password", max(1, min(4, cores() - 1)))
# One thread, so that any number of replays takes only one core from the games in play.
REPLAYS = ThreadPool("replay", 1)
# At least two, so that one long review never keeps everybody waiting. An idle worker exits, which
# frees its experts' memory.
REVIEWS = ProcessPool("review", max(2, min(4, cores() - 1)), niceness=15, idle_seconds=600)
# Compiling an expert takes a core and much memory, so there is one worker, and it exits at once.
WARM_UPS = ProcessPool("warm-up", 1, idle_seconds=0)
# Students' bots. Half of the workers are for checks, so that no upload waits behind a long game.
# At the lowest priority of all, a build or a move could run out of time on a busy machine.
BOTS = ProcessPool(
    "homework", 2 * max(2, min(8, cores() - 1)), niceness=10, idle_seconds=120, own_temp_folder=True
)
