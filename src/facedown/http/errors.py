"""Maps each exception to a status and a translated sentence, for HTTP and sockets alike."""

import math
from http import HTTPStatus
from typing import NamedTuple

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import ValidationError

from facedown.db.errors import NoConnection, StoreFailure, UnknownOutcome
from facedown.errors import (
    BadInput,
    DamagedTable,
    Forbidden,
    InvalidState,
    NoHints,
    NoSuchTable,
    OutOfTurn,
    RateLimited,
    SuspendedTable,
    UnknownToken,
    WrongPassword,
)
from facedown.i18n import N_, _
from facedown.text import printable, quote


class TooLarge(BadInput):
    """A body or a message is over the limit."""


class Refusal(NamedTuple):
    """An error as a client is told it."""

    status: int
    detail: str


# Any other exception is a bug, and is logged.
EXPECTED = (BadInput, StoreFailure, ValidationError, RequestValidationError)
_STATUSES: dict[type[Exception], HTTPStatus] = {
    UnknownToken: HTTPStatus.UNAUTHORIZED,
    WrongPassword: HTTPStatus.UNAUTHORIZED,
    RateLimited: HTTPStatus.TOO_MANY_REQUESTS,
    Forbidden: HTTPStatus.FORBIDDEN,
    NoHints: HTTPStatus.FORBIDDEN,
    NoSuchTable: HTTPStatus.NOT_FOUND,
    InvalidState: HTTPStatus.CONFLICT,
    OutOfTurn: HTTPStatus.CONFLICT,
    DamagedTable: HTTPStatus.GONE,
    SuspendedTable: HTTPStatus.GONE,
    TooLarge: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
}
# Pydantic's own sentences are only in English.
_FAULTS = {
    "missing": N_("{field} is missing."),
    "string_type": N_("{field} must be text in quotes."),
    "int_type": N_("{field} must be a whole number."),
    "bool_type": N_("{field} must be true or false."),
    "list_type": N_("{field} must be a JSON list."),
    "dict_type": N_("{field} must be a JSON object."),
    "greater_than_equal": N_("{field} must be at least {ge}."),
    "less_than_equal": N_("{field} must be at most {le}."),
    "literal_error": N_("{field} must be {expected}."),
}


def refusal(error: Exception) -> Refusal:
    if isinstance(error, BadInput):
        return Refusal(_STATUSES.get(type(error), HTTPStatus.UNPROCESSABLE_ENTITY), str(error))
    if isinstance(error, ValidationError | RequestValidationError):
        fault = error.errors()[0]
        kind = "" if isinstance(fault["loc"][-1], int) else fault["type"]
        message = _(_FAULTS.get(kind, N_("{field} is not valid.")))
        field = next(x for x in reversed(fault["loc"]) if isinstance(x, str))  # Not a list's index.
        detail = message.format(field=quote(field), **fault.get("ctx", {}))
        return Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, detail)
    if isinstance(error, UnknownOutcome):
        message = _("The server's database did not confirm this. Check whether it was saved.")
        return Refusal(HTTPStatus.SERVICE_UNAVAILABLE, message)
    if isinstance(error, StoreFailure):
        message = _("The server's database failed ({cause}), so nothing has changed. Try again.")
        cause = _("no connection") if isinstance(error, NoConnection) else str(error)
        return Refusal(HTTPStatus.SERVICE_UNAVAILABLE, message.format(cause=printable(cause)))
    return Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, _("The server failed. Its log has the cause."))


def add_error_handlers(app: FastAPI) -> None:
    for kind in (*EXPECTED, Exception):
        app.add_exception_handler(kind, _respond)


async def _respond(request: Request, error: Exception) -> JSONResponse:
    return response_to(error)


def response_to(error: Exception) -> JSONResponse:
    status, detail = refusal(error)
    headers = {"WWW-Authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else {}
    if status == HTTPStatus.GONE:  # A browser would remember it, even when the table is back.
        headers["Cache-Control"] = "no-store"
    if isinstance(error, RateLimited) and error.retry_after is not None:
        headers["Retry-After"] = str(math.ceil(error.retry_after))
    return JSONResponse({"detail": detail}, status, headers)
