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

from facedown.bots import sandbox
from facedown.bots.confining import Fenced, Sandboxed
from facedown.bots.family import Family
from facedown.bots.limits import Limits
from facedown.core.language import _
from facedown.core.text import printable


@dataclass(frozen=True)
class Protection:
    bubblewrap: str | None = None  # Its path, if it works.
    recent: bool = True  # Before version 0.8, it cannot limit a scratch folder's size.
    failure: str | None = None  # What it said, if it is installed and does not work.
    system: str = sys.platform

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
        exposed = _(
            "There is no sandbox: a bot can use the network, read and change your files and "
            "other bots', and leave a process behind on purpose. Run only bots that you trust."
        )
        return [limits, exposed, self._remedy()]

    def _remedy(self) -> str:
        if self.system != "linux":
            return _("The sandbox needs Linux and bubblewrap.")
        if self.failure is None:
            return _("Install bubblewrap to get the sandbox.")
        return _("Bubblewrap does not work here: {cause}.").format(cause=self.failure)


@dataclass(frozen=True)
class Cell:
    folder: Path  # The bot's own files.
    protection: Protection
    hidden: tuple[Path, ...] = ()  # Folders to cover even if they lie among installed programs.

    def start(self, words: Sequence[str], limits: Limits, extra: Mapping[str, str]) -> Family:
        """`extra` is added to a clean environment. Raises OSError."""
        program, folder = words[0], Path(self.folder)
        if not (folder / program).is_file():
            program = shutil.which(program) or ""
        if not program:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        words = [program, *words[1:]]
        if self.protection.bubblewrap is None:
            return Fenced(folder, words, limits, extra)
        walls = sandbox.arguments(folder, program, self.hidden, recent=self.protection.recent)
        return Sandboxed([self.protection.bubblewrap, *walls], words, limits, extra)


@cache
def protection() -> Protection:
    """The best that works here. Containers and security modules often forbid bubblewrap."""
    bubblewrap = shutil.which("bwrap") if sys.platform == "linux" else None
    if bubblewrap is None:
        return Protection()
    for recent in (True, False):
        hoped = Protection(bubblewrap, recent)
        if (failure := _failure(hoped)) is None:
            return hoped
    return Protection(failure=failure)


def _failure(hoped: Protection) -> str | None:
    with tempfile.TemporaryDirectory() as empty:
        try:
            trial = Cell(Path(empty), hoped).start([sys.executable, "-c", ""], Limits(), {})
        except OSError as error:
            return printable(str(error))
        complaint = trial.popen.communicate()[1].decode("utf-8", "replace")
        trial.bury()
    return printable(complaint.strip().rpartition("\n")[2]) if trial.popen.returncode else None
