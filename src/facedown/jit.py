"""Just-in-time compilation of the solvers' kernels with Numba, and their cache on disk.

Numba chooses the cache's folder: `NUMBA_CACHE_DIR`, or else `__pycache__` beside the source, or
else the user's cache folder. The sandbox hides all three from bots.
"""

import ast
import hashlib
import inspect
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast, overload

from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

_SECONDS_TO_WAIT = 120  # The wait has a limit because the other process may have been suspended.


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: object) -> Callable[[Function], Function]: ...
def kernel(function: Callable[..., Any] | None = None, /, **options: object) -> Any:
    """Compile the function on first use and cache it on disk. It runs without the GIL."""
    import numba  # It takes half a second, so only a module with kernels pays for it.

    if function is None:
        return partial(kernel, **options)
    # Numba checks only the kernel's own file for changes, and only after it has unpickled the
    # cache's index, which may name modules that have moved. It names the cache's files after the
    # function, so with the digest in that name it never opens the files of other source code.
    digest = _source_digest(Path(inspect.getfile(function)).parent)
    function.__qualname__ += f"_{digest}"
    njit = partial(cast(Any, numba.njit), function, **{"nogil": True, **options})
    try:
        compiled = njit(cache=True)
    except RuntimeError:  # No folder can be written, so each process compiles for itself.
        return njit()
    if compiled is not function:  # It is the same with NUMBA_DISABLE_JIT.
        _remove_stale(Path(compiled.stats.cache_path), digest)
    return compiled


@contextmanager
def compile_lock(name: str) -> Iterator[None]:
    """Of the processes that enter at once, one goes first and compiles; the rest load its work.

    Those that waited go on together, so that many workers do not load a warm cache one by one.
    """
    from filelock import FileLock, Timeout  # Slow to import, and only experts need it.

    folder = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("numba", appauthor=False)
    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):  # Going on without the lock is only slower.
            lock = FileLock(Path(folder, f"{name}.lock"))
            try:
                held.enter_context(lock.acquire(timeout=0))
            except Timeout:
                lock.acquire(timeout=_SECONDS_TO_WAIT)
                lock.release()
        yield


@cache
def _source_digest(folder: Path) -> str:
    """A hash of all the source that can be compiled into the kernels of this folder.

    A kernel contains the functions that it calls and the constants that it reads. The import
    layers let a game's solver take those from its own folder and from the game's, one level up.
    """
    digest = hashlib.sha256(Path(__file__).read_bytes())
    files = sorted(folder.rglob("[!.]*.py"))
    for file in files:  # The list grows by the game's modules that each file imports.
        source = file.read_bytes()
        digest.update(file.name.encode() + b"\0" + source + b"\0")
        for name in sorted(set(_imported_names(source))):
            if (imported := folder.parent / f"{name}.py") not in files and imported.is_file():
                files.append(imported)
    return digest.hexdigest()[:12]


def _imported_names(source: bytes) -> Iterator[str]:
    """Each part of each name in a module's top-level imports."""
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.ImportFrom):
            yield from (statement.module or "").split(".")
        if isinstance(statement, ast.Import | ast.ImportFrom):
            yield from (part for alias in statement.names for part in alias.name.split("."))


@cache
def _remove_stale(cache_folder: Path, digest: str) -> None:
    """Delete the kernels of other source code, or each update would add to the cache."""
    for file in cache_folder.glob("*.nb[ic]"):
        if digest not in file.name:
            with suppress(OSError):
                file.unlink()
