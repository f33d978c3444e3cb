"""The routes of a table."""

from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from facedown.rooms.players import Player
from facedown.rooms.room import Room
from facedown.rooms.sight import glance, sight
from facedown.server import schemas
from facedown.server.callers import Caller, NamedRoom, TheHouse
from facedown.server.reading import JsonRoute

router = APIRouter(prefix="/tables", route_class=JsonRoute, tags=["tables"])

RECORD = "application/x-ndjson"


@router.post("", response_model=schemas.Table)
async def open_table(house: TheHouse, caller: Caller, body: schemas.NewTable) -> Response:
    room = await house.open_table(
        caller,
        body.game,
        body.options,
        opponent=body.opponent,
        seat=body.seat,
        private=body.private,
    )
    return await after_computer(room, caller)


@router.get("", response_model=schemas.Tables)
async def list_tables(house: TheHouse, caller: Caller, mine: Literal["playing"]) -> Response:
    """The caller's unfinished games, the latest first."""
    tables = await house.unfinished_tables(caller)
    return JSONResponse({"tables": [glance(table, caller) for table in tables]})


@router.get("/{id}", response_model=schemas.Table)
async def read_table(room: NamedRoom, caller: Caller) -> Response:
    return JSONResponse(sight(room.table, caller))


@router.post("/{id}/join", response_model=schemas.Table)
async def join_table(room: NamedRoom, caller: Caller) -> Response:
    """Take the free seat. A caller who has a seat keeps it."""
    await room.join(caller)
    return await after_computer(room, caller)


@router.post("/{id}/moves", response_model=schemas.Table)
async def make_move(room: NamedRoom, caller: Caller, body: schemas.Move) -> Response:
    """Answers once the move is on disk. Sending the same `turn` and move again is harmless."""
    await room.play(caller, body.move, body.turn)
    return await after_computer(room, caller)


@router.post("/{id}/draft", response_model=schemas.Table)
async def edit_draft(room: NamedRoom, caller: Caller, body: schemas.Command) -> Response:
    """Give the game's editor a command. When the editor has its move, that move is made."""
    await room.edit(caller, body.command)
    return await after_computer(room, caller)


@router.post("/{id}/again", response_model=schemas.Table)
async def start_again(house: TheHouse, room: NamedRoom, caller: Caller) -> Response:
    """A new table with the same players, seats and options. An unfinished game is abandoned."""
    return await after_computer(await house.room(await room.start_again(caller)), caller)


@router.post("/{id}/leave", response_model=schemas.Table)
async def leave_table(room: NamedRoom, caller: Caller) -> Response:
    """Abandon an unfinished game."""
    await room.leave(caller)
    return JSONResponse(sight(room.table, caller))


@router.get(
    "/{id}/record",
    response_class=Response,
    responses={200: {"content": {RECORD: {"schema": {"type": "string"}}}}},
)
async def read_record(room: NamedRoom, caller: Caller) -> Response:
    """The record of a finished game, in JSON Lines."""
    room.table.admit(caller)
    return Response(room.table.record().text(), media_type=f"{RECORD}; charset=utf-8")


async def after_computer(room: Room, caller: Player) -> Response:
    await room.wait_for_computer()
    return JSONResponse(sight(room.table, caller))
