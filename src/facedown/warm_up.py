"""Gets an expert ready inside the server, without slowing the games in play.

Compiling holds the GIL, so in a thread it would slow the event loop. A worker process compiles
first, and the server then loads the kernels from the cache on disk.
"""

import asyncio
from contextlib import suppress
from functools import cache

from facedown import catalog, jobs
from facedown.engine.agent import Agent
from facedown.engine.expert import must_prepare
from facedown.engine.game import AnyGame
from facedown.jsonl import Json


async def warm_up(agent: Agent, game: AnyGame) -> None:
    """Return when the agent can answer quickly. Only an expert ever has to wait."""
    if not must_prepare(agent, game):
        return
    async with _one_at_a_time(asyncio.get_running_loop()):
        if must_prepare(agent, game):  # An earlier caller may have done it meanwhile.
            await _compile_in_worker(game)
            await asyncio.to_thread(agent.prepare, game)


def compile_expert(name: str, options: Json) -> None:
    """Fill the cache with the kernels that the game's expert needs for these options."""
    with suppress(Exception):  # The error is raised again where the expert is used.
        catalog.expert(name).prepare(catalog.open_game(name, options))


async def _compile_in_worker(game: AnyGame) -> None:
    with suppress(OSError, jobs.WorkerDied):  # Then the server compiles it itself.
        await jobs.WARM_UPS.run(compile_expert, game.name, game.options)


@cache
def _one_at_a_time(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    """There is a lock for each event loop, because asyncio's locks cannot be shared."""
    return asyncio.Lock()
