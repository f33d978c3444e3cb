"""Compiles the experts' kernels in a process of low priority, and then loads them in a thread."""

import atexit
import inspect
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from facedown import jsonl, registry
from facedown.engine.expert import LazyExpert, Unsolvable
from facedown.engine.game import AnyGame
from facedown.i18n import use_language
from facedown.jit import cache
from facedown.jsonl import Json

if TYPE_CHECKING:  # They are slow to import, and a game at the terminal seldom needs them.
    from concurrent.futures import Future

    from facedown.game_files import GameFile
    from facedown.jobs import ProcessPool

_NICENESS = 15
_GAP_SECONDS = 0.2
_GAPS_AWAITED = 25
_SWITCH_SECONDS = 0.0005


def compile_expert(
    name: str, options: Json | None, file: "GameFile | None" = None, language: str = "en"
) -> None:
    """Fill the cache with what the game's expert needs for these options, or for every preset."""
    try:
        with use_language(language):
            registry.adopt(file)
            expert, presets = registry.expert(name), registry.spec(name).game.schema.presets
            wanted = [{}, *(preset.values for preset in presets)] if options is None else [options]
            for each in wanted:
                expert.prepare(game := registry.open_game(name, each))
    except Unsolvable:  # The server must not try it again by itself.
        raise
    except Exception:  # Any other error is raised again where the expert is used.
        return
    if name in registry.GAMES:  # Another expert may store more than kernels, and lose it again.
        sources = [Path(inspect.getfile(type(part))) for part in (game, expert.expert)]
        cache.note_compiled(_cache_key(name, None if options is None else game.options), sources)


def is_compiled(expert: LazyExpert, game: AnyGame) -> bool:
    """Whether preparing it for this game will only load what the cache has."""
    if cache.is_compiled(_cache_key(game.name, game.options)):
        return True
    return cache.is_compiled(_cache_key(game.name)) and expert.expert.answers_unprepared(game)


def _cache_key(name: str, options: Json | None = None) -> str:
    return jsonl.dump([name, options])


def _compile_presets(name: str, file: "GameFile | None") -> None:
    # Numba stores each kernel whole as soon as it has it, so this process may end at any moment.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    compile_expert(name, None, file)


class _Background:
    """Compiles and loads what nobody waits for yet. It does nothing outside `running`."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._users = 0
        self._stopped = threading.Event()  # Set when the last of the present users leaves.
        self._pool: ProcessPool | None = None
        self._compiling: dict[str, Future[None]] = {}
        self._loading: set[LazyExpert] = set()
        self._one_loader = threading.Lock()
        self._answering = 0
        self._last_answer = 0.0

    @contextmanager
    def running(self) -> Iterator[None]:
        with self._lock:
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._stopped.set()
                    self._stopped = threading.Event()
                    self._close_pool()

    def compile(self, name: str) -> "Future[None] | None":
        """Start compiling for the game's presets, unless the cache has that already."""
        if cache.is_compiled(_cache_key(name)):
            return None
        from facedown.jobs import ProcessPool

        with self._lock:
            if self._users and name not in self._compiling:
                self._pool = self._pool or ProcessPool(
                    "compile", 1, niceness=_NICENESS, idle_seconds=0
                )
                file = registry.file_of(name)
                self._compiling[name] = self._pool.submit(_compile_presets, name, file)
            return self._compiling.get(name)

    def stop_compiling(self, name: str) -> None:
        """For a caller that compiles the game itself, and must not wait for a low priority."""
        if (job := self._compiling.get(name)) and job.running():
            self._close_pool()

    def _close_pool(self) -> None:
        with self._lock:
            pool, self._pool, self._compiling = self._pool, None, {}
        if pool:
            pool.close()

    @contextmanager
    def loading_afterwards(self, expert: LazyExpert, game: AnyGame) -> Iterator[None]:
        """For an unprepared answer. After it, a thread prepares the expert for the next ones."""
        with self._lock:
            self._answering += 1
        try:
            yield
        finally:
            with self._lock:
                self._answering -= 1
                self._last_answer = time.monotonic()
        with self._lock:
            if self._users and expert not in self._loading:
                self._loading.add(expert)
                arguments = expert, game, self._stopped
                threading.Thread(target=self._load, args=arguments, daemon=True).start()

    def finish_loading(self) -> None:
        """A process can crash if it exits while LLVM is at work. Ctrl-C takes that risk."""
        with suppress(KeyboardInterrupt), self._one_loader:
            pass

    def _load(self, expert: LazyExpert, game: AnyGame, stopped: threading.Event) -> None:
        # After a failure or a stop, answers stay unprepared and the next one tries again.
        with suppress(Exception):
            if job := self.compile(game.name):
                job.result()
            self._await_gap(stopped)
            with self._one_loader, _sharing_the_gil():
                if not stopped.is_set():
                    expert.prepare(game)
        self._loading.discard(expert)

    def _await_gap(self, stopped: threading.Event) -> None:
        """Loading slows any answer that runs beside it, so it starts between answers if it can."""
        for _ in range(_GAPS_AWAITED):
            if stopped.wait(_GAP_SECONDS):
                return
            if not self._answering and time.monotonic() - self._last_answer >= _GAP_SECONDS:
                return


@contextmanager
def _sharing_the_gil() -> Iterator[None]:
    """NumPy gives up the GIL thousands of times in an answer, and would wait 5 ms for each."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


BACKGROUND = _Background()
atexit.register(BACKGROUND.finish_loading)
