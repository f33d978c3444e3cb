"""Gets experts ready in the background, so that neither a person nor a game in play waits for it.

An expert that `answers_unprepared` is asked at once, while a process of low priority compiles its
kernels. Compiling and solving hold the GIL, so they are not done in a thread: a worker process goes
first, and a thread then loads the kernels or the solution from the cache on disk.
"""

import inspect
import signal
import sys
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING, TypeVar

from facedown import jit, jsonl, registry
from facedown.engine.agent import Agent
from facedown.engine.expert import LazyExpert, Unsolvable, must_prepare
from facedown.engine.game import AnyGame
from facedown.i18n import current_language, use_language
from facedown.jsonl import Json

if TYPE_CHECKING:  # They are slow to import, and a game at the terminal seldom needs them.
    import asyncio
    from concurrent.futures import Future

    from facedown.game_files import GameFile
    from facedown.jobs import ProcessPool

Answer = TypeVar("Answer")

_NICENESS = 15
# Loading kernels slows any answer that runs beside it, so it waits for a gap between answers.
_GAP_SECONDS = 0.2
_GAPS_AWAITED = 25
# NumPy gives up the GIL thousands of times in an answer, and by default waits 5 ms to get it back.
_SWITCH_SECONDS = 0.0005


@contextmanager
def unprepared(agent: Agent, game: AnyGame, rng: Random | None) -> Iterator[None]:
    """For a move or a hint that must not wait until the agent is prepared.

    Raises NotCompiled if it has to. `rng` is then as it was, so a seeded game keeps its moves.
    """
    if not must_prepare(agent, game):
        yield
        return
    if not agent.expert.answers_unprepared(game):
        raise jit.NotCompiled
    state = None if rng is None or isinstance(rng, SystemRandom) else rng.getstate()
    try:
        with BACKGROUND.loading_afterwards(agent, game), jit.without_compiling():
            yield
    except jit.NotCompiled:
        if rng and state:
            rng.setstate(state)
        raise


def keeps_waiting(agent: Agent, game: AnyGame) -> bool:
    """Whether the agent cannot move before it is prepared. It imports only built-in experts."""
    if not must_prepare(agent, game):
        return False
    return not (game.name in registry.GAMES and agent.expert.answers_unprepared(game))


async def answer_soon(
    agent: Agent,
    game: AnyGame,
    rng: Random | None,
    think: Callable[[], Answer],
    run: Callable[[Callable[[], Answer]], Awaitable[Answer]],
) -> Answer:
    """A move or a hint in the server, where `run` calls a function in a thread."""

    def think_unprepared() -> Answer:
        with unprepared(agent, game, rng):
            return think()

    if must_prepare(agent, game):
        with suppress(jit.NotCompiled):
            return await run(think_unprepared)
        await warm_up(agent, game)
    return await run(think)


async def warm_up(agent: Agent, game: AnyGame) -> None:
    """Return when the agent is prepared. Raises Unsolvable."""
    import asyncio

    if not must_prepare(agent, game):
        return
    async with _one_at_a_time(asyncio.get_running_loop()):
        if must_prepare(agent, game):  # An earlier caller may have done it meanwhile.
            await asyncio.to_thread(BACKGROUND.stop_compiling, game.name)
            if not await asyncio.to_thread(_is_compiled, agent, game):
                await _compile_in_worker(game)
            await asyncio.to_thread(agent.prepare, game)


async def _compile_in_worker(game: AnyGame) -> None:
    from facedown import jobs

    with suppress(OSError, jobs.WorkerDied):  # Then the server compiles it itself.
        file = registry.file_of(game.name)
        await jobs.WARM_UPS.run(compile_expert, game.name, game.options, file, current_language())


@cache
def _one_at_a_time(loop: "asyncio.AbstractEventLoop") -> "asyncio.Lock":
    """There is a lock for each event loop, because asyncio's locks cannot be shared."""
    import asyncio

    return asyncio.Lock()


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
        jit.note_compiled(_cache_key(name, None if options is None else game.options), sources)


def _is_compiled(expert: LazyExpert, game: AnyGame) -> bool:
    if jit.is_compiled(_cache_key(game.name, game.options)):
        return True
    return jit.is_compiled(_cache_key(game.name)) and expert.expert.answers_unprepared(game)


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
        if jit.is_compiled(_cache_key(name)):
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
                threading.Thread(target=self._load, args=(expert, game, self._stopped)).start()

    def _load(self, expert: LazyExpert, game: AnyGame, stopped: threading.Event) -> None:
        # After a failure or a stop, answers stay unprepared and the next one tries again.
        with suppress(Exception):
            if job := self.compile(game.name):
                job.result()
            for _ in range(_GAPS_AWAITED):
                stopped.wait(_GAP_SECONDS)
                if not self._answering and time.monotonic() - self._last_answer >= _GAP_SECONDS:
                    break
            if not stopped.is_set():
                sys.setswitchinterval(min(sys.getswitchinterval(), _SWITCH_SECONDS))
                expert.prepare(game)
        self._loading.discard(expert)


BACKGROUND = _Background()
