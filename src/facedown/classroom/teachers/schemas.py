"""The requests and replies of the routes for teachers and their links."""

from typing import Annotated

from typing_extensions import TypedDict

from facedown.accounts.schemas import Me
from facedown.engine.schemas import Doc
from facedown.http.schemas import Body


class TeacherLink(Body):
    secret: str


class NewTeacher(TeacherLink):
    name: str
    student_id: str
    password: str


class Acceptance(TeacherLink):
    password: str | None = None  # For an account that becomes a teacher by invitation.


class MyRoles(Me):
    teacher: bool
    in_class: Annotated[bool, Doc("Whether the caller is a student of any class.")]
    slip: Annotated[bool, Doc("Whether the account has a sign-in slip.")]


class TeacherInvitation(TypedDict):
    inviter: Annotated[str | None, Doc("Null for the link that the server printed.")]
    class_name: Annotated[str | None, Doc("The class to teach together, if any.")]


class Colleague(TypedDict):
    id: str
    name: str
    you: bool


class Colleagues(TypedDict):
    teachers: list[Colleague]
