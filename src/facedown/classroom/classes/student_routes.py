"""HTTP routes for a class's students: lists, slips and personal data."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from starlette.datastructures import URL

from facedown.accounts.deps import Caller, ThePlayers
from facedown.classroom.access import EditableClass, TaughtClass, TheDatabase
from facedown.classroom.classes import export, schemas
from facedown.classroom.classes.deps import TheClasses
from facedown.classroom.classes.importing import Entry, OtherName
from facedown.classroom.classes.reading import LARGEST_LIST, Choices
from facedown.classroom.students import Student
from facedown.environment import Environment
from facedown.errors import BadInput
from facedown.http.deps import service
from facedown.http.requests import BINARY, JsonRoute, read_body
from facedown.http.sharing import home_for_others, link_to
from facedown.spreadsheets import WORKBOOKS
from facedown.tables.deps import TheTables

router = APIRouter(prefix="/classes/{class_id}", route_class=JsonRoute)

_TAKES_A_LIST = {"requestBody": {"required": True, "content": {"application/octet-stream": BINARY}}}
_ZIP = "application/zip"


async def _choices(
    encoding: str | None = None,
    has_header: bool | None = None,
    id_column: Annotated[str | None, Query(description="A column's title.")] = None,
    make_up_ids: Annotated[bool, Query(description="For a list of names alone.")] = False,
    name_column: Annotated[list[str] | None, Query(description="It may be repeated.")] = None,
) -> Choices:
    return Choices(encoding, has_header, "" if make_up_ids else id_column, name_column or ())


_Choices = Annotated[Choices, Depends(_choices)]


@router.get("/students")
async def list_students(classes: TheClasses, taught: TaughtClass) -> schemas.ClassMembers:
    """The class's students, by name."""
    return {
        "students": [
            {
                **_account(member.student),
                "nickname": member.student.nickname,
                "has_slip": member.has_slip,
                "has_password": member.has_password,
                "is_teacher": member.is_teacher,
            }
            for member in await classes.members(taught.id)
        ]
    }


@router.get("/accounts")
async def list_other_accounts(classes: TheClasses, taught: EditableClass) -> schemas.ClassAccounts:
    """The accounts on this server that could be put into the class."""
    others = await classes.other_accounts(taught.id)
    return {
        "accounts": [
            {"id": x.player_id, "student_id": x.student_id, "name": x.name} for x in others
        ]
    }


@router.post("/students", status_code=HTTPStatus.NO_CONTENT)
async def add_students(
    classes: TheClasses, taught: EditableClass, body: schemas.ChosenStudents
) -> None:
    """Put existing accounts into the class."""
    await classes.add_accounts(taught.id, body.students)


@router.post("/list/preview", openapi_extra=_TAKES_A_LIST)
async def preview_list(
    request: Request, classes: TheClasses, taught: EditableClass, choices: _Choices
) -> schemas.ListPreview:
    """How the class list in the body is read. Choices that are left out are guessed."""
    content = await read_body(request, LARGEST_LIST)
    reading, entries = await classes.preview(taught.id, content, choices)
    return {
        "columns": [{"title": x, "example": text} for x, text in reading.examples.items()],
        "has_header": bool(reading.choices.has_header),
        "id_column": reading.choices.id_column,
        "name_columns": list(reading.choices.name_columns),
        "is_text": not content.startswith(WORKBOOKS),
        "students": list(map(_listed, entries)),
        "fault": reading.fault,
    }


@router.post("/list", openapi_extra=_TAKES_A_LIST, status_code=HTTPStatus.NO_CONTENT)
async def import_list(
    request: Request,
    classes: TheClasses,
    taught: EditableClass,
    choices: _Choices,
    other_name: Annotated[
        OtherName, Query(description="For an id that an account of another name has.")
    ] = "skip",
) -> None:
    """Do what the preview showed. Sending the same list again is harmless."""
    await classes.import_list(
        taught.id, await read_body(request, LARGEST_LIST), choices, other_name
    )


@router.post("/slips")
async def issue_slips(
    request: Request, classes: TheClasses, taught: EditableClass, body: schemas.SlipOrder
) -> schemas.Slips:
    """New sign-in slips, which cannot be asked for again. Guests and teachers get none."""
    home = home_for_others(request)
    issued = await classes.issue_slips(taught.id, body.students, replace=body.replace)
    return await asyncio.to_thread(_slips, home, issued)


@router.post("/students/{player_id}/reset")
async def reset_student(
    request: Request, classes: TheClasses, taught: EditableClass, player_id: str
) -> schemas.Slips:
    """End a student's password, slip and sign-ins. The reply has their new slip."""
    return _slips(home_for_others(request), [await classes.reset(taught.id, player_id)])


@router.post("/students/{player_id}/names", status_code=HTTPStatus.NO_CONTENT)
async def rename_student(
    classes: TheClasses, taught: EditableClass, player_id: str, body: schemas.StudentNames
) -> None:
    """Change a student's name everywhere, and their nickname in this class."""
    await classes.rename(taught.id, player_id, body.name, body.nickname)


@router.delete("/students/{player_id}", status_code=HTTPStatus.NO_CONTENT)
async def remove_student(classes: TheClasses, taught: EditableClass, player_id: str) -> None:
    """Take a student out of the class. Their account and their games stay."""
    await classes.remove(taught.id, player_id)


@router.get(
    "/students/{player_id}/export",
    response_class=Response,
    responses={200: {"content": {_ZIP: BINARY}}},
)
async def export_student(
    database: TheDatabase,
    tables: TheTables,
    environment: Annotated[Environment, service("environment")],
    taught: TaughtClass,
    player_id: str,
) -> Response:
    """A zip file of a student's data: `student.json`, their games' records and their bots."""
    content = await export.student_zip(database, tables, taught, player_id, environment.now())
    return Response(content, media_type=_ZIP)


@router.get("/students/{player_id}/erasure")
async def plan_erasure(
    classes: TheClasses, caller: Caller, taught: TaughtClass, player_id: str
) -> schemas.ErasurePlan:
    """What erasing this student would do."""
    plan = await classes.plan_erasure(caller, taught.id, player_id)
    return {"whole": plan.whole, "other_classes": plan.other_classes}


@router.post("/students/{player_id}/erasure", status_code=HTTPStatus.NO_CONTENT)
async def erase_student(
    *,
    classes: TheClasses,
    players: ThePlayers,
    tables: TheTables,
    caller: Caller,
    taught: TaughtClass,
    player_id: str,
    body: schemas.ErasureOrder,
) -> None:
    """Erase a student for good. Their opponents keep the games, with no name in that seat."""
    await classes.erase(caller, taught.id, player_id, whole=body.whole)
    if body.whole:  # Nobody is left waiting for their move.
        erased = await players.find(player_id)
        for table in await tables.unfinished_tables(erased):
            with suppress(BadInput):
                await (await tables.room(table.id)).leave(erased)


def _account(student: Student) -> schemas.ClassAccount:
    return {"id": student.id, "student_id": student.student_id, "name": student.name}


def _listed(entry: Entry) -> schemas.ListEntry:
    student, account, status = entry
    return {
        "student_id": account.student_id if account else student.student_id or None,
        "name": student.name,
        "status": status,
        "account_name": account.name if account else None,
        "sets_password": account is None and bool(student.password),
    }


def _slips(home: URL, issued: Sequence[tuple[Student, str]]) -> schemas.Slips:
    # A browser sends no fragment, so the code stays out of every log.
    return {
        "slips": [
            {**_account(student), "code": code, "link": link_to(home, f"slip#{code}", mask=2)}
            for student, code in issued
        ]
    }
