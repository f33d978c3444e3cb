"""The routes of the inspector: a game's automata, and what they did at one table."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.responses import JSONResponse

from facedown.errors import BadOptions
from facedown.http.requests import JsonRoute
from facedown.inspector.describe import describe_game
from facedown.tables.deps import Caller, FreshRoom

router = APIRouter(route_class=JsonRoute, tags=["automata"])

_Start = Annotated[int, Query(alias="from", ge=0, le=2**31)]


@router.get("/games/{name}/automata")
async def read_automata(name: str) -> Response:
    """The game's automata, as `facedown automata` prints them."""
    try:
        return JSONResponse(describe_game(name))
    except BadOptions as error:
        raise HTTPException(404, str(error)) from None


@router.get("/tables/{id}/log")
async def read_table_log(room: FreshRoom, caller: Caller, start: _Start = 0) -> Response:
    """The steps of the automata that the caller may know: all of them, once the game is over."""
    return JSONResponse(await room.trace_cache.read(room.table, caller, start))
