"""Gets an expert ready inside the server, without slowing the games in play.

Compiling and solving hold the GIL, so in a thread they would slow the event loop. A worker process
goes first, and the server then loads its kernels or its solution from the cache on disk.
"""

import asyncio
from contextlib import suppress
from functools import cache

from facedown import jobs, registry
from facedown.engine.agent import Agent
from facedown.engine.expert import Unsolvable, must_prepare
from facedown.engine.game import AnyGame
from facedown.game_files import GameFile
from facedown.i18n import current_language, use_language
from facedown.jsonl import Json


async def warm_up(agent: Agent, game: AnyGame) -> None:
    """Return when the agent can answer quickly. Raises Unsolvable."""
    if not must_prepare(agent, game):
        return
    async with _one_at_a_time(asyncio.get_running_loop()):
        if must_prepare(agent, game):  # An earlier caller may have done it meanwhile.
            await _compile_in_worker(game)
            await asyncio.to_thread(agent.prepare, game)


def compile_expert(
    name: str, options: Json, file: GameFile | None = None, language: str = "en"
) -> None:
    """Fill the cache with what the game's expert needs for these options."""
    try:
        with use_language(language):
            registry.adopt(file)
            registry.expert(name).prepare(registry.open_game(name, options))
    except Unsolvable:  # The server must not try it again by itself.
        raise
    except Exception:  # Any other error is raised again where the expert is used.
        return


async def _compile_in_worker(game: AnyGame) -> None:
    with suppress(OSError, jobs.WorkerDied):  # Then the server compiles it itself.
        file = registry.file_of(game.name)
        await jobs.WARM_UPS.run(compile_expert, game.name, game.options, file, current_language())


@cache
def _one_at_a_time(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    """There is a lock for each event loop, because asyncio's locks cannot be shared."""
    return asyncio.Lock()
