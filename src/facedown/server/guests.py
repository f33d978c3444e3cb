"""The routes by which a person becomes known."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from facedown.server import schemas
from facedown.server.callers import Caller, TheServices
from facedown.server.reading import JsonRoute

router = APIRouter(route_class=JsonRoute, tags=["players"])


class Me(BaseModel):
    name: str
    student_id: str | None = Field(description="Null for a guest.")


@router.post("/guests")
async def add_guest(services: TheServices, body: schemas.NewGuest) -> schemas.Token:
    """A token for a new player. It cannot be asked for again."""
    return schemas.Token(token=await services.players.add_guest(body.name))


@router.get("/me")
async def read_me(caller: Caller) -> Me:
    """The name that the token stands for, and its student id if it has an account."""
    return Me(name=caller.name, student_id=caller.student_id)


@router.post("/me/name")
async def rename_guest(services: TheServices, caller: Caller, body: schemas.NewGuest) -> Me:
    """A guest's name at the tables that they sit down at from now on."""
    await services.players.rename(caller, body.name)
    return await read_me(caller)
