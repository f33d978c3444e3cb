"""A response for slow work. It streams progress, and cancels the work if the client leaves."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus

from fastapi import Response
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.types import Receive, Scope, Send

from facedown import jsonl
from facedown.coaching.service import OnProgress, ignore_progress
from facedown.errors import BadInput
from facedown.http.errors import Refusal, refusal
from facedown.http.requests import JSON_LINES
from facedown.i18n import _
from facedown.jsonl import Json

log = logging.getLogger(__name__)

_HEADERS = [
    (b"content-type", f"{JSON_LINES}; charset=utf-8".encode()),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),  # Or nginx would hold the lines back until the last.
]


class ProgressResponse(Response):
    """Runs `work` and sends its result as JSON.

    A client that accepts JSON Lines gets a line for each progress report, and then a last line
    with the result under `key`.
    """

    def __init__(self, key: str, work: Callable[[OnProgress], Awaitable[object]]) -> None:
        super().__init__()
        self._key = key
        self._work = work
        self._has_begun = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wants_lines = JSON_LINES in Headers(scope=scope).get("accept", "").lower()
        answering = asyncio.create_task(
            self._send_lines(send) if wants_lines else self._send_json(scope, receive, send)
        )
        listening = asyncio.create_task(_wait_for_disconnect(receive))
        try:
            await asyncio.wait([answering, listening], return_when=asyncio.FIRST_COMPLETED)
        except asyncio.CancelledError:  # The server's graceful shutdown has timed out.
            answering.cancel()
            status, detail = HTTPStatus.SERVICE_UNAVAILABLE, _("The server is stopping.")
            if self._has_begun:
                await self._send_line(send, Refusal(status, detail)._asdict(), more=False)
            else:
                await JSONResponse({"detail": detail}, status)(scope, receive, send)
        finally:
            listening.cancel()
            answering.cancel()
        await asyncio.wait([answering])
        if not answering.cancelled():
            answering.result()

    async def _send_json(self, scope: Scope, receive: Receive, send: Send) -> None:
        await JSONResponse(await self._work(ignore_progress))(scope, receive, send)

    async def _send_lines(self, send: Send) -> None:
        try:
            last = {self._key: await self._work(partial(self._send_line, send))}
        except Exception as error:
            if not self._has_begun:  # No status was sent yet, so an error handler can send one.
                raise
            if not isinstance(error, BadInput):
                log.exception("A reply failed after it had begun")
            last = refusal(error)._asdict()
        await self._send_line(send, last, more=False)

    async def _send_line(self, send: Send, line: Json, *, more: bool = True) -> None:
        if not self._has_begun:
            self._has_begun = True
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        body = f"{jsonl.dump(line)}\n".encode()
        await send({"type": "http.response.body", "body": body, "more_body": more})


async def _wait_for_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
