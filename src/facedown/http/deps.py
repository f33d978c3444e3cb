"""FastAPI dependencies that any feature may use: a service, and the game that a path names."""

import asyncio
from typing import Any

from fastapi import Depends, HTTPException
from starlette.requests import HTTPConnection

from facedown import registry
from facedown.engine.game import AnyGame
from facedown.engine.spec import GameSpec
from facedown.errors import BadOptions
from facedown.jsonl import Json


def service(name: str) -> Any:
    """A dependency on one attribute of the server's `Services`, which no feature may import."""

    async def find(connection: HTTPConnection) -> Any:
        return getattr(connection.app.state.services, name)

    return Depends(find)


def named_spec(name: str) -> GameSpec:
    """The spec of the game that a path names, or a 404."""
    try:
        return registry.spec(name)
    except BadOptions as error:
        raise HTTPException(404, str(error)) from None


async def open_named_game(name: str, options: Json) -> AnyGame:
    """Runs in a thread, because it can take a search to learn whether options are possible."""
    return await asyncio.to_thread(named_spec(name).game, options)
