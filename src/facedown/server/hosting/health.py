"""The route that a monitor or a load balancer asks."""

import asyncio
from http import HTTPStatus
from typing import Literal

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel

from facedown.db.errors import StoreFailure
from facedown.i18n import _
from facedown.tables.deps import TheServices

SECONDS_TO_ANSWER = 3.0

router = APIRouter(tags=["hosting"])


class Health(BaseModel):
    status: Literal["ok"]


@router.get("/health")
async def read_health(services: TheServices) -> Health:
    """200 if the database can be read and written, and 503 if not."""
    try:
        async with asyncio.timeout(SECONDS_TO_ANSWER):
            await services.database.check()
    except (StoreFailure, TimeoutError):
        # The cause stays in the log, as anybody may ask and it can name the database's address.
        detail = _("The server's database does not answer.")
        raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, detail) from None
    return Health(status="ok")
