"""The routes of the inspector: a game's automata, and what they did at one table."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse

from facedown import jobs
from facedown.accounts.deps import Caller
from facedown.http.deps import named_spec
from facedown.http.requests import JsonRoute
from facedown.inspector.describe import describe
from facedown.inspector.schemas import Design, Log
from facedown.inspector.svg import diagrams_of
from facedown.tables.deps import FreshRoom

router = APIRouter(route_class=JsonRoute, tags=["automata"])

_Start = Annotated[int, Query(alias="from", ge=0, le=2**31)]


@router.get("/games/{name}/automata", response_model=Design)
async def read_automata(name: str) -> Response:
    """The game's automata, as `facedown automata` prints them."""
    return JSONResponse(describe(named_spec(name)))


@router.get("/games/{name}/diagrams", response_model=dict[str, str])
async def read_diagrams(name: str) -> Response:
    """The diagrams of the game's automata as SVG, by file name, such as `A3.svg`."""
    return JSONResponse(await jobs.REPLAYS.run(diagrams_of, named_spec(name)))


@router.get("/tables/{id}/log", response_model=Log)
async def read_table_log(room: FreshRoom, caller: Caller, start: _Start = 0) -> Response:
    """The steps of the automata that the caller may know: all of them, once the record is open."""
    return JSONResponse(await room.trace_cache.read(room.table, caller, start))
