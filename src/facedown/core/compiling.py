"""Numba, as the solvers use it. Only they may import this module, as it takes half a second."""

from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: object) -> Callable[[Function], Function]: ...
def kernel(function: Callable[..., Any] | None = None, /, **options: object) -> Any:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    compile_it = cast(Any, numba.njit)(**{"cache": True, "nogil": True, **options})
    return compile_it if function is None else compile_it(function)
