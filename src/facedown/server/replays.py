"""The routes of the replay viewer: films of records, and playing on from a step of one."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import JSONResponse

from facedown import catalog
from facedown.engine.record import Record
from facedown.engine.replay import replay
from facedown.http.requests import read_body
from facedown.replays.film import cut, make_film, require_filmable
from facedown.tables import schemas
from facedown.tables.deps import Caller, FreshRoom, TheServices
from facedown.tables.manager import HUMAN
from facedown.tables.routes import RECORD, after_computer

LARGEST_UPLOAD = 4 * 1024 * 1024  # Bytes: the largest roster, and the longest film's moves.

router = APIRouter(tags=["replays"])

Made = TypeVar("Made")

# Films wait for each other, so that any number of them takes one thread from the games in play.
_STUDIO = ThreadPoolExecutor(max_workers=1, thread_name_prefix="facedown-film")
TAKES_A_RECORD = {
    "requestBody": {"required": True, "content": {RECORD: {"schema": {"type": "string"}}}}
}


async def _in_studio(work: Callable[[], Made]) -> Made:
    # The context holds the caller's language.
    return await asyncio.get_running_loop().run_in_executor(_STUDIO, copy_context().run, work)


async def _upload(
    request: Request,
    caller: Caller,
    file: Annotated[str, Query(description="What errors call the record.")] = "record",
) -> Record:
    """It asks for the caller so that nothing is read for a bad token."""
    content = await read_body(request, LARGEST_UPLOAD)
    record = (await _in_studio(lambda: replay(content, catalog.open_game, source=file))).record
    require_filmable(record)
    return record


Upload = Annotated[Record, Depends(_upload)]


@router.get("/tables/{id}/film", response_model=schemas.Film)
async def film_table(room: FreshRoom, caller: Caller) -> Response:
    """The film of a finished game."""
    table = room.table
    table.admit(caller)
    record = table.record()
    return await _in_studio(
        lambda: JSONResponse(make_film(record, table.controller_traces, table.replayable_agents))
    )


@router.post("/films", response_model=schemas.Film, openapi_extra=TAKES_A_RECORD)
async def film_record(record: Upload) -> Response:
    """The film of the record in the body, finished or not. Nothing is stored."""
    return await _in_studio(lambda: JSONResponse(make_film(record, whole=True)))


@router.post("/films/play", response_model=schemas.Table, openapi_extra=TAKES_A_RECORD)
async def play_on(
    services: TheServices,
    caller: Caller,
    record: Upload,
    *,
    step: int,
    opponent: str = HUMAN,
    seat: Annotated[int, Query(ge=0, le=1)] = 0,
    private: bool = False,
) -> Response:
    """A new table at which the first `step` moves of the record in the body have been made."""
    room = await services.tables.play_on(
        caller, cut(record, step), opponent=opponent, seat=seat, private=private
    )
    return await after_computer(room, caller)
