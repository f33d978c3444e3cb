"""The routes of a class's overview, and of its students' games. All are for its teachers."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse

from facedown import jobs
from facedown.classroom.access import TaughtClass
from facedown.classroom.overview import schemas
from facedown.classroom.overview.service import Overview
from facedown.engine.turn import SEATS
from facedown.http.deps import service
from facedown.http.requests import JSON_LINES, JSON_LINES_CONTENT, JsonRoute
from facedown.http.schemas import Film
from facedown.replays.film import make_film

router = APIRouter(prefix="/classes/{class_id}", route_class=JsonRoute, tags=["overview"])

TheOverview = Annotated[Overview, service("overview")]

LAST_PAGE = 1_000_000


@router.get("/overview", response_model=schemas.ClassOverview)
async def read_overview(overview: TheOverview, taught: TaughtClass) -> Response:
    """Every student's results and loss a move, and the class's most common mistakes."""
    return JSONResponse(await overview.of_class(taught.id))


@router.get("/students/{player_id}/games", response_model=schemas.StudentGames)
async def list_student_games(
    overview: TheOverview,
    taught: TaughtClass,
    player_id: str,
    page: Annotated[int, Query(ge=1, le=LAST_PAGE)] = 1,
) -> Response:
    """A page of one student's games."""
    return JSONResponse(await overview.of_student(taught.id, player_id, page))


@router.get("/games/{table_id}", response_model=schemas.MemberSeat)
async def read_student_seat(overview: TheOverview, taught: TaughtClass, table_id: str) -> Response:
    """The seat from which to look at a student's game, and which players are guests."""
    table, seat = await overview.table(taught.id, table_id)
    guests = [at in table.occupants and table.occupants[at].is_guest for at in SEATS]
    return JSONResponse(schemas.MemberSeat(seat=seat, guests=guests))


@router.get("/games/{table_id}/film", response_model=Film)
async def film_student_game(overview: TheOverview, taught: TaughtClass, table_id: str) -> Response:
    """The replay of a student's finished game, even at a private table. Not while it is closed."""
    table, _seat = await overview.table(taught.id, table_id)
    record = table.record()
    return await jobs.REPLAYS.run(
        lambda: JSONResponse(make_film(record, table.controller_traces, table.replayable_agents))
    )


@router.get(
    "/games/{table_id}/record",
    response_class=Response,
    responses={200: {"content": JSON_LINES_CONTENT}},
)
async def read_student_record(
    overview: TheOverview, taught: TaughtClass, table_id: str
) -> Response:
    """The same game's record, in JSON Lines. Of a list, it holds only the rows that came up."""
    table, _seat = await overview.table(taught.id, table_id)
    return Response(table.record().text(), media_type=f"{JSON_LINES}; charset=utf-8")
