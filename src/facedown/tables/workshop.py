"""Gets experts ready without holding up any other table."""

import asyncio
import json
import sys
from contextlib import suppress

from facedown import catalog
from facedown.engine.agent import Agent
from facedown.engine.expert import must_prepare
from facedown.engine.game import AnyGame


class Workshop:
    def __init__(self) -> None:
        self._bench = asyncio.Lock()  # One at a time, as compiling takes a core and much memory.

    async def prepare(self, agent: Agent, game: AnyGame) -> None:
        if not must_prepare(agent, game):
            return
        async with self._bench:
            if must_prepare(agent, game):
                # A thread that compiles would fight the event loop for the interpreter. Another
                # process does not, and leaves its work in the cache for this one to load.
                with suppress(OSError):
                    await _compile_elsewhere(game)
                await asyncio.to_thread(agent.prepare, game)


async def _compile_elsewhere(game: AnyGame) -> None:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__, game.name, json.dumps(game.options)),
        stdin=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.DEVNULL,  # A fault comes again when we load it ourselves.
    )
    try:
        await process.wait()
    finally:
        if process.returncode is None:
            process.kill()


if __name__ == "__main__":
    name, options = sys.argv[1:]
    catalog.expert(name).prepare(catalog.open_game(name, json.loads(options)))
