"""Numba, as the solvers use it. Only they may import this module, as it takes half a second."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
from filelock import FileLock
from numba.core.compiler_lock import global_compiler_lock

Function = TypeVar("Function", bound=Callable[..., Any])

_SECONDS_TO_WAIT = 60  # For another process's work, as that process may have been suspended.


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: object) -> Callable[[Function], Function]: ...
def kernel(function: Callable[..., Any] | None = None, /, **options: object) -> Any:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    if function is None:
        return partial(kernel, **options)
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        return function
    dispatcher = cast(Any, numba.njit)(**{"nogil": True, **options})(function)
    with suppress(RuntimeError):  # No folder can be written, so each process compiles for itself.
        dispatcher.enable_caching()
        _take_turns(dispatcher, f"{function.__module__}.{function.__name__}.lock")
    return dispatcher


def _take_turns(dispatcher: Any, lock_name: str) -> None:
    """Of the processes that need a kernel at once, one compiles it and the others load it."""
    turn = FileLock(Path(dispatcher.stats.cache_path, lock_name), _SECONDS_TO_WAIT)
    load_or_compile = dispatcher.compile

    def in_turn(signature: object) -> object:
        # Numba's own lock comes first, as it does when one kernel compiles another.
        with global_compiler_lock, ExitStack() as held:
            with suppress(OSError, NotImplementedError):  # Out of turn is only slower.
                held.enter_context(turn)
            return load_or_compile(signature)

    dispatcher.compile = in_turn
