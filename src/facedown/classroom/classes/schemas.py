"""The requests and replies of the routes for classes and their students."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from facedown.classroom.access import Role
from facedown.classroom.classes.importing import Status
from facedown.engine.schemas import Doc
from facedown.http.schemas import Body
from facedown.http.sharing import Share


class NewClass(Body):
    name: str
    time_zone: str = Field(description="An IANA name, such as `Europe/Madrid`.")


class ChosenStudents(Body):
    students: list[str] = Field(description="Players' ids. About 400 fit in a request.")


class SlipOrder(ChosenStudents):
    replace: bool = Field(False, description="Whether to end the slips that they already have.")


class StudentNames(Body):
    name: str
    nickname: str


class ErasureOrder(Body):
    whole: bool = Field(description="As the server said it would be. Anything else is refused.")


class SchoolClass(TypedDict):
    id: str
    name: str
    time_zone: str
    role: Annotated[Role, Doc("The caller's.")]
    archived: bool
    join_code: Annotated[str | None, Doc("Null for a student, and while nobody may join.")]


class ClassesOfCaller(TypedDict):
    classes: Annotated[list[SchoolClass], Doc("The latest first.")]
    may_create: Annotated[bool, Doc("Whether the caller is a teacher.")]


class ClassToJoin(TypedDict):
    name: str


class ClassAccount(TypedDict):
    id: Annotated[str, Doc("The player's.")]
    student_id: Annotated[str | None, Doc("Null for a guest.")]
    name: str


class ClassAccounts(TypedDict):
    accounts: list[ClassAccount]


class ClassMember(ClassAccount):
    nickname: str
    has_slip: bool
    has_password: bool
    is_teacher: Annotated[bool, Doc("A teacher's account gets no slip, and keeps its name.")]


class ClassMembers(TypedDict):
    students: list[ClassMember]


class ListColumn(TypedDict):
    title: Annotated[str, Doc("A letter, if the list has no header.")]
    example: str


class ListEntry(TypedDict):
    student_id: Annotated[str | None, Doc("Null if one will be made up.")]
    name: str
    status: Annotated[Status, Doc("`teacher` is one of the class's own, who is left out.")]
    account_name: Annotated[str | None, Doc("The name of the account that has this id.")]
    sets_password: bool


class ListPreview(TypedDict):
    columns: list[ListColumn]
    has_header: bool
    id_column: Annotated[str | None, Doc("Empty if the list has no ids, and null if unknown.")]
    name_columns: list[str]
    is_text: Annotated[bool, Doc("Whether it has an encoding, unlike a workbook.")]
    students: list[ListEntry]
    fault: Annotated[str | None, Doc("Why it cannot be imported with these choices.")]


class StudentSlip(ClassAccount):
    code: str
    link: Share


class Slips(TypedDict):
    slips: list[StudentSlip]


class ErasurePlan(TypedDict):
    whole: Annotated[bool, Doc("False if the student will only leave this class.")]
    other_classes: Annotated[list[str], Doc("The names of the caller's that they will also leave.")]
