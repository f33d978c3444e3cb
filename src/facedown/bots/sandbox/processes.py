"""Starts a bot with resource limits: under bubblewrap, under Landlock, or with no sandbox."""

import os
import platform
import re
import shutil
import signal
import site
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from math import inf
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import psutil

from facedown.bots.limits import FILE_SPACE, MEGABYTE, MOST_THREADS, Limits
from facedown.bots.sandbox import mounts, reaper
from facedown.bots.sandbox.monitor import MonitoredProcess, descendants, total
from facedown.i18n import _, format_number
from facedown.jobs import ThreadPool

_FIXED = {
    "LANG": "C.UTF-8",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",  # Or a bot that loops over a set would not repeat its games.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
_NEEDED = ("PATH", "LD_LIBRARY_PATH", "SYSTEMROOT", "PATHEXT", "COMSPEC")
# No core dumps, and if the machine runs out of memory between polls, the bot is killed first.
# Address space is not limited: Java reserves a share of the machine's memory as it starts.
_SHELL_SETUP = "{ ulimit -c 0; echo 1000 >/proc/self/oom_score_adj; } 2>/dev/null"
_JAVA_HEAP = 0.6  # Of the memory limit. Java needs the rest for itself.
_LAUNCHER = Path(__file__).with_name("landlock.py")
_SECONDS_BETWEEN_SCANS = 0.25


class Launch(NamedTuple):
    """What to start, under any kind of isolation."""

    subfolder: str
    words: Sequence[str]
    limits: Limits
    extra: Mapping[str, str]  # Added to a clean environment.
    niceness: int

    def shell(self, script: str, wrapper: Sequence[str] = ()) -> list[str]:
        """The words that run a script once the shell is set up, at the right priority."""
        nice = ["nice", "-n", str(self.niceness)] if self.niceness else []
        return [*nice, *wrapper, "/bin/sh", "-c", f"{_SHELL_SETUP}; {script}"]


class BubblewrapProcess(MonitoredProcess):
    """A bot in its own namespaces. The kernel kills its processes when our shell, PID 1, ends."""

    wrappers = 2  # Bubblewrap and the shell.

    def __init__(self, bubblewrap: Sequence[str], launch: Launch) -> None:
        script, limits = "", launch.limits
        if "--unshare-user" in bubblewrap and _counts_processes_by_namespace():
            # Bash and dash name this limit differently.
            # It counts threads too, and root is exempt.
            most = limits.processes + MOST_THREADS
            script += f"{{ ulimit -u {most} || ulimit -p {most}; }} 2>/dev/null; "
        # The empty line says the sandbox is ready. It also fails, and so ends the bot,
        # if we were killed before bubblewrap had asked to die with us.
        script += f'cp -RP {mounts.ORIGINAL}/. . && cd "./$0" && echo || exit; "$@"; exit $?'
        command = [*launch.shell(script, bubblewrap), launch.subfolder, *launch.words]
        environment = _environment(mounts.SCRATCH, "/tmp", limits) | dict(launch.extra)
        if threading.current_thread() is threading.main_thread():
            super().__init__(command, environment, logged=True)
        else:  # Bubblewrap dies with the thread that started it.
            _starter_thread().submit(super().__init__, command, environment, logged=True).result()
        assert self.popen.stdout is not None
        if not self.popen.stdout.read(1):
            stderr = self.popen.communicate()[1].decode("utf-8", "replace")
            raise OSError(stderr.strip().partition("\n")[0].rstrip("."))
        self._shell = descendants(self.popen.pid)[1:2]
        self._own_files = self._file_space()
        self.watch(limits)

    def kill(self) -> None:
        # Only the shell is killed: bubblewrap exits by itself once all the others have gone.
        if sys.platform == "linux" and self.popen.poll() is None:
            for shell in descendants(self.popen.pid)[1:2]:
                with suppress(ProcessLookupError):
                    os.kill(shell, signal.SIGKILL)

    def _excess(self, members: list[psutil.Process]) -> str | None:
        """Its files are in memory. The kernel does not limit empty or nameless ones, and before
        bubblewrap 0.8 it limits none."""
        if self._written(members) > 2 * FILE_SPACE + MEGABYTE:
            return _too_many_files()
        return super()._excess(members)

    def _written(self, members: list[psutil.Process]) -> float:
        return self._file_space() + total(members, _deleted_files) - self._own_files

    def _file_space(self) -> int:
        used = 0
        if sys.platform == "linux":
            for shell, place in product(self._shell, mounts.WRITABLE):
                with suppress(OSError):
                    disk = os.statvfs(f"/proc/{shell}/root{place}")
                    pages = disk.f_blocks - disk.f_bfree + disk.f_files - disk.f_ffree
                    used += pages * disk.f_frsize
        return used


class UnsandboxedProcess(MonitoredProcess):
    """Without a sandbox: a temporary folder, a process group and a mark in its environment."""

    def __init__(self, folder: Path, launch: Launch) -> None:
        subfolder, words, limits, extra, _niceness = launch
        self._own_files = sum(mounts.sizes(folder))
        scratch = self._scratch = Path(tempfile.mkdtemp(prefix="facedown-bot-"))
        environment = _environment(str(scratch), str(scratch), limits) | dict(extra)
        environment[reaper.MARK] = str(scratch)
        if sys.platform != "win32":
            blocks = FILE_SPACE // 512
            words = [*launch.shell(f'ulimit -f {blocks}; exec "$@"'), "sh", *self._confined(words)]
        elif words[0].startswith(os.curdir):  # Windows would look for it in our folder.
            words = [str(scratch / subfolder / words[0]), *words[1:]]
        try:
            shutil.copytree(folder, scratch, symlinks=True, dirs_exist_ok=True)
            scratch.chmod(0o700)
            super().__init__(words, environment, logged=True, folder=scratch / subfolder)
        except BaseException:
            shutil.rmtree(scratch, ignore_errors=True)
            raise
        reaper.expect(scratch, self.popen.pid)
        self.watch(limits)

    def close(self) -> None:
        super().close()
        reaper.clear(self._scratch)
        reaper.forget(self._scratch)

    def _confined(self, words: Sequence[str]) -> Sequence[str]:
        return words

    def _written(self, members: list[psutil.Process]) -> float:
        """The count ends once it is far past the limit."""
        written = total(members, _deleted_files) - self._own_files
        try:
            for size in mounts.sizes(self._scratch):
                if (written := written + size) > 2 * FILE_SPACE:
                    break
        except OSError:  # A folder that is too deep, or closed to us, could hold anything.
            return inf
        return written


class LandlockProcess(UnsandboxedProcess):
    """A bot that Landlock keeps in its temporary folder, and seccomp in its process group."""

    wrappers = 1  # The launcher.

    def __init__(
        self, version: int, program: str, hidden: Sequence[Path], folder: Path, launch: Launch
    ) -> None:
        self._version, self._program, self._hidden = version, program, hidden
        self._next_scan = 0.0
        super().__init__(folder, launch)

    def _confined(self, words: Sequence[str]) -> Sequence[str]:
        rules = mounts.landlock_rules(self._scratch, self._program, self._hidden)
        return [sys.executable, "-IS", str(_LAUNCHER), str(self._version), *rules, "--", *words]

    def _excess(self, members: list[psutil.Process]) -> str | None:
        """Also checks threads and file space, which the kernel limits under bubblewrap."""
        if not members and self.popen.poll() is not None:
            self.kill()  # With the launcher gone, the processes that are left could not be counted.
        if (fault := super()._excess(members)) or monotonic() < self._next_scan:
            return fault
        self._next_scan = monotonic() + _SECONDS_BETWEEN_SCANS
        most = self._limits.processes + MOST_THREADS
        if total(members, psutil.Process.num_threads) > most:
            message = _("The program ran too many threads at once. The limit is {most}.")
            return message.format(most=most)
        # A megabyte more, so that one file that is too large is stopped by a failed write.
        if self._written(members) > FILE_SPACE + MEGABYTE:
            return _too_many_files()
        return None


def _too_many_files() -> str:
    message = _("The program wrote more than {megabytes} MB of files.")
    return message.format(megabytes=format_number(FILE_SPACE / MEGABYTE))


def _deleted_files(process: psutil.Process) -> int:
    """The bytes in files that it has deleted and still holds open."""
    with os.scandir(f"/proc/{process.pid}/fd") as links:
        files = [link.stat() for link in links]
    return sum({file.st_ino: file.st_size for file in files if not file.st_nlink}.values())


def _counts_processes_by_namespace() -> bool:
    """Before Linux 5.14, all the user's other programs would count against a bot."""
    return [int(part) for part in re.findall(r"\d+", platform.release())[:2]] >= [5, 14]


def _environment(home: str, temporary: str, limits: Limits) -> dict[str, str]:
    found = {name: os.environ[name] for name in _NEEDED if name in os.environ}
    found["PATH"] = os.pathsep.join(
        [str(Path(sys.executable).parent), found.get("PATH", os.defpath)]
    )
    found["PYTHONUSERBASE"] = site.getuserbase()
    found["PYTHONPATH"] = mounts.python_path()
    # Java would size its heap by the machine's memory, and let garbage pass the bot's limit.
    heap = f"-XX:ErgoHeapSizeLimit={int(_JAVA_HEAP * limits.memory)}"
    found["JAVA_TOOL_OPTIONS"] = f'{heap} "-Djava.io.tmpdir={temporary}"'
    found |= dict.fromkeys(("HOME", "USERPROFILE"), home)
    return found | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), temporary) | _FIXED


@cache
def _starter_thread() -> ThreadPool:
    return ThreadPool("bot-starter", 1)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_starter_thread.cache_clear)
