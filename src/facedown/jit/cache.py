"""The kernels' cache on disk: which source it is for, whether it is full, and who fills it.

Numba chooses its folder: `NUMBA_CACHE_DIR`, or else `__pycache__` beside the source, or else the
user's cache folder. The sandbox hides all three from bots.
"""

import hashlib
import inspect
import json
import os
import platform
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

_SECONDS_TO_WAIT = 120  # The wait has a limit because the other process may have been suspended.
_TOP_LEVEL_IMPORT = re.compile(rb"^(?:from|import) [^(\n]*(?:\([^)]*\))?", re.MULTILINE)


class Source(NamedTuple):
    files: tuple[Path, ...]
    digest: str


_used: set[tuple[Source, Path]] = set()  # For the kernels that this process has called.


@cache
def source_of(folder: Path, options: str) -> Source:
    """All the source that can be compiled into the kernels of this folder, and a hash of it.

    A kernel contains the functions that it calls and the constants that it reads. The import
    layers let a game's solver take those from its own folder and from the game's, one level up.
    """
    digest = hashlib.sha256(options.encode())
    files = sorted(folder.rglob("[!.]*.py"))
    neighbours = {os.fsencode(file.stem): file for file in folder.parent.glob("*.py")}
    for file in files:  # The list grows by the game's modules that each file imports.
        source = file.read_bytes()
        digest.update(os.fsencode(file.name) + b"\0" + source + b"\0")
        # Parsing the files would take a tenth of the time allowed for a first answer.
        words = re.split(rb"[\s.,()]+", b" ".join(_TOP_LEVEL_IMPORT.findall(source)))
        files += sorted({neighbours[word] for word in words if word in neighbours} - set(files))
    return Source(tuple(files), digest.hexdigest()[:12])


def use_folder(cache_folder: Path, source: Source) -> None:
    """Delete the kernels of other source code from it, or each update would add to the cache."""
    if (source, cache_folder) in _used:
        return
    _used.add((source, cache_folder))
    for file in cache_folder.glob("*.nb[ic]"):
        if source.digest not in file.name:
            with suppress(OSError):
                file.unlink()


def note_compiled(key: str, sources: Iterable[Path] = ()) -> None:
    """Write down that the cache has this process's kernels, and which files they depend on."""
    files = {*sources}
    for source, cache_folder in tuple(_used):
        numba = Path(inspect.getfile(sys.modules["numba"]))  # Each version compiles anew.
        files.update(source.files, cache_folder.glob("*.nbc"), [numba])
    for note in _notes(key):
        with suppress(OSError):
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_text(json.dumps(_stamps(map(str, files))), "utf-8")
            return


def is_compiled(key: str) -> bool:
    """Whether that was written down, and no file has changed since. It does not import Numba."""
    for note in _notes(key):
        with suppress(OSError, ValueError):
            noted = json.loads(note.read_text("utf-8"))
            if noted and noted == _stamps(noted):
                return True
    return False


def _notes(key: str) -> list[Path]:
    """Where a note may lie: in the folders that Numba tries. Installs can share some of them."""
    install = f"{key} {sys.version} {__file__}"
    name = f"compiled-{hashlib.sha256(os.fsencode(install)).hexdigest()[:12]}.json"
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen, name)]
    return [Path(__file__).with_name("__pycache__") / name, _user_cache() / name]


def _stamps(files: Iterable[str]) -> dict[str, str]:
    """Each file's size and date, and the machine's name, as a kernel suits only one processor."""
    found = {file: Path(file).stat() for file in files}
    return {file: f"{platform.node()} {x.st_size} {x.st_mtime_ns}" for file, x in found.items()}


def _user_cache() -> Path:
    return user_cache_path("numba", appauthor=False)


@contextmanager
def compile_lock(name: str) -> Iterator[None]:
    """Of the processes that enter at once, one goes first and compiles; the rest load its work.

    Those that waited go on together, so that many workers do not load a warm cache one by one.
    """
    from filelock import FileLock, Timeout  # Slow to import, and only experts need it.

    folder = os.environ.get("NUMBA_CACHE_DIR") or _user_cache()
    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):  # Going on without the lock is only slower.
            lock = FileLock(Path(folder, f"{name}.lock"))
            try:
                held.enter_context(lock.acquire(timeout=0))
            except Timeout:
                lock.acquire(timeout=_SECONDS_TO_WAIT)
                lock.release()
        yield
