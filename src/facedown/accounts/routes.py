"""HTTP routes for guests, signing in and out, and changing a password."""

from contextlib import suppress
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Cookie, Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field

from facedown.accounts.service import DAY
from facedown.errors import UnknownToken
from facedown.http.requests import JsonRoute
from facedown.tables import schemas
from facedown.tables.deps import Caller, TheServices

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


class SignIn(schemas.Body):
    student_id: str
    password: str


class PasswordChange(schemas.Body):
    old: str
    new: str


class Session(Me):
    token: str


async def _token(
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str:
    return bearer.credentials.strip() if bearer else ""


async def _address(request: Request) -> str:
    return request.client.host if request.client else ""


_Token = Annotated[str, Depends(_token)]
_Address = Annotated[str, Depends(_address)]


@router.post("/sessions")
async def sign_in(
    services: TheServices,
    held: _Token,
    address: _Address,
    body: SignIn,
    response: Response,
    facedown_device: Annotated[str, Cookie(include_in_schema=False)] = "",
) -> Session:
    """Sent with a guest's token, that guest's games and discoveries become the account's."""
    guest = None
    if held:
        with suppress(UnknownToken):  # A token that has ended is the usual reason to sign in.
            guest = await services.players.holder_of(held)
    token, player = await services.players.sign_in(
        body.student_id, body.password, address, guest, facedown_device
    )
    # With it, a classmate who floods the account with guesses cannot keep this browser out.
    response.set_cookie(
        "facedown_device",
        await services.players.device_cookie(player),
        max_age=int(400 * DAY),
        path="/api/sessions",
        httponly=True,
        samesite="strict",
    )
    return Session(token=token, name=player.name, student_id=player.student_id)


@router.delete("/sessions/current", status_code=HTTPStatus.NO_CONTENT)
async def sign_out(services: TheServices, caller: Caller, token: _Token) -> None:
    """Ends the token that it is sent with, and no other."""
    await services.players.sign_out(token)


@router.post("/me/password")
async def change_password(
    services: TheServices, caller: Caller, address: _Address, body: PasswordChange
) -> schemas.Token:
    """A new token. All the account's older ones end."""
    token = await services.players.change_password(caller, body.old, body.new, address)
    return schemas.Token(token=token)
