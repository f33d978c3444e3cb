"""Confines a bot, with bubblewrap or else Landlock, and finds out which of them works here.

processes.py    starts a bot under bubblewrap, under Landlock or with limits only
mounts.py       which files a bot may see
landlock.py     the launcher that applies Landlock and a seccomp filter
monitor.py      enforces the limits on memory and processes
reaper.py       kills the bots that are left if we die
library.py      the copy of Facedown, without agents, that a bot may import
"""

import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from facedown.bots.limits import Limits
from facedown.bots.sandbox import mounts
from facedown.bots.sandbox.monitor import MonitoredProcess
from facedown.bots.sandbox.processes import (
    BubblewrapProcess,
    LandlockProcess,
    Launch,
    UnsandboxedProcess,
)
from facedown.errors import BadInput
from facedown.files import system_cause
from facedown.i18n import _, join_sentences, labelled
from facedown.text import printable


@dataclass(frozen=True)
class SandboxSupport:
    """The isolation that a machine offers. Its fields are stored in a tournament's `games.db`."""

    bubblewrap: str | None = None  # Its path, if it works.
    recent: bool = True  # Before version 0.8, it cannot limit a scratch folder's size.
    failure: str | None = None  # Why neither sandbox works.
    system: str = sys.platform
    landlock: int = 0  # The version of its ABI, if it is the sandbox in use.

    @property
    def is_sandbox(self) -> bool:
        return bool(self.bubblewrap or self.landlock)

    def describe(self) -> list[str]:
        limits = _(
            "Each bot runs in a scratch folder of its own, with limits on time, memory, "
            "processes and output, and is paused while it waits for its turn."
        )
        if self.bubblewrap:
            sandboxed = _(
                "Bubblewrap is in force: a bot cannot reach the network, other bots' files, "
                "the records, your home folder or other processes."
            )
            return [limits, sandboxed]
        if self.landlock:
            sandboxed = _(
                "Landlock is in force: a bot cannot reach the network, other bots' files, "
                "the records, your home folder or other processes."
            )
            return [limits, sandboxed]
        exposed = _(
            "There is no sandbox: a bot can use the network, read and change your files and "
            "other bots', and leave a process behind on purpose. Run only bots that you trust."
        )
        return [limits, exposed]

    def remedy(self) -> str:
        """How to get a sandbox, where there is none."""
        if self.system != "linux":
            return _("The sandbox needs Linux. Use a Linux machine or a virtual machine.")
        return _(
            "No sandbox works here ({cause}). Install bubblewrap, or use Linux 5.13 or later "
            "with Landlock turned on."
        ).format(cause=self.failure)

    def require_sandbox(self) -> None:
        if not self.is_sandbox:
            alternative = _("If you trust every bot with your files, add --no-sandbox.")
            raise BadInput(join_sentences([self.remedy(), alternative]))


@dataclass(frozen=True)
class Sandbox:
    """One bot's files and the isolation to run it under."""

    folder: Path  # The bot's own files.
    support: SandboxSupport
    hidden: tuple[Path, ...] = ()  # Folders to cover even if they lie among installed programs.
    subfolder: str = "."  # Where among its files it starts.
    tool: str | None = None  # An installed program that it needs, wherever that is installed.
    niceness: int = 0  # How far its priority is below ours.

    def start(
        self, words: Sequence[str], limits: Limits, extra: Mapping[str, str]
    ) -> MonitoredProcess:
        """`extra` is added to a clean environment. Raises OSError."""
        program, folder = words[0], Path(self.folder)
        if not (folder / self.subfolder / program).is_file():
            program = shutil.which(program) or ""
        if not program:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        launch = Launch(self.subfolder, [program, *words[1:]], limits, extra, self.niceness)
        shown = self.tool or program  # Python is always shown.
        if bubblewrap := self.support.bubblewrap:
            isolation = mounts.arguments(folder, shown, self.hidden, recent=self.support.recent)
            return BubblewrapProcess([bubblewrap, *isolation], launch)
        if self.support.landlock:
            return LandlockProcess(self.support.landlock, shown, self.hidden, folder, launch)
        return UnsandboxedProcess(folder, launch)


@cache
def support() -> SandboxSupport:
    """The best that works here. Containers and security modules often forbid bubblewrap."""
    if sys.platform != "linux":
        return SandboxSupport()
    failures = []
    for name, attempt in (("bubblewrap", with_bubblewrap), ("Landlock", with_landlock)):
        if (found := attempt()).is_sandbox:
            return found
        if found.failure:
            failures.append(labelled(name, found.failure))
    return SandboxSupport(failure="; ".join(failures))


def with_bubblewrap() -> SandboxSupport:
    if (bubblewrap := shutil.which("bwrap")) is None:
        return SandboxSupport()
    for recent in (True, False):
        candidate = SandboxSupport(bubblewrap, recent)
        if (failure := _failure(candidate)) is None:
            return candidate
    return SandboxSupport(failure=failure)


def with_landlock() -> SandboxSupport:
    if sys.platform != "linux":
        return SandboxSupport()
    from facedown.bots.sandbox import landlock

    try:
        candidate = SandboxSupport(landlock=landlock.version())
    except OSError as error:
        return SandboxSupport(failure=system_cause(error))
    failure = _failure(candidate)
    return candidate if failure is None else SandboxSupport(failure=failure)


def _failure(candidate: SandboxSupport) -> str | None:
    """Start an empty program in this sandbox, and return the error if that fails."""
    with tempfile.TemporaryDirectory() as empty:
        try:
            trial = Sandbox(Path(empty), candidate).start([sys.executable, "-c", ""], Limits(), {})
        except OSError as error:
            return printable(str(error))
        stderr = trial.popen.communicate()[1].decode("utf-8", "replace")
        trial.close()
    return printable(stderr.strip().rpartition("\n")[2]) if trial.popen.returncode else None
