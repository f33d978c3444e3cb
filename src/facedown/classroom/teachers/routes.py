"""HTTP routes for the caller's roles, links that make a teacher, and a class's teachers."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Request
from sqlalchemy import Connection

from facedown.accounts.deps import Caller
from facedown.accounts.models import has_slip
from facedown.accounts.routes import FormerPlayer
from facedown.accounts.schemas import Session, Token
from facedown.classroom.access import EditableClass, TaughtClass, Teacher, TheDatabase, has_role
from facedown.classroom.teachers import models, schemas
from facedown.classroom.teachers.service import Teachers
from facedown.http.deps import service
from facedown.http.requests import JsonRoute
from facedown.http.sharing import Share, share

router = APIRouter(route_class=JsonRoute, tags=["teachers"])

TheTeachers = Annotated[Teachers, service("teachers")]


@router.get("/me")
async def read_me(database: TheDatabase, caller: Caller) -> schemas.MyRoles:
    """The name that the token stands for, its student id if it has an account, and its roles."""

    def query(connection: Connection) -> schemas.MyRoles:
        return schemas.MyRoles(
            name=caller.name,
            student_id=caller.student_id,
            teacher=has_role(connection, caller.id),
            in_class=models.in_any_class(connection, caller.id),
            slip=has_slip(connection, caller.id),
        )

    return await database.read(query)


@router.post("/invitations")
async def invite_teacher(teachers: TheTeachers, teacher: Teacher, request: Request) -> Share:
    """A link that makes one teacher, within 7 days. Its secret is the part after `#`."""
    return share(request, f"teach#{await teachers.invite(teacher)}")


@router.delete("/invitations", status_code=HTTPStatus.NO_CONTENT)
async def withdraw_invitations(teachers: TheTeachers, teacher: Teacher) -> None:
    """End all the caller's unused links."""
    await teachers.withdraw_invitations(teacher)


@router.post("/invitations/read")
async def read_teacher_invitation(
    teachers: TheTeachers, body: schemas.TeacherLink
) -> schemas.TeacherInvitation:
    """What a link offers, without using it up. It is a POST to keep the secret out of logs."""
    link = await teachers.read_link(body.secret)
    return schemas.TeacherInvitation(inviter=link.inviter, class_name=link.class_name)


@router.post("/invitations/accept")
async def accept_teacher_invitation(
    teachers: TheTeachers, caller: Caller, body: schemas.Acceptance
) -> Token:
    """Use a link for the caller's account. An invited new teacher must send a new password."""
    return Token(token=await teachers.accept(body.secret, caller, body.password))


@router.post("/teachers")
async def add_teacher(
    teachers: TheTeachers, guest: FormerPlayer, body: schemas.NewTeacher
) -> Session:
    """Use a link for a new account, and sign in. A guest's games move to the account."""
    token, player = await teachers.create_account(
        body.secret, body.name, body.student_id, body.password, guest
    )
    return Session(name=player.name, student_id=player.student_id, token=token)


@router.get("/classes/{class_id}/teachers")
async def list_class_teachers(
    database: TheDatabase, taught: TaughtClass, caller: Caller
) -> schemas.Colleagues:
    """The class's teachers, by name."""
    found = await database.read(lambda connection: models.teachers_of(connection, taught.id))
    listed = [schemas.Colleague(id=x.id, name=x.name, you=x.id == caller.id) for x in found]
    return schemas.Colleagues(teachers=listed)


@router.post("/classes/{class_id}/invitations")
async def invite_class_teacher(
    teachers: TheTeachers, taught: EditableClass, caller: Caller, request: Request
) -> Share:
    """A link that makes one more teacher of this class, within 7 days."""
    return share(request, f"teach#{await teachers.invite(caller, taught.id)}")


@router.delete("/classes/{class_id}/teachers/{teacher_id}", status_code=HTTPStatus.NO_CONTENT)
async def remove_class_teacher(teachers: TheTeachers, taught: TaughtClass, teacher_id: str) -> None:
    """Take a teacher off the class, unless they are its last. Their account and role stay."""
    await teachers.remove_from_class(taught.id, teacher_id)
