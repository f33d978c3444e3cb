"""Just-in-time compilation of the solvers' kernels with Numba, and their cache on disk.

Numba is imported only when a kernel is first called, as that takes half a second. It chooses the
cache's folder: `NUMBA_CACHE_DIR`, or else `__pycache__` beside the source, or else the user's
cache folder. The sandbox hides all three from bots.
"""

import hashlib
import inspect
import json
import os
import platform
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache, cached_property, partial, update_wrapper
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar, cast, overload

from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])
Fallback = Callable[..., Any] | Literal["python"] | None

_SECONDS_TO_WAIT = 120  # The wait has a limit because the other process may have been suspended.
_DEFAULT_OPTIONS = {"nogil": True}
_TOP_LEVEL_IMPORT = re.compile(rb"^(?:from|import) [^(\n]*(?:\([^)]*\))?", re.MULTILINE)

_may_compile = ContextVar("may_compile", default=True)
_used: set[tuple["_Source", Path]] = set()  # The source and the cache's folder of called kernels.


class NotCompiled(Exception):
    """A kernel with no fallback was called inside `without_compiling`."""


class _Source(NamedTuple):
    files: tuple[Path, ...]
    digest: str


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(*, fallback: Fallback = None, **options: object) -> Callable[[Function], Function]: ...
def kernel(function: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """Compile the function on first use and cache it on disk. It runs without the GIL.

    Inside `without_compiling`, `fallback` is called in its place, and must give the same result.
    "python" means the function itself, uncompiled. The other options are Numba's.
    """
    return partial(kernel, **options) if function is None else _Kernel(function, **options)


def may_compile() -> bool:
    """False while somebody waits for an answer from an expert that is not prepared yet."""
    return _may_compile.get()


@contextmanager
def without_compiling() -> Iterator[None]:
    """In this thread, a kernel runs its fallback or raises NotCompiled."""
    token = _may_compile.set(False)
    try:
        yield
    finally:
        _may_compile.reset(token)


class _Kernel:
    """Stands for a Numba dispatcher, which it makes when Python or another kernel needs it."""

    def __init__(
        self, function: Callable[..., Any], fallback: Fallback = None, **options: object
    ) -> None:
        update_wrapper(self, function)
        self._function, self._options = function, options
        self._fallback = function if fallback == "python" else fallback
        # Read now, since an update may change the files while this process runs.
        self._source = _source_of(Path(inspect.getfile(function)).parent)
        # Numba checks only the kernel's own file for changes, and only after it has unpickled the
        # cache's index, which may name modules that have moved. It names the cache's files after
        # the function, so with the digest in that name it never opens those of other source code.
        function.__qualname__ += f"_{self._source.digest}"

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if _may_compile.get():
            return self._dispatcher(*arguments, **keywords)
        if self._fallback is None:
            raise NotCompiled(self._function.__name__)
        return self._fallback(*arguments, **keywords)

    def __getattr__(self, name: str) -> Any:
        """The dispatcher's public attributes. Numba reads some of them to inline a kernel."""
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._dispatcher, name)

    @cached_property
    def _dispatcher(self) -> Any:
        njit = partial(_numba().njit, self._function, **_DEFAULT_OPTIONS | self._options)
        try:
            compiled = njit(cache=True)
        except RuntimeError:  # No folder can be written, so each process compiles for itself.
            return njit()
        if compiled is not self._function:  # It is the same with NUMBA_DISABLE_JIT.
            cache_folder = Path(compiled.stats.cache_path)
            _remove_stale(cache_folder, self._source.digest)
            _used.add((self._source, cache_folder))
        return compiled


@cache
def _numba() -> Any:
    import numba
    from numba.extending import typeof_impl

    typeof = cast(Any, typeof_impl)
    typeof.register(_Kernel, lambda callee, context: typeof(callee._dispatcher, context))
    return numba


def note_compiled(key: str, sources: Iterable[Path] = ()) -> None:
    """Write down that the cache has this process's kernels, and which files they depend on."""
    files = {*sources}
    for source, cache_folder in tuple(_used):
        files.update(source.files, cache_folder.glob("*.nbc"), [Path(_numba().__file__)])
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
    """Each has the machine's name too, as another processor needs kernels of its own."""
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


@cache
def _source_of(folder: Path) -> _Source:
    """All the source that can be compiled into the kernels of this folder, and a hash of it.

    A kernel contains the functions that it calls and the constants that it reads. The import
    layers let a game's solver take those from its own folder and from the game's, one level up.
    """
    digest = hashlib.sha256(repr(_DEFAULT_OPTIONS).encode())
    files = sorted(folder.rglob("[!.]*.py"))
    neighbours = {os.fsencode(file.stem): file for file in folder.parent.glob("*.py")}
    for file in files:  # The list grows by the game's modules that each file imports.
        source = file.read_bytes()
        digest.update(os.fsencode(file.name) + b"\0" + source + b"\0")
        # Parsing the files would take a tenth of the time allowed for a first answer.
        words = re.split(rb"[\s.,()]+", b" ".join(_TOP_LEVEL_IMPORT.findall(source)))
        files += sorted({neighbours[word] for word in words if word in neighbours} - set(files))
    return _Source(tuple(files), digest.hexdigest()[:12])


@cache
def _remove_stale(cache_folder: Path, digest: str) -> None:
    """Delete the kernels of other source code, or each update would add to the cache."""
    for file in cache_folder.glob("*.nb[ic]"):
        if digest not in file.name:
            with suppress(OSError):
                file.unlink()
