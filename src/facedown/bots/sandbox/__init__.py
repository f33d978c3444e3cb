"""Where a bot is confined, and how well this machine can do it."""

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
from facedown.bots.process_tree import ProcessTree
from facedown.bots.sandbox import mounts
from facedown.bots.sandbox.processes import BubblewrapProcess, LandlockProcess, UnsandboxedProcess
from facedown.errors import BadInput
from facedown.files import system_cause
from facedown.i18n import _, join_sentences, labelled
from facedown.text import printable


@dataclass(frozen=True)
class SandboxSupport:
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
            old = _("This bubblewrap is older than 0.8, so a bot's files can fill the memory.")
            return [limits, sandboxed] if self.recent else [limits, sandboxed, old]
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

    def require_sandbox(self) -> None:
        if self.is_sandbox:
            return
        if self.system == "linux":
            cure = _(
                "No sandbox works here ({cause}). Install bubblewrap, or use Linux 5.13 or later "
                "with Landlock turned on."
            ).format(cause=self.failure)
        else:
            cure = _("The sandbox needs Linux. Use a Linux machine or a virtual machine.")
        way_out = _("If you trust every bot with your files, add --no-sandbox.")
        raise BadInput(join_sentences([cure, way_out]))


@dataclass(frozen=True)
class Sandbox:
    folder: Path  # The bot's own files.
    support: SandboxSupport
    hidden: tuple[Path, ...] = ()  # Folders to cover even if they lie among installed programs.
    subfolder: str = "."  # Where among its files it starts.

    def start(self, words: Sequence[str], limits: Limits, extra: Mapping[str, str]) -> ProcessTree:
        """`extra` is added to a clean environment. Raises OSError."""
        program, folder = words[0], Path(self.folder)
        if not (folder / self.subfolder / program).is_file():
            program = shutil.which(program) or ""
        if not program:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        words = [program, *words[1:]]
        run = (self.subfolder, words, limits, extra)
        if bubblewrap := self.support.bubblewrap:
            walls = mounts.arguments(folder, program, self.hidden, recent=self.support.recent)
            return BubblewrapProcess([bubblewrap, *walls], *run)
        if self.support.landlock:
            return LandlockProcess(self.support.landlock, self.hidden, folder, *run)
        return UnsandboxedProcess(folder, *run)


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
        hoped = SandboxSupport(bubblewrap, recent)
        if (failure := _failure(hoped)) is None:
            return hoped
    return SandboxSupport(failure=failure)


def with_landlock() -> SandboxSupport:
    if sys.platform != "linux":
        return SandboxSupport()
    from facedown.bots.sandbox import landlock

    try:
        hoped = SandboxSupport(landlock=landlock.version())
    except OSError as error:
        return SandboxSupport(failure=system_cause(error))
    failure = _failure(hoped)
    return hoped if failure is None else SandboxSupport(failure=failure)


def _failure(hoped: SandboxSupport) -> str | None:
    with tempfile.TemporaryDirectory() as empty:
        try:
            trial = Sandbox(Path(empty), hoped).start([sys.executable, "-c", ""], Limits(), {})
        except OSError as error:
            return printable(str(error))
        complaint = trial.popen.communicate()[1].decode("utf-8", "replace")
        trial.close()
    return printable(complaint.strip().rpartition("\n")[2]) if trial.popen.returncode else None
