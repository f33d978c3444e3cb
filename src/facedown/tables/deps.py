"""What routes depend on: the house, who is calling, and the room that they name."""

from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from facedown.accounts.service import Player
from facedown.errors import UnknownToken
from facedown.i18n import _
from facedown.server.services import Services
from facedown.tables.room import Room


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


TheServices = Annotated[Services, Depends(_services)]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _caller(services: TheServices, bearer: _Bearer) -> Player:
    if bearer is None:
        raise UnknownToken(_("Send your token in the header Authorization: Bearer TOKEN."))
    return await services.players.holder_of(bearer.credentials.strip())


Caller = Annotated[Player, Depends(_caller)]


async def _room(services: TheServices, caller: Caller, id: str) -> Room:
    """It asks for the caller so that no table is looked up for a bad token."""
    return await services.tables.room(id)


NamedRoom = Annotated[Room, Depends(_room)]


async def _fresh(room: NamedRoom) -> Room:
    await room.refresh()
    return room


# For routes that only read. A change finds out by itself that another process was there first.
FreshRoom = Annotated[Room, Depends(_fresh)]
