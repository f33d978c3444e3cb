"""The routes for assignments and the gradebook."""

import asyncio
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Response

from facedown import spreadsheets
from facedown.accounts.deps import Caller
from facedown.classroom.access import (
    AttendedClass,
    EditableClass,
    OwnClass,
    TaughtClass,
    TheDatabase,
)
from facedown.classroom.assignments import gradebook, reports, schemas
from facedown.classroom.assignments.service import Assignments
from facedown.environment import Environment
from facedown.http.deps import service
from facedown.http.downloads import attachment
from facedown.http.requests import BINARY, JsonRoute
from facedown.tables.routes import reply_after_computer
from facedown.tables.schemas import Table

router = APIRouter(route_class=JsonRoute, tags=["assignments"])

TheAssignments = Annotated[Assignments, service("assignments")]
TheEnvironment = Annotated[Environment, service("environment")]

_ALL = "/classes/{class_id}/assignments"
_ONE = _ALL + "/{assignment_id}"
_CSV = "text/csv"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@router.get("/assignments")
async def read_own_work(
    database: TheDatabase, environment: TheEnvironment, caller: Caller
) -> schemas.OwnWork:
    """The open assignments and the running event of each class that the caller studies in."""
    return await database.read(lambda x: reports.own_work(x, caller.id, environment.now()))


@router.get(_ALL)
async def list_assignments(
    database: TheDatabase, environment: TheEnvironment, caller: Caller, own: OwnClass
) -> schemas.AssignmentList:
    """With a student's own progress, or for a teacher how many students have done each."""
    now = environment.now()
    if own.role == "teacher":
        return await database.read(lambda x: reports.for_teacher(x, own, now))
    listed = await database.read(lambda x: reports.for_student(x, own, caller.id, now))
    return {"assignments": listed, "students": None, "guests": None}


@router.post(_ALL)
async def set_assignment(
    assignments: TheAssignments,
    environment: TheEnvironment,
    caller: Caller,
    taught: EditableClass,
    body: schemas.NewAssignment,
) -> schemas.Assignment:
    created = await assignments.create(caller, taught, body)
    return reports.describe(created, taught.time_zone, environment.now())


@router.get(_ONE)
async def read_assignment(
    database: TheDatabase, environment: TheEnvironment, taught: TaughtClass, assignment_id: str
) -> schemas.AssignmentReport:
    """Each student's marks and games."""
    now = environment.now()
    return await database.read(lambda x: reports.report(x, taught, assignment_id, now))


@router.patch(_ONE)
async def change_assignment(
    assignments: TheAssignments,
    environment: TheEnvironment,
    taught: EditableClass,
    assignment_id: str,
    body: schemas.AssignmentChange,
) -> schemas.Assignment:
    """A shared deal's deadline cannot move once its games have opened."""
    changed = await assignments.change(taught, assignment_id, body)
    return reports.describe(changed, taught.time_zone, environment.now())


@router.delete(_ONE, status_code=HTTPStatus.NO_CONTENT)
async def delete_assignment(
    assignments: TheAssignments, taught: EditableClass, assignment_id: str
) -> None:
    await assignments.delete(taught, assignment_id)


@router.post(_ONE + "/play", response_model=Table)
async def play_assignment(
    assignments: TheAssignments, caller: Caller, attended: AttendedClass, assignment_id: str
) -> Response:
    """A new table, or else the caller's unfinished one, or their one attempt at a shared deal."""
    room = await assignments.play(caller, attended, assignment_id)
    return await reply_after_computer(room, caller)


@router.post("/classes/{class_id}/loss-scale")
async def explain_loss(
    assignments: TheAssignments, caller: Caller, taught: TaughtClass, body: schemas.ChosenRules
) -> schemas.LossScale:
    """What a loss is measured in under these rules, and a figure to ask for."""
    return await assignments.loss_scale(caller, body)


async def _gradebook(
    database: TheDatabase, environment: TheEnvironment, taught: TaughtClass
) -> schemas.Gradebook:
    return await database.read(lambda x: gradebook.gradebook(x, taught, environment.now()))


TheGradebook = Annotated[schemas.Gradebook, Depends(_gradebook)]


@router.get("/classes/{class_id}/gradebook")
async def read_gradebook(book: TheGradebook) -> schemas.Gradebook:
    return book


@router.get(
    "/classes/{class_id}/gradebook.csv",
    response_class=Response,
    responses={200: {"content": {_CSV: BINARY}}},
)
async def download_csv(book: TheGradebook) -> Response:
    content = await asyncio.to_thread(spreadsheets.as_csv, gradebook.as_rows(book))
    return attachment(content, _CSV, f"{book['file_name']}.csv", "gradebook.csv")


@router.get(
    "/classes/{class_id}/gradebook.xlsx",
    response_class=Response,
    responses={200: {"content": {_XLSX: BINARY}}},
)
async def download_xlsx(book: TheGradebook) -> Response:
    content = await asyncio.to_thread(spreadsheets.as_xlsx, gradebook.as_rows(book))
    return attachment(content, _XLSX, f"{book['file_name']}.xlsx", "gradebook.xlsx")
