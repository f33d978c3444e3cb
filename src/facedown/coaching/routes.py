"""The coach's routes: hints, reviews, games on paper and progress."""

from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from facedown.coaching import schemas
from facedown.coaching.reviewers import Tell
from facedown.coaching.streaming import LINES, ProgressResponse
from facedown.http.requests import JsonRoute
from facedown.jsonl import Json
from facedown.server.games import open_named_game
from facedown.server.replays import TAKES_A_RECORD, Upload
from facedown.tables.deps import Caller, FreshRoom, TheServices

router = APIRouter(route_class=JsonRoute, tags=["coach"])

_OR_IN_LINES: dict[int | str, dict[str, Any]] = {
    200: {"content": {LINES: {"schema": {"type": "string"}}}}
}


@router.get("/tables/{id}/hint", response_model=schemas.TableHint)
async def ask_for_hint(services: TheServices, room: FreshRoom, caller: Caller) -> Response:
    """A hint for the caller's move, from what their seat knows."""
    return JSONResponse(await services.coach.hint(caller, room))


@router.get("/tables/{id}/review", response_model=schemas.Review, responses=_OR_IN_LINES)
async def review_table(services: TheServices, room: FreshRoom, caller: Caller) -> Response:
    """The review of a finished game."""
    table = room.table
    table.admit(caller)
    record = table.record()

    async def review(tell: Tell) -> Json:
        found = await services.coach.review(caller, record, tell)
        await services.progress.learn_from(table, found)
        return found

    return ProgressResponse("review", review)


@router.post(
    "/reviews", response_model=schemas.Review, responses=_OR_IN_LINES, openapi_extra=TAKES_A_RECORD
)
async def review_record(services: TheServices, caller: Caller, record: Upload) -> Response:
    """The review of the record in the body, finished or not. Nothing is stored."""
    return ProgressResponse("review", lambda tell: services.coach.review(caller, record, tell))


@router.post("/reviews/position", response_model=schemas.Position, openapi_extra=TAKES_A_RECORD)
async def read_position(
    services: TheServices, caller: Caller, record: Upload, step: int
) -> Response:
    """What the player of the record's move number `step` was asked."""
    return JSONResponse(await services.coach.position(caller, record, step))


@router.post("/reviews/retry", response_model=schemas.GradedMove, openapi_extra=TAKES_A_RECORD)
async def retry_move(
    services: TheServices, caller: Caller, record: Upload, step: int, move: str
) -> Response:
    """The grade of another move in the place of the record's move number `step`."""
    return JSONResponse(await services.coach.retry(caller, record, step, move))


@router.post("/games/{name}/paper", response_model=schemas.Page)
async def help_on_paper(
    services: TheServices, caller: Caller, name: str, body: schemas.Paper
) -> Response:
    """Where a game played elsewhere stands after these entries. Nothing is stored."""
    game = await services.uploads.load_lists(await open_named_game(name, body.options))
    game = game.excerpt(body.entries)
    return JSONResponse(await services.coach.paper(caller, game, body.entries, body.settings))


@router.get("/progress", response_model=schemas.Progress)
async def read_progress(services: TheServices, caller: Caller) -> Response:
    """The caller's results, best scores and loss a move. Ask again while any are `pending`."""
    return JSONResponse(await services.progress.of(caller))


@router.get("/tables/{id}/next-level", response_model=schemas.NextLevel)
async def suggest_level(services: TheServices, room: FreshRoom, caller: Caller) -> Response:
    """The agent to try next, if the caller's win at this table was one of several."""
    return JSONResponse({"agent": await services.progress.next_level(caller, room.table)})
