"""Worker processes on this machine. They end with us, however we end, and take their bots along.

`concurrent.futures` would wait for running games after Ctrl-C, outlive a killed parent, and give
up altogether when one worker dies.
"""

import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from types import FrameType

import psutil

from facedown.bots.sandbox import SandboxSupport, support
from facedown.errors import BadInput
from facedown.tournaments.batches import ATTEMPTS, Batch, BatchResult, Config, lost, play_batch
from facedown.tournaments.submissions import Bot

_LEAVING_SECONDS = 3


def cores() -> int:
    """Those that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._workers: list[_Worker] = []

    def play(
        self, config: Config, batches: Sequence[Batch], bots: Mapping[str, Bot]
    ) -> Iterator[BatchResult]:
        waiting, deaths = deque(batches), Counter[Batch]()
        busy: dict[object, tuple[_Worker, Batch]] = {}

        def hand_out() -> None:
            while len(self._workers) < min(self._size, len(waiting) + len(busy)):
                self._workers.append(_Worker(self._free_core()))
            for worker in self._workers:
                if waiting and worker.pipe not in busy:
                    batch = waiting.popleft()
                    busy[worker.pipe] = worker, batch
                    with suppress(OSError):  # Its death shows when we wait for the answer.
                        worker.pipe.send((config, batch, *(bots[name] for name in batch.pair)))

        hand_out()
        while busy:
            worker, batch = busy.pop(wait([worker.pipe for worker, _ in busy.values()])[0])
            try:
                answer: BatchResult | Exception | None = worker.pipe.recv()
            except (EOFError, OSError):
                self._workers.remove(worker)
                worker.close()
                deaths[batch] += 1
                answer = lost(batch) if deaths[batch] == ATTEMPTS else None
                waiting.appendleft(batch)
            if isinstance(answer, Exception):
                raise answer
            hand_out()  # First, so that the worker plays while its games are being saved.
            if answer is not None:
                yield answer

    def _free_core(self) -> int | None:
        """When all cores are ours, each worker keeps to one.

        It and its bots only ever take turns, and waking another core for each move is slow.
        Nor can a bot with many threads then slow the games next door.
        """
        if sys.platform != "linux" or self._size != cores():
            return None
        return min(os.sched_getaffinity(0) - {worker.core for worker in self._workers})

    def support(self) -> list[SandboxSupport]:
        return [support()]

    def close(self) -> None:
        for worker in self._workers:
            worker.lifeline.close()
        while self._workers:
            self._workers.pop().close()


class _Worker:
    def __init__(self, core: int | None) -> None:
        self.core = core
        # A forked worker would hold copies of the others' lifelines, and keep them from breaking.
        context = multiprocessing.get_context("spawn")
        self.pipe, its_pipe = context.Pipe()
        its_lifeline, self.lifeline = context.Pipe(duplex=False)
        self._scratch = Path(tempfile.mkdtemp(prefix="facedown-"))
        self._process = context.Process(
            target=_serve, args=(its_pipe, its_lifeline, self._scratch, core), daemon=True
        )
        # It inherits this, or Ctrl-C during its imports would print a traceback.
        interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, interrupt)
        its_pipe.close()
        its_lifeline.close()

    def close(self) -> None:
        self.lifeline.close()
        self._process.join(_LEAVING_SECONDS)
        if self._process.is_alive():  # In compiled code, which hears no signal.
            _kill_descendants(psutil.Process(self._process.pid))
            self._process.kill()
            self._process.join()
        self.pipe.close()
        shutil.rmtree(self._scratch, ignore_errors=True)


def _serve(pipe: Connection, lifeline: Connection, scratch: Path, core: int | None) -> None:
    if core is not None and hasattr(os, "sched_setaffinity"):
        with suppress(OSError):
            os.sched_setaffinity(0, {core})
    tempfile.tempdir = str(scratch)
    signal.signal(signal.SIGINT, lambda *_: None)  # Unlike SIG_IGN, the bots do not inherit it.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _leave)
    threading.Thread(target=_watch, args=(lifeline,), daemon=True).start()
    try:
        with suppress(EOFError, ConnectionError):
            while True:
                task = pipe.recv()
                try:
                    pipe.send(play_batch(*task))
                except (BadInput, OSError) as error:
                    pipe.send(error)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        _kill_descendants(psutil.Process())
        shutil.rmtree(scratch, ignore_errors=True)


def _watch(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    if hasattr(signal, "pthread_kill"):  # Only so does the signal cut short a wait for a bot.
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
    else:
        signal.raise_signal(signal.SIGTERM)


def _leave(number: int, frame: FrameType | None) -> None:
    for each in {number, signal.SIGTERM}:  # A second signal must not cut the tidying short.
        signal.signal(each, signal.SIG_IGN)
    raise SystemExit


def _kill_descendants(process: psutil.Process) -> None:
    with suppress(psutil.Error):
        for child in process.children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
