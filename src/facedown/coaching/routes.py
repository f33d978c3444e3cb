"""The coach's routes: hints, reviews, games on paper and progress."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from facedown.accounts.deps import Caller
from facedown.coach.schemas import GradedMove, Page, Position, Review
from facedown.coaching import schemas
from facedown.coaching.progress import Progress
from facedown.coaching.service import CoachService, OnProgress
from facedown.coaching.streaming import ProgressResponse
from facedown.engine.list_game import ListGame
from facedown.http.deps import open_named_game, service
from facedown.http.requests import JSON_LINES_CONTENT, JsonRoute
from facedown.tables.deps import TAKES_A_RECORD, FreshRoom, UploadedRecord
from facedown.uploads.deps import TheUploads

router = APIRouter(route_class=JsonRoute, tags=["coach"])

TheCoach = Annotated[CoachService, service("coach")]
TheProgress = Annotated[Progress, service("progress")]

OR_IN_LINES: dict[int | str, dict[str, Any]] = {200: {"content": JSON_LINES_CONTENT}}


@router.get("/tables/{id}/hint", response_model=schemas.TableHint)
async def ask_for_hint(coach: TheCoach, room: FreshRoom, caller: Caller) -> Response:
    """A hint for the caller's move, from what their seat knows."""
    return JSONResponse(await coach.hint(caller, room))


@router.get("/tables/{id}/review", response_model=Review, responses=OR_IN_LINES)
async def review_table(
    coach: TheCoach, progress: TheProgress, room: FreshRoom, caller: Caller
) -> Response:
    """The review of a finished game."""
    table = room.table
    table.admit(caller)
    record = table.record()

    async def review(on_progress: OnProgress) -> Review:
        found = await coach.review(caller, record, on_progress)
        await progress.learn_from(table, found)
        return found

    return ProgressResponse("review", review)


@router.post("/reviews", response_model=Review, responses=OR_IN_LINES, openapi_extra=TAKES_A_RECORD)
async def review_record(coach: TheCoach, caller: Caller, record: UploadedRecord) -> Response:
    """The review of the record in the body, finished or not. Nothing is stored."""
    return ProgressResponse("review", partial(coach.review_upload, caller, record))


@router.post("/reviews/position", response_model=Position, openapi_extra=TAKES_A_RECORD)
async def read_position(
    coach: TheCoach, caller: Caller, record: UploadedRecord, step: int
) -> Response:
    """What the player of the record's move number `step` was asked."""
    return JSONResponse(await coach.position(caller, record, step))


@router.post("/reviews/retry", response_model=GradedMove, openapi_extra=TAKES_A_RECORD)
async def retry_move(
    coach: TheCoach, caller: Caller, record: UploadedRecord, step: int, move: str
) -> Response:
    """The grade of another move in the place of the record's move number `step`."""
    return JSONResponse(await coach.retry(caller, record, step, move))


@router.post("/games/{name}/paper", response_model=Page)
async def help_on_paper(
    coach: TheCoach, uploads: TheUploads, caller: Caller, name: str, body: schemas.Paper
) -> Response:
    """Where a game played elsewhere stands after these entries. Nothing is stored."""
    game = await uploads.load_lists(await open_named_game(name, body.options))
    if isinstance(game, ListGame):
        game = game.excerpt(body.entries)
    return JSONResponse(await coach.paper(caller, game, body.entries, body.settings))


@router.get("/progress", response_model=schemas.Progress)
async def read_progress(progress: TheProgress, caller: Caller) -> Response:
    """The caller's results, best scores and loss a move. Ask again while any are `pending`."""
    return JSONResponse(await progress.of(caller))


@router.get("/tables/{id}/next-level", response_model=schemas.NextLevel)
async def suggest_level(progress: TheProgress, room: FreshRoom, caller: Caller) -> Response:
    """The agent to try next, if the caller's win at this table was one of several."""
    return JSONResponse(schemas.NextLevel(agent=await progress.next_level(caller, room.table)))
