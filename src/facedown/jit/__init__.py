"""Just-in-time compilation of the solvers' kernels with Numba. `cache` keeps them on disk.

Numba is imported only when a kernel is first called, as that takes half a second.
"""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, lru_cache, partial, update_wrapper
from pathlib import Path
from typing import Any, Literal, TypeVar, cast, overload

from facedown.jit.cache import source_of, use_folder

Function = TypeVar("Function", bound=Callable[..., Any])
Fallback = Callable[..., Any] | Literal["python"] | None

_DEFAULT_OPTIONS = {"nogil": True}

_may_compile = ContextVar("may_compile", default=True)


class NotCompiled(Exception):
    """Inside `without_compiling`, an answer needs a kernel that has no fallback."""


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
        self._source = source_of(Path(inspect.getfile(function)).parent, repr(_DEFAULT_OPTIONS))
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
            use_folder(Path(compiled.stats.cache_path), self._source)
        return compiled


@lru_cache(maxsize=1)
def _numba() -> Any:
    """Numba, taught that one kernel may call another."""
    import numba
    from numba.extending import typeof_impl

    typeof = cast(Any, typeof_impl)
    typeof.register(_Kernel, lambda callee, context: typeof(callee._dispatcher, context))
    return numba
