"""HTTP routes for the daily challenge."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Response

from facedown.accounts.deps import Caller
from facedown.daily import schemas
from facedown.daily.service import Daily
from facedown.http.deps import named_spec, service
from facedown.http.requests import JsonRoute
from facedown.tables.routes import reply_after_computer
from facedown.tables.schemas import Table

router = APIRouter(route_class=JsonRoute, tags=["daily challenge"])

TheDaily = Annotated[Daily, service("daily")]


@router.get("/daily")
async def read_today(
    daily: TheDaily, caller: Caller, utc_offset: schemas.UtcOffset = 0
) -> schemas.DailyToday:
    """The caller's streak, and which of today's games they have played."""
    return await daily.today(caller, utc_offset)


@router.post("/daily/{name}/play", response_model=Table)
async def play_today(
    daily: TheDaily, caller: Caller, name: str, body: schemas.NewDailyAttempt
) -> Response:
    """The caller's one attempt at today's game, which begins with the first such request."""
    named_spec(name)
    return await reply_after_computer(await daily.play(caller, name, body.utc_offset), caller)


@router.get("/daily/{name}/{day}")
async def read_result(
    daily: TheDaily, caller: Caller, name: str, day: date, utc_offset: schemas.UtcOffset = 0
) -> schemas.DailyResult:
    """A day's results, once the caller's attempt is over. Ask again while they are `pending`."""
    named_spec(name)
    return await daily.result(caller, name, day, utc_offset)


@router.post("/daily/name", status_code=204)
async def show_name(daily: TheDaily, caller: Caller, body: schemas.NameChoice) -> None:
    """Show or hide the caller's name in every day's table. It is hidden at first."""
    await daily.show_name(caller, body.shown)
