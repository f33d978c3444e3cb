"""The routes of the replay viewer: a record's frames, and playing on from one of its steps."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse

from facedown import jobs
from facedown.accounts.deps import Caller
from facedown.http.schemas import Film
from facedown.replays.film import cut, make_film
from facedown.tables.deps import TAKES_A_RECORD, FreshRoom, TheTables, UploadedRecord
from facedown.tables.manager import HUMAN
from facedown.tables.routes import reply_after_computer
from facedown.tables.schemas import Table

router = APIRouter(tags=["replays"])


@router.get("/tables/{id}/film", response_model=Film)
async def film_table(room: FreshRoom, caller: Caller) -> Response:
    """The replay of a finished game: the table and the log after every move."""
    table = room.table
    table.admit(caller)
    record = table.record()
    return await jobs.REPLAYS.run(
        lambda: JSONResponse(make_film(record, table.controller_traces, table.replayable_agents))
    )


@router.post("/films", response_model=Film, openapi_extra=TAKES_A_RECORD)
async def film_record(record: UploadedRecord) -> Response:
    """The replay of the record in the body, finished or not. Nothing is stored."""
    return await jobs.REPLAYS.run(lambda: JSONResponse(make_film(record, whole=True)))


@router.post("/films/play", response_model=Table, openapi_extra=TAKES_A_RECORD)
async def play_on(
    tables: TheTables,
    caller: Caller,
    record: UploadedRecord,
    *,
    step: int,
    opponent: str = HUMAN,
    seat: Annotated[int, Query(ge=0, le=1)] = 0,
    private: bool = False,
) -> Response:
    """A new table at which the first `step` moves of the record in the body have been made."""
    room = await tables.play_on(
        caller, cut(record, step), opponent=opponent, seat=seat, private=private
    )
    return await reply_after_computer(room, caller)
