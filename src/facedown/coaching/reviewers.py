"""Reviews are made in other processes. A thread would fight the event loop for the interpreter."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from queue import LifoQueue
from typing import NamedTuple

from facedown import catalog
from facedown.coach.review import review
from facedown.engine.record import Record
from facedown.engine.replay import replay
from facedown.engine.turn import Seat
from facedown.errors import BadInput
from facedown.i18n import current_language, use_language
from facedown.jsonl import Json
from facedown.system import cores

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

# Two even on a small machine, so that one long review never keeps everybody waiting.
REVIEWERS = max(2, min(4, cores() - 1))
_SECONDS_TO_STOP = 2.0  # A move that is still being judged after this costs its process.
_SECONDS_IDLE = 600.0  # Then a process ends, and gives its experts' memory back.
_HEARTBEAT = 0.1
_NICENESS = 5

Tell = Callable[[Json], Awaitable[None]]


class _Job(NamedTuple):
    record: bytes
    seats: tuple[Seat, ...]
    language: str


class _Progress(NamedTuple):
    done: int
    total: int


class _Stopped(Exception):
    """Nobody wants the review any more."""


async def tell_nobody(progress: Json) -> None:
    pass


async def review_elsewhere(record: Record, seats: Collection[Seat], tell: Tell) -> Json:
    """`tell` hears how far it has come. To stop the review, cancel this."""
    loop, stop = asyncio.get_running_loop(), threading.Event()
    reports: asyncio.Queue[_Progress | None] = asyncio.Queue()

    def report(progress: _Progress) -> None:
        loop.call_soon_threadsafe(reports.put_nowait, progress)

    def drive() -> Json:
        job = _Job(record.text().encode(), tuple(seats), current_language())
        reviewer = _FREE.get()
        try:
            return reviewer.do(job, report, stop)
        finally:
            _FREE.put(reviewer)

    driving = loop.run_in_executor(_DRIVERS, copy_context().run, drive)
    driving.add_done_callback(lambda done: reports.put_nowait(None))
    try:
        while progress := await reports.get():
            await tell(progress._asdict())
        return await driving
    finally:
        stop.set()
        driving.cancel()


class _Reviewer:
    """Our end of one process, which is started when it is first needed."""

    def __init__(self) -> None:
        self._pipe: Connection | None = None

    def do(self, job: _Job, report: Callable[[_Progress], None], stop: threading.Event) -> Json:
        if self._pipe is not None:
            with suppress(EOFError, OSError):  # It may have ended while it was idle.
                return self._see_through(self._pipe, job, report, stop)
        return self._see_through(self._start(), job, report, stop)

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn")  # A fork would copy other threads' locks.
        self._pipe, theirs = context.Pipe()
        with theirs:
            self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
            self._process.start()
        return self._pipe

    def _see_through(
        self,
        pipe: Connection,
        job: _Job,
        report: Callable[[_Progress], None],
        stop: threading.Event,
    ) -> Json:
        try:
            pipe.send(job)
            answer = _await_answer(pipe, report, stop)
        except BaseException:
            self._pipe = None
            pipe.close()
            self._process.kill()
            self._process.join()
            raise
        if isinstance(answer, Exception):
            raise answer
        return answer


def _await_answer(
    pipe: Connection, report: Callable[[_Progress], None], stop: threading.Event
) -> Json | Exception:
    stop_by = None
    while stop_by is None or time.monotonic() < stop_by:
        if stop_by is None and stop.is_set():
            pipe.send(None)
            stop_by = time.monotonic() + _SECONDS_TO_STOP
        if pipe.poll(_HEARTBEAT):
            message: _Progress | Json | Exception = pipe.recv()
            if not isinstance(message, _Progress):
                return message
            if not stop.is_set():
                report(message)
    raise _Stopped


def _serve(pipe: Connection) -> None:
    """The other end. It is sent jobs, and None to stop one. It ends when the server does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to answer.
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(EOFError, OSError):
        while pipe.poll(_SECONDS_IDLE):
            if job := pipe.recv():
                pipe.send(_answer(job, pipe))


def _answer(job: _Job, pipe: Connection) -> Json | Exception:
    def report(done: int, total: int) -> None:
        if pipe.poll():
            raise _Stopped
        pipe.send(_Progress(done, total))

    try:
        with use_language(job.language):
            record = replay(job.record, catalog.open_game, source="record").record
            return review(record, report, seats=job.seats)
    except (BadInput, _Stopped) as error:
        return error
    except Exception:  # As text, since a traceback cannot be sent.
        return RuntimeError(traceback.format_exc())


_DRIVERS = ThreadPoolExecutor(REVIEWERS, "facedown-review")
# The last one used has its experts loaded, so the others start only when reviews overlap.
_FREE: LifoQueue[_Reviewer] = LifoQueue()
for _number in range(REVIEWERS):
    _FREE.put(_Reviewer())
