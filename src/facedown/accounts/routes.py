"""HTTP routes for guests, signing in and out, and changing a password."""

from contextlib import suppress
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Cookie, Depends, Response

from facedown.accounts import schemas
from facedown.accounts.deps import Address, Bearer, Caller, ThePlayers
from facedown.accounts.service import DAY, Player
from facedown.errors import UnknownToken
from facedown.http.requests import JsonRoute

router = APIRouter(route_class=JsonRoute, tags=["players"])


async def _token(bearer: Bearer) -> str:
    return bearer.credentials.strip() if bearer else ""


_Token = Annotated[str, Depends(_token)]


async def _former(players: ThePlayers, token: _Token) -> Player | None:
    if token:
        with suppress(UnknownToken):  # An expired token is the usual reason to sign in.
            return await players.holder_of(token)
    return None


FormerPlayer = Annotated[Player | None, Depends(_former)]  # Who the caller was until signing in.


@router.post("/guests")
async def add_guest(players: ThePlayers, body: schemas.NewGuest) -> schemas.Token:
    """A token for a new player. It cannot be asked for again."""
    return schemas.Token(token=await players.add_guest(body.name))


@router.post("/me/name")
async def rename_guest(players: ThePlayers, caller: Caller, body: schemas.NewGuest) -> schemas.Me:
    """Change a guest's name, for the tables that they join from now on."""
    await players.rename(caller, body.name)
    return schemas.Me(name=caller.name, student_id=caller.student_id)


@router.post("/sessions")
async def sign_in(
    players: ThePlayers,
    guest: FormerPlayer,
    address: Address,
    body: schemas.SignIn,
    response: Response,
    facedown_device: Annotated[str, Cookie(include_in_schema=False)] = "",
) -> schemas.Session:
    """Sign in. With a guest's token, that guest's games and discoveries move to the account."""
    token, player = await players.sign_in(
        body.student_id, body.password, address, guest, facedown_device
    )
    # A device cookie: a classmate who floods the account with guesses cannot lock this browser out.
    response.set_cookie(
        "facedown_device",
        await players.device_cookie(player),
        max_age=int(400 * DAY),
        path="/api/sessions",
        httponly=True,
        samesite="strict",
    )
    return schemas.Session(name=player.name, student_id=player.student_id, token=token)


@router.post("/sessions/slip")
async def sign_in_by_slip(
    players: ThePlayers, guest: FormerPlayer, address: Address, body: schemas.Slip
) -> schemas.Session:
    """Sign in with the code on a slip. A guest's games move to the account here too."""
    token, player = await players.sign_in_by_slip(body.code, address, guest)
    return schemas.Session(name=player.name, student_id=player.student_id, token=token)


@router.delete("/sessions/current", status_code=HTTPStatus.NO_CONTENT)
async def sign_out(players: ThePlayers, caller: Caller, token: _Token) -> None:
    """Revoke the token that this request is sent with, and no other."""
    await players.sign_out(token)


@router.post("/me/password")
async def change_password(
    players: ThePlayers, caller: Caller, address: Address, body: schemas.PasswordChange
) -> schemas.Token:
    """Change the password. A slip's code serves as the old one.

    The reply has a new token. All older ones are revoked, and so is the slip.
    """
    token = await players.change_password(caller, body.old, body.new, address)
    return schemas.Token(token=token)
