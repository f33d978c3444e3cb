"""FastAPI dependencies: the table manager, the room that a path names, and an uploaded record."""

from typing import Annotated

from fastapi import Depends, Query, Request

from facedown import jobs, registry
from facedown.accounts.deps import Caller
from facedown.engine.record import Record
from facedown.engine.replay import replay
from facedown.http.deps import service
from facedown.http.requests import JSON_LINES_CONTENT, read_body
from facedown.replays.film import require_filmable
from facedown.tables.manager import TableManager
from facedown.tables.room import Room

LARGEST_RECORD = 4 * 1024 * 1024  # Bytes: the largest uploaded list, and the longest replay.
# The `openapi_extra` of a route that takes an `UploadedRecord`.
TAKES_A_RECORD = {"requestBody": {"required": True, "content": JSON_LINES_CONTENT}}

TheTables = Annotated[TableManager, service("tables")]


async def _room(tables: TheTables, caller: Caller, id: str) -> Room:
    """Depends on the caller so that no table is looked up for a bad token."""
    return await tables.room(id)


NamedRoom = Annotated[Room, Depends(_room)]


async def _refreshed(room: NamedRoom) -> Room:
    await room.refresh()
    return room


# For routes that only read. A write needs no refresh: it conflicts if its table is out of date.
FreshRoom = Annotated[Room, Depends(_refreshed)]


async def _record(
    request: Request,
    caller: Caller,
    file: Annotated[str, Query(description="What errors call the record.")] = "record",
) -> Record:
    """Depends on the caller so that no body is read for a bad token."""
    content = await read_body(request, LARGEST_RECORD)
    match = await jobs.REPLAYS.run(lambda: replay(content, registry.open_game, source=file))
    require_filmable(match.record)
    return match.record


UploadedRecord = Annotated[Record, Depends(_record)]
