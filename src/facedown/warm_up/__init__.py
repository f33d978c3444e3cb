"""Gets a move or a hint from an expert that may not be prepared yet.

An expert that `answers_unprepared` is asked at once, and `background` prepares it meanwhile. Any
other is waited for. Compiling and solving hold the GIL, so the server leaves them to a worker
process, and a thread then loads the kernels or the solution from the cache on disk.
"""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from random import Random, SystemRandom
from typing import TYPE_CHECKING, TypeVar

from facedown import jit, registry
from facedown.engine.agent import Agent
from facedown.engine.expert import must_prepare
from facedown.engine.game import AnyGame
from facedown.i18n import current_language
from facedown.warm_up.background import BACKGROUND, compile_expert, is_compiled

if TYPE_CHECKING:  # It is slow to import, and a game at the terminal does not need it.
    import asyncio

Answer = TypeVar("Answer")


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
            if not await asyncio.to_thread(is_compiled, agent, game):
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
