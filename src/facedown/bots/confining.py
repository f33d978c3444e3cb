"""Starts a bot in a cell: in a sandbox where there is one, and otherwise as apart as can be."""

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
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

from facedown.bots import sandbox, undertaker
from facedown.bots.limits import FILE_SPACE, MEGABYTE, Limits
from facedown.bots.warden import Watched, lineage

_MOST_THREADS = 256
_FIXED = {
    "LANG": "C.UTF-8",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",  # Or a bot that loops over a set would not repeat its games.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
_NEEDED = ("PATH", "LD_LIBRARY_PATH", "SYSTEMROOT", "PATHEXT", "COMSPEC")


class Sandboxed(Watched):
    """Its processes have a namespace, and the kernel ends them all with the first: our shell."""

    guards = 2  # Bubblewrap and the shell.

    def __init__(
        self,
        bubblewrap: Sequence[str],
        words: Sequence[str],
        limits: Limits,
        extra: Mapping[str, str],
    ) -> None:
        script = _backstops(limits)
        if "--unshare-user" in bubblewrap and _counts_processes_by_namespace():
            # Two shells' names for one limit. It counts threads too, and root is exempt.
            most = limits.processes + _MOST_THREADS
            script += f"; {{ ulimit -u {most} || ulimit -p {most}; }} 2>/dev/null"
        # The empty line says that the cell is ready. It also fails, and so ends the bot,
        # if we were killed before bubblewrap had asked to die with us.
        script += f'; cp -RP {sandbox.ORIGINAL}/. . && echo || exit; "$@"; exit $?'
        command = [*bubblewrap, "/bin/sh", "-c", script, "sh", *words]
        environment = _environment(sandbox.SCRATCH, "/tmp") | dict(extra)
        if threading.current_thread() is threading.main_thread():
            super().__init__(command, environment, logged=True)
        else:  # Bubblewrap dies with the thread that started it.
            _lasting_thread().submit(super().__init__, command, environment, logged=True).result()
        assert self.popen.stdout is not None
        if not self.popen.stdout.read(1):
            complaint = self.popen.communicate()[1].decode("utf-8", "replace")
            raise OSError(complaint.strip().partition("\n")[0].rstrip("."))
        self.watch(limits)

    def kill(self) -> None:
        # Bubblewrap is spared, as it leaves by itself just when all the others have gone.
        if sys.platform == "linux" and self.popen.poll() is None:
            for shell in lineage(self.popen.pid)[1:2]:
                with suppress(ProcessLookupError):
                    os.kill(shell, signal.SIGKILL)


class Fenced(Watched):
    """Without a sandbox: a temporary folder, a process group and a mark in its environment."""

    def __init__(
        self, folder: Path, words: Sequence[str], limits: Limits, extra: Mapping[str, str]
    ) -> None:
        scratch = self._scratch = Path(tempfile.mkdtemp(prefix="facedown-bot-"))
        environment = _environment(str(scratch), str(scratch)) | dict(extra)
        environment[undertaker.MARK] = str(scratch)
        if sys.platform != "win32":
            blocks = FILE_SPACE // 512
            script = f'{_backstops(limits)}; ulimit -f {blocks}; exec "$@"'
            words = ["/bin/sh", "-c", script, "sh", *words]
        elif words[0].startswith(os.curdir):  # Windows would look for it in our folder.
            words = [str(scratch / words[0]), *words[1:]]
        try:
            shutil.copytree(folder, scratch, symlinks=True, dirs_exist_ok=True)
            scratch.chmod(0o700)
            super().__init__(words, environment, logged=True, folder=scratch)
        except BaseException:
            shutil.rmtree(scratch, ignore_errors=True)
            raise
        undertaker.expect(scratch, self.popen.pid)
        self.watch(limits)

    def bury(self) -> None:
        super().bury()
        undertaker.clear(self._scratch)
        undertaker.expect(self._scratch, None)


def _backstops(limits: Limits) -> str:
    """For what could happen between two rounds of the warden. Reserved space needs the slack."""
    kilobytes = (2 * limits.memory + 1024 * MEGABYTE) // 1024
    return (
        f"{{ ulimit -c 0; ulimit -d {kilobytes}; "
        "[ -d /proc/self ] && echo 1000 >/proc/self/oom_score_adj; } 2>/dev/null"
    )


def _counts_processes_by_namespace() -> bool:
    """Before Linux 5.14, all the user's other programs would count against a bot."""
    return [int(part) for part in re.findall(r"\d+", platform.release())[:2]] >= [5, 14]


def _environment(home: str, temporary: str) -> dict[str, str]:
    found = {name: os.environ[name] for name in _NEEDED if name in os.environ}
    found["PATH"] = os.pathsep.join(
        [str(Path(sys.executable).parent), found.get("PATH", os.defpath)]
    )
    found["PYTHONUSERBASE"] = site.getuserbase()
    found["PYTHONPATH"] = sandbox.python_path()
    found |= dict.fromkeys(("HOME", "USERPROFILE"), home)
    return found | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), temporary) | _FIXED


@cache
def _lasting_thread() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "bot-starter")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_lasting_thread.cache_clear)
