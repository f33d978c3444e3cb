"""FastAPI dependencies: the accounts service, and the player who sent the request."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from facedown.accounts.service import Player, Players
from facedown.errors import UnknownToken
from facedown.http.deps import service
from facedown.i18n import _

ThePlayers = Annotated[Players, service("players")]
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _caller(players: ThePlayers, bearer: Bearer) -> Player:
    if bearer is None:
        raise UnknownToken(_("Send your token in the header Authorization: Bearer TOKEN."))
    return await players.holder_of(bearer.credentials.strip())


Caller = Annotated[Player, Depends(_caller)]


async def _address(request: Request) -> str:
    return request.client.host if request.client else ""


Address = Annotated[str, Depends(_address)]
