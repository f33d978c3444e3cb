"""The machine's cores, memory and processes, and the user's data folder.

Every command imports this module, so `psutil`, which is slow to import, is imported on use.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

_CONTAINER = Path("/sys/fs/cgroup")


def cores() -> int:
    """The number of cores that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def free_memory() -> int:
    """The free memory in bytes: the least of what the machine, a container and `ulimit` allow."""
    import psutil

    process = psutil.Process()
    used = process.memory_info()
    free = [psutil.virtual_memory().available]
    if sys.platform == "linux":
        with suppress(OSError, ValueError):  # With no limit, the file says "max".
            free.append(_free_in_container())
        for kind, taken in ((psutil.RLIMIT_AS, used.vms), (psutil.RLIMIT_DATA, used.data)):
            if (limit := process.rlimit(kind)[0]) != psutil.RLIM_INFINITY:
                free.append(limit - taken)
    return int(max(0, min(free)))


def _free_in_container() -> int:
    """Cached files count as free, since the kernel drops them when memory is needed."""
    limit = int((_CONTAINER / "memory.max").read_bytes())
    used = dict(map(bytes.split, (_CONTAINER / "memory.stat").read_bytes().splitlines()))
    return limit - sum(int(used.get(kind, 0)) for kind in (b"anon", b"shmem"))


def kill_descendants(pid: int | None = None) -> None:
    """Kill the children of a process, by default this one, and all of theirs."""
    import psutil

    with suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()


def data_folder() -> Path:
    """`FACEDOWN_HOME`, or the system's usual place. It may not exist yet."""
    chosen = os.environ.get("FACEDOWN_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("facedown", appauthor=False)
