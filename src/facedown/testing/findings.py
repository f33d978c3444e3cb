"""Collects the faults of code that may crash, exit or never return."""

import ctypes
import linecache
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from pathlib import Path
from traceback import walk_stack, walk_tb
from types import FrameType

from facedown.engine.interpreter import BrokenTable
from facedown.engine.match import Match
from facedown.engine.record import Entry
from facedown.i18n import _
from facedown.testing.report import Fault, Source
from facedown.text import clip

STEP_SECONDS = 2.0  # Of processor time, so that a busy machine causes no false alarm.
_ASLEEP = 5  # Code that sleeps uses no processor, so it gets this many times as long by the clock.
_TICK = 0.05
_MOST_FAULTS = 12
_LONGEST_MESSAGE = 600
_LIBRARIES = {*sys.stdlib_module_names, "facedown", "numpy", "scipy"}


class Broken(Exception):
    """A fault at the place that is being checked. Of each kind, one is kept for each `topic`."""

    def __init__(
        self, kind: str, message: str, source: Source | None = None, topic: Hashable = None
    ) -> None:
        super().__init__(message)
        self.kind, self.source, self.topic = kind, source, topic


class Stop(BaseException):
    """Ends the whole check. A game's `except Exception` does not catch it."""


class Findings:
    """The faults so far, each with its shortest game."""

    def __init__(self) -> None:
        self._faults: dict[Hashable, Fault] = {}
        self._place: tuple[Match | None, tuple[Entry, ...] | None, float] = (None, None, 10)
        self._stopped = False

    def faults(self) -> list[Fault]:
        return list(self._faults.values())[:_MOST_FAULTS]

    def add(self, fault: Fault, topic: Hashable = None) -> None:
        known = self._faults.get((fault.kind, topic))
        if known is None or len(fault.game or ()) < len(known.game or ()):
            self.put(fault, topic)

    def put(self, fault: Fault, topic: Hashable) -> None:
        message = clip(fault.message, _LONGEST_MESSAGE)
        self._faults[fault.kind, topic] = fault._replace(message=message)

    @contextmanager
    def at(
        self,
        match: Match | None,
        more: tuple[Entry, ...] | None = None,
        *,
        seconds: float = STEP_SECONDS,
        passing: type[Exception] | tuple[()] = (),
    ) -> Iterator[None]:
        """What the block raises becomes a fault, shown by the match's game and `more` entries."""
        if self._stopped:
            raise Stop
        outer, self._place = self._place, (match, more, seconds)
        try:
            yield
        except passing:
            raise
        except Broken as error:
            self.add(Fault(error.kind, str(error), _game(match, more), error.source), error.topic)
            # Positions share their data, so after impure rules none can be trusted.
            if error.kind in ("impure", "endless"):
                raise Stop from None
        except (Exception, SystemExit) as error:
            source = raised_at(error)
            self.add(Fault("crash", _crash(error), _game(match, more), source), source)
        finally:
            self._place = (*outer,)  # A new tuple, so that its time starts again.

    def watch(self, work: Callable[[], None]) -> None:
        """Do the work in a thread. If it stays too long in one `at`, that is a fault."""
        # This also loads the translations, which must not count as the game's doing.
        message = _("The code does not come back from here. Is there a loop with no way out?")
        errors: list[BaseException] = []

        def run() -> None:
            try:
                work()
            except Stop:
                pass
            except BaseException as error:
                errors.append(error)

        thread = threading.Thread(target=copy_context().run, args=[run], daemon=True)
        thread.start()
        try:
            self._await(thread, message)
        finally:
            self._stopped = True
            if thread.is_alive():
                # A signal would reach only the main thread, and Windows has no alarm signal.
                ident = ctypes.c_ulong(thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(Stop))
                thread.join(_TICK)
        if errors:
            raise errors[0]

    def _await(self, thread: threading.Thread, message: str) -> None:
        place, used, ticks = self._place, time.process_time(), 0
        while thread.is_alive():
            if self._place is not place:
                place, used, ticks = self._place, time.process_time(), 0
            match, more, seconds = place
            if time.process_time() - used > seconds or ticks * _TICK > _ASLEEP * seconds:
                frame = sys._current_frames().get(thread.ident or 0)
                source = own_line(walk_stack(frame)) if frame else None
                self.add(Fault("hang", message, _game(match, more), source))
                return
            thread.join(_TICK)
            ticks += 1


def is_own(module: str) -> bool:
    """Whether a module is the game's, and not Python's or ours."""
    return module.startswith("facedown.games.") or module.partition(".")[0] not in _LIBRARIES


def own_line(frames: Iterable[tuple[FrameType, int]]) -> Source | None:
    """The first of these lines that the game's author wrote."""
    for frame, line in frames:
        file = frame.f_code.co_filename
        if is_own(frame.f_globals.get("__name__", "")) and not file.startswith("<"):
            return source_at(file, line)
    return None


def source_at(file: str, line: int) -> Source:
    linecache.checkcache(file)
    return Source(Path(file).name, line, clip(linecache.getline(file, line).strip(), 200))


def defined_at(function: object) -> Source | None:
    code = getattr(function, "__code__", None)
    if code is None or not is_own(function.__module__):
        return None
    return source_at(code.co_filename, code.co_firstlineno)


def raised_at(error: BaseException) -> Source | None:
    return own_line(reversed(list(walk_tb(error.__traceback__))))


def _game(match: Match | None, more: tuple[Entry, ...] | None) -> tuple[Entry, ...] | None:
    return more if match is None else (*match.record.entries, *(more or ()))


def _crash(error: BaseException) -> str:
    if isinstance(error, BrokenTable):
        message = _(
            "The table cannot take this move: {error}. A move goes to the event whose `word` is "
            "its first word, or else to the one event that has no `word`."
        )
        return message.format(error=error)
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")
    return _("The game crashes with {error}").format(error=cause)
