"""The routes for bot homework. The assignment itself is set like any other."""

import asyncio
import json
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from facedown import jobs, registry
from facedown.accounts.deps import Caller
from facedown.classroom.access import AttendedClass, OwnClass, TaughtClass, TheDatabase
from facedown.classroom.assignments import models
from facedown.classroom.assignments.routes import TheEnvironment
from facedown.classroom.homework import files, import_grading, reports, schemas
from facedown.classroom.homework.service import Homework, Opened, version_title
from facedown.classroom.homework.workers import BotWorkers
from facedown.engine.replay import replay
from facedown.errors import Forbidden
from facedown.http.deps import service
from facedown.http.downloads import attachment
from facedown.http.requests import BINARY, JsonRoute
from facedown.http.schemas import Film
from facedown.i18n import _
from facedown.replays.film import make_film

router = APIRouter(prefix="/classes/{class_id}", route_class=JsonRoute, tags=["bots"])

TheHomework = Annotated[Homework, service("homework")]
TheWorkers = Annotated[BotWorkers, service("bot_workers")]

_ONE = "/bots/{homework_id}"
_VERSION = _ONE + "/versions/{version_id}"
_BYTES, _ZIP = "application/octet-stream", "application/zip"
_FILES = {"type": "object", "properties": {"files": {"type": "array", "items": BINARY["schema"]}}}
_TAKES_FILES = {
    "requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FILES}}}
}


async def _opened(
    homework: TheHomework, caller: Caller, own: OwnClass, homework_id: str, version_id: str
) -> Opened:
    return await homework.open(caller, own, homework_id, version_id)


TheVersion = Annotated[Opened, Depends(_opened)]


@router.get("/bot-support")
async def read_bot_support(workers: TheWorkers, _taught: TaughtClass) -> schemas.BotSupport:
    """Whether this server can run bots, and in which languages."""
    return await workers.support()


@router.get(_ONE)
async def read_class_bots(
    database: TheDatabase,
    environment: TheEnvironment,
    workers: TheWorkers,
    taught: TaughtClass,
    homework_id: str,
) -> schemas.ClassBots:
    """Each student's grade, their latest version and the one that counts, and the flags."""
    support, now = await workers.support(), environment.now()
    return await database.read(
        lambda db: reports.for_teacher(db, taught, homework_id, support=support, now=now)
    )


@router.get(_ONE + "/students/{player_id}")
async def read_student_bots(
    *,
    database: TheDatabase,
    environment: TheEnvironment,
    workers: TheWorkers,
    taught: TaughtClass,
    homework_id: str,
    player_id: str,
) -> schemas.StudentBots:
    """One student's versions, as the student sees them."""
    support, now = await workers.support(), environment.now()
    return await database.read(
        lambda db: reports.for_student(db, taught, homework_id, player_id, support=support, now=now)
    )


@router.get(_ONE + "/own")
async def read_own_bots(
    *,
    database: TheDatabase,
    environment: TheEnvironment,
    workers: TheWorkers,
    caller: Caller,
    own: OwnClass,
    homework_id: str,
) -> schemas.StudentBots:
    """The caller's versions. Ask again while one `is_busy`."""
    if own.role != "student":
        raise Forbidden(_("Only a student of this class may do this."))
    support, now = await workers.support(), environment.now()
    return await database.read(
        lambda db: reports.for_student(db, own, homework_id, caller.id, support=support, now=now)
    )


@router.post(_ONE + "/versions", openapi_extra=_TAKES_FILES)
async def upload_bot(
    *,
    request: Request,
    database: TheDatabase,
    homework: TheHomework,
    caller: Caller,
    attended: AttendedClass,
    homework_id: str,
) -> schemas.OpenedVersion:
    """Store a bot's file, files or zip file, to be checked. Sending it again is harmless."""
    await database.read(lambda db: models.find_bots(db, attended.id, homework_id))
    new = await homework.upload(caller, attended, homework_id, await files.read_upload(request))
    return (await database.read(lambda db: reports.opened(db, [new])))[0]


@router.get(
    _ONE + "/starters/{language}",
    response_class=Response,
    responses={200: {"content": {_BYTES: BINARY}}},
)
async def download_starter(
    homework: TheHomework, own: OwnClass, homework_id: str, language: str
) -> Response:
    """`language` is `py`, `js`, `java` or `cpp`."""
    name, content = await homework.starter(own, homework_id, language)
    return attachment(content, _BYTES, name, name)


@router.get(
    _ONE + "/download", response_class=Response, responses={200: {"content": {_ZIP: BINARY}}}
)
async def download_class_bots(
    database: TheDatabase, taught: TaughtClass, homework_id: str
) -> Response:
    """A zip file with a folder for each student, as `facedown grade` and `tournament` take it."""
    sources = await database.read(lambda db: reports.sources(db, taught, homework_id))
    content = await asyncio.to_thread(files.zipped, sources)
    return attachment(content, _ZIP, "bots.zip", "bots.zip")


@router.get(
    _VERSION + "/download", response_class=Response, responses={200: {"content": {_BYTES: BINARY}}}
)
async def download_version(homework: TheHomework, opened: TheVersion) -> Response:
    """The upload, byte for byte."""
    return attachment(await homework.part(opened, "upload"), _BYTES, opened.version.file, "bot")


@router.get(_VERSION + "/source")
async def read_source(homework: TheHomework, opened: TheVersion) -> schemas.BotSource:
    await import_grading()
    return {
        "student": reports.author(opened.author),
        "version": reports.brief(opened.version),
        "files": await homework.source(opened),
    }


@router.get(_VERSION + "/film", response_model=Film)
async def film_check(homework: TheHomework, opened: TheVersion) -> Response:
    """The replay of the version's first game, or of the one in which it failed its check."""
    content = await homework.part(opened, "record")
    seat = json.loads(await homework.part(opened, "check"))["seat"]

    def film() -> Response:
        record = replay(content, registry.open_game, source="record").record
        bot, other = version_title(opened.version), record.players[1 - seat]
        players = (other, bot) if seat else (bot, other)
        return JSONResponse(make_film(replace(record, players=players)))

    return await jobs.REPLAYS.run(film)


@router.get(_VERSION + "/feedback", response_class=HTMLResponse)
async def download_feedback(homework: TheHomework, opened: TheVersion) -> Response:
    """The feedback as one self-contained page."""
    page = (await homework.feedback(opened)).encode()
    return attachment(page, "text/html", "feedback.html", "feedback.html")
