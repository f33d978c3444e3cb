"""The HTTP routes for opening, joining and playing at a table.

They return a `JSONResponse`, so that FastAPI does not validate again what mypy has checked.
"""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse

from facedown.accounts.deps import Caller
from facedown.accounts.service import Player
from facedown.http.requests import JSON_LINES, JSON_LINES_CONTENT, JsonRoute
from facedown.tables import schemas
from facedown.tables.deps import FreshRoom, NamedRoom, TheTables
from facedown.tables.room import Room
from facedown.tables.views import invitation, table_summary, table_view
from facedown.uploads.deps import TheUploads

router = APIRouter(prefix="/tables", route_class=JsonRoute, tags=["tables"])

LONGEST_PAGE = 100


@router.post("", response_model=schemas.Table)
async def open_table(tables: TheTables, caller: Caller, body: schemas.NewTable) -> Response:
    room = await tables.open_table(
        caller,
        body.game,
        body.options,
        opponent=body.opponent,
        seat=body.seat,
        private=body.private,
        clock=body.clock,
        hints=body.hints,
    )
    return await reply_after_computer(room, caller)


@router.get("", response_model=schemas.Tables)
async def list_tables(
    tables: TheTables,
    caller: Caller,
    mine: Literal["playing", "finished"],
    before: datetime | None = None,
    limit: Annotated[int, Query(ge=1, le=LONGEST_PAGE)] = 20,
) -> Response:
    """The caller's games, the latest first. `before` and `limit` page through finished ones."""
    if mine == "playing":
        found = await tables.unfinished_tables(caller)
    else:
        moment = before.replace(tzinfo=before.tzinfo or UTC).timestamp() if before else None
        found = await tables.finished_tables(caller, moment, limit)
    return JSONResponse(schemas.Tables(tables=[table_summary(table, caller) for table in found]))


@router.get("/{id}", response_model=schemas.Table)
async def read_table(room: FreshRoom, caller: Caller) -> Response:
    room.touch(caller)
    return JSONResponse(table_view(room.table, caller))


@router.get("/{id}/invitation", response_model=schemas.Invitation)
async def read_invitation(room: FreshRoom, caller: Caller) -> Response:
    """The game and terms of a table that the caller could join."""
    return JSONResponse(invitation(room.table, caller))


@router.post("/{id}/join", response_model=schemas.Table)
async def join_table(room: NamedRoom, caller: Caller) -> Response:
    """Take the free seat. A caller who has a seat keeps it."""
    await room.join(caller)
    return await reply_after_computer(room, caller)


@router.post("/{id}/moves", response_model=schemas.Table)
async def make_move(room: NamedRoom, caller: Caller, body: schemas.Move) -> Response:
    """Answers once the move is on disk. Sending the same `turn` and move again is harmless."""
    await room.play(caller, body.move, body.turn, by_bot=body.bot)
    return await reply_after_computer(room, caller)


@router.post("/{id}/draft", response_model=schemas.Table)
async def edit_draft(room: NamedRoom, caller: Caller, body: schemas.Command) -> Response:
    """Give the game's editor a command. When the editor has its move, that move is made."""
    await room.edit(caller, body.command)
    return await reply_after_computer(room, caller)


@router.post("/{id}/stand-in", response_model=schemas.Table)
async def hand_over(room: NamedRoom, caller: Caller, body: schemas.StandIn) -> Response:
    """Hand the caller's seat to the computer, or take it back."""
    await room.hand_over(caller, body.agent)
    return JSONResponse(table_view(room.table, caller))


@router.post("/{id}/rematch", response_model=schemas.Table)
async def offer_rematch(tables: TheTables, room: NamedRoom, caller: Caller) -> Response:
    """After a game, a new table with the seats swapped. A person accepts by the same call."""
    return await reply_after_computer(await tables.follow(room, caller, swap=True), caller)


@router.post("/{id}/again", response_model=schemas.Table)
async def start_again(tables: TheTables, room: NamedRoom, caller: Caller) -> Response:
    """As a rematch, but with the same seats. An unfinished game is abandoned."""
    return await reply_after_computer(await tables.follow(room, caller, swap=False), caller)


@router.post("/{id}/leave", response_model=schemas.Table)
async def leave_table(room: NamedRoom, caller: Caller) -> Response:
    """Abandon an unfinished game."""
    await room.leave(caller)
    return JSONResponse(table_view(room.table, caller))


@router.get(
    "/{id}/record", response_class=Response, responses={200: {"content": JSON_LINES_CONTENT}}
)
async def read_record(uploads: TheUploads, room: FreshRoom, caller: Caller) -> Response:
    """The record of a finished game, in JSON Lines. Only a list's owner gets all of its rows."""
    table = room.table
    table.admit(caller)
    record = table.record()
    if await uploads.owns(caller, table.match.game):
        record = replace(record, game=table.match.game)
    return Response(record.text(), media_type=f"{JSON_LINES}; charset=utf-8")


async def reply_after_computer(room: Room, caller: Player) -> Response:
    """The caller's view of the table, after waiting for any move that the computer has to make."""
    await room.wait_for_computer()
    return JSONResponse(table_view(room.table, caller))
