"""Enforces the limits on memory and processes, by polling from a background thread.

Memory is measured because the system can limit only address space, of which Node and NumPy
reserve far more than they use.
"""

import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

from facedown.bots.limits import FILE_SPACE, MEGABYTE, MOST_THREADS, Limits
from facedown.bots.process import ProcessTree
from facedown.i18n import _, current_language, format_number, ngettext, use_language
from facedown.system import free_memory

_POLL_SECONDS = 0.05
_PAUSED_POLL_SECONDS = 0.5  # A process that was forking may have been missed, and be running.
_SPARE_MEMORY = 0.1  # Of the machine's. With less, no bot is kept waiting for later games.
_MOST_WHILE_PAUSED = 500  # Milliseconds of processor time. A system call may still be finishing.
_CHILDREN_ARE_LISTED = Path("/proc/thread-self/children").exists()
_SWITCHES = re.compile(rb"voluntary_ctxt_switches:\t(\d+)")


class MonitoredProcess(ProcessTree):
    """A process tree that is killed when it is over a limit, and paused between its turns."""

    wrappers = 0  # How many of its first processes are ours, and not the bot's.

    def watch(self, limits: Limits) -> None:
        self._limits = limits
        self._language = current_language()
        self._lock = threading.Lock()
        self._to_move = True
        self._closed = False
        self._paused: set[psutil.Process] = set()
        self._used_when_paused: int | None = None  # Milliseconds.
        self._inspected = 0.0
        self._switches: list[bytes] | None = None  # When all its processes were last seen paused.
        _monitor().add(self)

    def begin_turn(self) -> None:
        with self._lock:
            self._to_move, self._switches = True, None
            if self._paused:
                _each(self._paused, psutil.Process.resume)
                self._paused.clear()
                self._used_when_paused = None

    def end_turn(self) -> None:
        self._to_move = False

    def members(self) -> list[int]:
        return descendants(self.popen.pid)[self.wrappers :]

    def inspect(self) -> None:
        with self._lock:
            switches = _switches_if_stopped(each.pid for each in self._paused)
            has_run = switches is None or switches != self._switches
            if not has_run and time.monotonic() < self._inspected + _PAUSED_POLL_SECONDS:
                return  # Most of a session's bots are waiting, so this saves most of the work.
            self._inspected = time.monotonic()
        members = _processes(self.members())
        _each(members, _lower_session)
        with use_language(self._language):
            fault = self._excess(members) or self._running_while_paused()
        with self._lock:
            if self._closed or self.fault:
                return
            if fault:
                self.fault = fault
                self.kill()
            elif not self._to_move:
                running = set(members) - self._paused
                _each(running, psutil.Process.suspend)
                self._paused |= running
                self._switches = None if running else switches

    def has_room(self) -> bool:
        machine, members = psutil.virtual_memory(), _processes(self.members())
        return (
            machine.available >= _SPARE_MEMORY * machine.total
            and free_memory() >= 2 * self._limits.memory  # The next pair may need all of that.
            and len(members) <= max(1, self._limits.processes // 2)
            and total(members, psutil.Process.num_threads) <= MOST_THREADS // 2
            and not _use_more_memory(members, self._limits.memory // 2)
            and self._written(members) <= FILE_SPACE // 2
        )

    def seconds_used(self) -> float:
        """The processor time of its processes, and of those that they have waited for."""
        return total(_processes(self.members()), _milliseconds) / 1000

    def seconds_queued(self) -> float:
        # Only its main thread counts, or it could gain time by starting busy threads.
        with suppress(OSError, IndexError):
            thread = Path(f"/proc/{self.members()[0]}")
            if (thread / "comm").read_bytes() == b"java\n":  # Its first thread only waits.
                thread = list((thread / "task").iterdir())[1]
            return int((thread / "schedstat").read_bytes().split()[1]) / 1e9
        return 0.0

    def close(self) -> None:
        _monitor().remove(self)
        with self._lock:
            self._closed = True
        super().close()

    def _written(self, members: list[psutil.Process]) -> float:
        """The bytes by which its files have grown."""
        raise NotImplementedError

    def _running_while_paused(self) -> str | None:
        """A process can wake itself, with a timer that sends it SIGCONT."""
        with self._lock:
            if not self._paused:
                return None
            # Our wrappers are counted too, as they inherit the time of the orphans that end.
            used = total(_processes(descendants(self.popen.pid)), _milliseconds)
            if self._used_when_paused is None:
                self._used_when_paused = used
            elif used - self._used_when_paused > _MOST_WHILE_PAUSED:
                return _("The program went on running while it was paused.")
        return None

    def _excess(self, members: list[psutil.Process]) -> str | None:
        most, memory = self._limits.processes, self._limits.memory
        if len(members) > most:
            return ngettext(
                "The program ran more than {count} process at once.",
                "The program ran more than {count} processes at once.",
                most,
            ).format(count=most)
        if _use_more_memory(members, memory):
            message = _("The program used more than {megabytes} MB of memory.")
            return message.format(megabytes=format_number(memory / MEGABYTE))
        return None


class _ResourceMonitor:
    """The one thread that polls all monitored bots. It sleeps while there are none."""

    def __init__(self) -> None:
        self._watched: set[MonitoredProcess] = set()
        self._needed = threading.Event()
        threading.Thread(target=self._run, name="bot-monitor", daemon=True).start()

    def add(self, process_tree: MonitoredProcess) -> None:
        self._watched.add(process_tree)
        self._needed.set()

    def remove(self, process_tree: MonitoredProcess) -> None:
        self._watched.discard(process_tree)

    def _run(self) -> None:
        while self._needed.wait():
            self._needed.clear()
            while self._watched:
                time.sleep(_POLL_SECONDS)
                for process_tree in self._watched.copy():
                    process_tree.inspect()


_monitor = cache(_ResourceMonitor)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_monitor.cache_clear)  # A fork has none of our threads.


def descendants(pid: int) -> list[int]:
    """A process and its descendants, parents first."""
    found = [pid]
    if not _CHILDREN_ARE_LISTED:  # Then psutil must read every process of the machine.
        with suppress(psutil.Error, OSError):
            found += [child.pid for child in psutil.Process(pid).children(recursive=True)]
        return found
    for parent in found:
        with suppress(OSError):
            for thread in os.listdir(f"/proc/{parent}/task"):  # noqa: PTH208
                found += map(int, _read(f"/proc/{parent}/task/{thread}/children").split())
    return found


def _read(file: str) -> bytes:
    """Each poll reads many small files, and `Path` would cost more than the reading."""
    with open(file, "rb", buffering=0) as opened:  # noqa: PTH123
        return opened.readall()


def _processes(pids: list[int]) -> list[psutil.Process]:
    found = []
    for pid in pids:
        with suppress(psutil.Error, OSError):
            found.append(psutil.Process(pid))
    return found


def _each(members: Iterable[psutil.Process], act: Callable[[psutil.Process], None]) -> None:
    for member in members:
        with suppress(psutil.Error, OSError):
            act(member)


def total(members: list[psutil.Process], measure: Callable[[psutil.Process], int]) -> int:
    amount = 0
    for member in members:
        with suppress(psutil.Error, OSError):
            amount += measure(member)
    return amount


def _use_more_memory(members: list[psutil.Process], most: int) -> bool:
    # RSS is quick to read but counts shared pages repeatedly, so PSS confirms it.
    return total(members, _resident) > most and total(members, _proportional_set_size) > most


def _lower_session(process: psutil.Process) -> None:
    """Linux may share the processors by session first, and a new one has normal priority."""
    if (niceness := process.nice()) > 0 and sys.platform == "linux":
        group = Path(f"/proc/{process.pid}/autogroup")
        if not group.read_bytes().endswith(b" nice %d\n" % niceness):
            group.write_bytes(b"%d" % niceness)  # If it is refused for now, the next poll does it.


def _switches_if_stopped(pids: Iterable[int]) -> list[bytes] | None:
    """How often they have left a processor. That changes even if they only wake for a moment.

    Only Linux says so cheaply. Elsewhere it is None, and every poll measures them again.
    """
    with suppress(OSError):
        statuses = [_read(f"/proc/{pid}/status") for pid in pids]
        if all(b"\nState:\tT" in status for status in statuses):
            return _SWITCHES.findall(b"".join(statuses)) or None
    return None


def _milliseconds(process: psutil.Process) -> int:
    return int(1000 * sum(process.cpu_times()[:4]))


def _resident(process: psutil.Process) -> int:
    return process.memory_info().rss


def _proportional_set_size(process: psutil.Process) -> int:
    try:
        memory = process.memory_full_info()
    except psutil.AccessDenied:
        return _resident(process)
    return getattr(memory, "pss", memory.rss)
