"""The health check, for a monitor or a load balancer."""

import asyncio
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, HTTPException

from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.http.deps import service
from facedown.i18n import _
from facedown.server.schemas import Health

SECONDS_TO_ANSWER = 3.0

router = APIRouter(tags=["hosting"])


@router.get("/health")
async def read_health(database: Annotated[Database, service("database")]) -> Health:
    """200 if the database can be read and written, and 503 if not."""
    try:
        async with asyncio.timeout(SECONDS_TO_ANSWER):
            await database.check()
    except (StoreFailure, TimeoutError):
        # The cause stays in the log, as anybody may ask and it can name the database's address.
        detail = _("The server's database does not answer.")
        raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, detail) from None
    return Health(status="ok")
