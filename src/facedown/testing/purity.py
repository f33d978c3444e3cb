"""Rules must be pure: the same input gives the same result, and nothing else changes.

Otherwise a saved game would not replay, and the expert could not try a move and take it back.
"""

import dataclasses
import datetime
import gc
import os
import random
import sys
import time
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from enum import Enum
from functools import cached_property, partial
from traceback import walk_stack
from types import FrameType
from typing import Any, cast

from facedown.engine.game import AnyGame
from facedown.engine.match import Match
from facedown.i18n import _
from facedown.testing.findings import Broken, is_own, own_line
from facedown.testing.report import Source

_CLOCKS = {
    *(time.time, time.time_ns, time.monotonic, time.monotonic_ns),
    *(time.perf_counter, time.perf_counter_ns, time.localtime, time.gmtime, time.strftime),
    *(datetime.datetime.now, datetime.datetime.today, datetime.date.today),
}
# A generator of one's own with a given seed is pure, so only the module's is listed.
_LUCK = {random.random, random.getrandbits, os.urandom}
_LARGEST_GLOBAL = 500  # Items. A larger table is compared by its length.


def require_pure(match: Match, use: Callable[[Match], object]) -> None:
    """Use a match twice, and raise Broken if that shows the rules to be impure."""

    def afresh() -> tuple[object, Callable[[], object]]:
        again = Match(match.game)
        for entry in match.record.entries:
            again.replay(entry)
        return again.state.data, partial(use, again)

    _require_pure(match.game, match.state.data, partial(use, match), afresh)


def require_pure_set_up(game: AnyGame) -> None:
    _require_pure(game, None, game.set_up, lambda: (None, game.set_up))


def _require_pure(
    game: AnyGame,
    data: object,
    call: Callable[[], object],
    afresh: Callable[[], tuple[object, Callable[[], object]]],
) -> None:
    """`afresh` gives the data as it was before the call, and the same call on that data."""
    before = _variables(game, data)
    first = _without_luck_or_clocks(call)
    if name := _changed(before, _variables(game, data)):
        if name == "data":
            message = _(
                "The rules change the data in place. Keep it in tuples, and return a new copy, "
                "as data._replace(...) does."
            )
        else:
            message = _(
                "The rules change `{name}`, which all games share. Keep what changes in the data."
            ).format(name=name)
        source = None
        with suppress(Exception):  # The first change may well make the second try crash.
            source = _line_that_changes(game, *afresh())
        raise Broken("impure", message, source)
    if snapshot(first) != snapshot(call()):
        message = _(
            "The same move in the same position gave two different results. The rules may use "
            "only the data and the move."
        )
        raise Broken("impure", message)


def snapshot(value: Any, depth: int = 40, largest: int = sys.maxsize) -> Hashable:
    """An immutable copy, to compare and to hash."""
    if value is None or isinstance(value, str | int | float | Enum | type):
        return value
    if isinstance(value, dict):
        items: list[Any] = list(value.items())
    elif isinstance(value, list | tuple | deque | bytearray):
        items = list(value)
    elif isinstance(value, set):
        return frozenset(value)
    elif is_own(type(value).__module__) and dataclasses.is_dataclass(value):
        items = [getattr(value, field.name) for field in dataclasses.fields(value)]
    elif is_own(type(value).__module__) and hasattr(value, "__dict__"):
        items = [x for name, x in vars(value).items() if not _is_cached(type(value), name)]
    elif hasattr(value, "tobytes"):  # An array.
        return bytes(value.tobytes())
    else:
        is_plain = isinstance(value, Hashable) and not dataclasses.is_dataclass(value)
        return cast(Hashable, value) if is_plain else id(value)
    if not depth or len(items) > largest:
        return len(items)
    return tuple([snapshot(item, depth - 1, largest) for item in items])


def _is_cached(owner: type, name: str) -> bool:
    return isinstance(getattr(owner, name, None), cached_property)


def _variables(game: AnyGame, data: object) -> dict[tuple[str, Hashable], Hashable]:
    """The data, and the variables of the game and of its module. A dict has one for each key."""
    found: dict[tuple[str, Hashable], Hashable] = {("data", None): snapshot(data)}
    named = {f"self.{name}": x for name, x in (vars(type(game)) | vars(game)).items()}
    for name, value in (vars(sys.modules[type(game).__module__]) | named).items():
        if "__" in name or value is None or callable(value) or hasattr(value, "__get__"):
            continue
        if not isinstance(value, dict):
            found[name, None] = snapshot(value, 3, _LARGEST_GLOBAL)
        elif len(value) <= _LARGEST_GLOBAL:
            found |= {(name, key): snapshot(x, 2, _LARGEST_GLOBAL) for key, x in value.items()}
    return found


def _changed(before: dict[Any, Hashable], after: dict[Any, Hashable]) -> str | None:
    """A new variable or key does not count, since a cache makes those."""
    return next((key[0] for key in before if key in after and before[key] != after[key]), None)


def _without_luck_or_clocks(call: Callable[[], object]) -> object:
    found: list[Broken] = []

    def on_call(frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call" and function in _CLOCKS and is_own(frame.f_globals["__name__"]):
            message = _("The rules read the clock, so a saved game would not replay the same way.")
        elif (event == "c_call" and function in _LUCK) or _seeds_itself(frame):
            message = _(
                "The rules draw their own luck, so a saved game would not replay the same way. "
                "Give a state the slot kit.Chance([...]), and read the outcome from its event."
            )
        else:
            return
        found.append(Broken("impure", message, own_line(walk_stack(frame))))

    # The garbage collector calls others' code, and Hypothesis's reads the clock.
    previous, collects = sys.getprofile(), gc.isenabled()
    gc.disable()
    sys.setprofile(on_call)
    try:
        result = call()
    finally:
        sys.setprofile(previous)
        if collects:
            gc.enable()
    if found:
        raise found[0]
    return result


def _seeds_itself(frame: FrameType) -> bool:
    return frame.f_code is random.Random.seed.__code__ and frame.f_locals["a"] is None


def _line_that_changes(game: AnyGame, data: object, call: Callable[[], object]) -> Source | None:
    """Make the call a line at a time, and watch the variables."""
    before = _variables(game, data)
    running: Source | None = None
    found: list[Source | None] = []

    def on_line(frame: FrameType, event: str, _value: object) -> Any:
        nonlocal running
        if found or not is_own(frame.f_globals.get("__name__", "")):
            return None
        if _changed(before, _variables(game, data)):
            found.append(running)
        caller = frame.f_back if event == "return" else frame
        running = own_line(walk_stack(caller)) if caller else None
        return on_line

    previous = sys.gettrace()
    sys.settrace(on_line)
    try:
        with suppress(Exception):  # A crash after the change does not matter here.
            call()
    finally:
        sys.settrace(previous)
    return found[0] if found else None
