"""The routes by which a person becomes known."""

from fastapi import APIRouter

from facedown.server import schemas
from facedown.server.callers import Caller, TheHouse
from facedown.server.reading import JsonRoute

router = APIRouter(route_class=JsonRoute, tags=["players"])


@router.post("/guests")
async def add_guest(house: TheHouse, body: schemas.NewGuest) -> schemas.Token:
    """A token for a new player. It cannot be asked for again."""
    return schemas.Token(token=await house.players.add_guest(body.name))


@router.get("/me")
async def read_me(caller: Caller) -> schemas.Me:
    return schemas.Me(name=caller.name)
