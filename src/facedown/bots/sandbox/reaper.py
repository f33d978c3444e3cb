"""Kills leftover bots and removes their folders, where no PID namespace does that.

It runs as a separate program, and reads each bot's start and end from its input. When its input
closes, however we died, it kills the bots that are left. It imports nothing of ours, so that it
starts quickly.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

MARK = "FACEDOWN_SCRATCH"  # Inherited, so it identifies a process that has left its group.
_SWEEPS = 10


def expect(folder: Path, group: int | None = None) -> None:
    """Note a temporary folder, and the process group of the bot that runs in it, if any."""
    _send({"folder": str(folder), "group": group})


def forget(folder: Path) -> None:
    _send({"folder": str(folder)})


def clear(folder: Path) -> None:
    """End each process that was started in a scratch folder, and remove the folder."""
    for _sweep in range(_SWEEPS):  # One may start another while we look.
        strays = [pid for pid in psutil.pids() if _kill_if_marked(pid, str(folder))]
        if not strays:
            break
    if sys.platform == "win32":
        shutil.rmtree(folder, ignore_errors=True)
    else:  # Python cannot remove a folder that is very deep, or that may not be read.
        script = 'rm -rf -- "$0" || { chmod -R -- u+rwx "$0"; rm -rf -- "$0"; }'
        subprocess.run(["/bin/sh", "-c", script, folder], stderr=subprocess.DEVNULL, check=False)


def _kill_if_marked(pid: int, mark: str) -> bool:
    with suppress(psutil.Error, OSError):
        process = psutil.Process(pid)
        if process.environ().get(MARK) == mark:
            process.kill()
            return True
    return False


@cache
def _reaper() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", __file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _send(note: dict[str, object]) -> None:
    with suppress(OSError):
        line = _reaper().stdin
        assert line is not None
        os.write(line.fileno(), json.dumps(note).encode() + b"\n")


def _serve() -> None:
    groups = {}
    for note in map(json.loads, sys.stdin.buffer):
        if "group" in note:
            groups[note["folder"]] = note["group"]
        else:
            groups.pop(note["folder"], None)
    for folder, group in groups.items():
        if sys.platform != "win32" and group:
            with suppress(OSError):
                os.killpg(group, signal.SIGKILL)
        clear(Path(folder))


if __name__ == "__main__":
    _serve()
elif hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_reaper.cache_clear)
