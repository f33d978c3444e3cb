"""HTTP routes for classes and their join codes."""

from fastapi import APIRouter, Request

from facedown.accounts.deps import Address, Caller
from facedown.classroom.access import (
    Class,
    EditableClass,
    OwnClass,
    TaughtClass,
    Teacher,
    TheDatabase,
    is_teacher,
)
from facedown.classroom.classes import schemas, student_routes
from facedown.classroom.classes.deps import TheClasses
from facedown.errors import InvalidState
from facedown.http.requests import JsonRoute
from facedown.http.sharing import Share, share
from facedown.i18n import _

router = APIRouter(route_class=JsonRoute, tags=["classes"])


@router.get("/classes")
async def list_classes(
    classes: TheClasses, database: TheDatabase, caller: Caller
) -> schemas.ClassesOfCaller:
    """The classes that the caller teaches or studies in."""
    own = [_described(each) for each in await classes.of(caller)]
    return {"classes": own, "may_create": await is_teacher(database, caller)}


@router.post("/classes")
async def create_class(
    classes: TheClasses, teacher: Teacher, body: schemas.NewClass
) -> schemas.SchoolClass:
    """A new class, with a join code."""
    return _described(await classes.create(teacher, body.name, body.time_zone))


@router.get("/classes/{class_id}")
async def read_class(own: OwnClass) -> schemas.SchoolClass:
    """A class, and the caller's role in it."""
    return _described(own)


@router.post("/classes/{class_id}/settings")
async def change_class(
    classes: TheClasses, taught: EditableClass, body: schemas.NewClass
) -> schemas.SchoolClass:
    """Change a class's name or time zone. Deadlines that are set stay at the same moment."""
    return _described(await classes.change(taught, body.name, body.time_zone))


@router.post("/classes/{class_id}/archive")
async def archive_class(classes: TheClasses, taught: TaughtClass) -> schemas.SchoolClass:
    """Make a class read-only, and end its join code."""
    return _described(await classes.archive(taught))


@router.post("/classes/{class_id}/restore")
async def restore_class(classes: TheClasses, taught: TaughtClass) -> schemas.SchoolClass:
    """Take a class out of the archive."""
    return _described(await classes.restore(taught))


@router.post("/classes/{class_id}/join-code")
async def renew_join_code(classes: TheClasses, taught: EditableClass) -> schemas.SchoolClass:
    """A new join code, in place of any older one."""
    return _described(await classes.renew_code(taught))


@router.delete("/classes/{class_id}/join-code")
async def close_join_code(classes: TheClasses, taught: EditableClass) -> schemas.SchoolClass:
    """Let nobody else join."""
    return _described(await classes.close_code(taught))


@router.get("/classes/{class_id}/share")
def share_class(request: Request, taught: TaughtClass) -> Share:
    """The link that joins the class, as other machines reach it."""
    if taught.join_code is None:
        raise InvalidState(_("Nobody may join this class now."))
    return share(request, f"class/{taught.join_code}")


@router.get("/join-codes/{code}")
async def read_join_code(
    classes: TheClasses, caller: Caller, address: Address, code: str
) -> schemas.ClassToJoin:
    """The class that a code leads to. Its case, spaces and dashes do not matter."""
    return {"name": (await classes.with_code(code, address)).name}


@router.post("/join-codes/{code}")
async def join_class(
    classes: TheClasses, caller: Caller, address: Address, code: str
) -> schemas.SchoolClass:
    """Join a class. Whoever is in it already keeps their role."""
    return _described(await classes.join(caller, code, address))


router.include_router(student_routes.router)


def _described(own: Class) -> schemas.SchoolClass:
    return {
        "id": own.id,
        "name": own.name,
        "time_zone": own.time_zone,
        "role": own.role,
        "archived": own.archived,
        "join_code": own.join_code if own.role == "teacher" else None,
    }
