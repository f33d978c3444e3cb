"""A reply that takes a while: it can say how far it has come, and it stops if its reader leaves."""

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
from facedown.coaching.reviewers import Tell, tell_nobody
from facedown.errors import BadInput
from facedown.http.errors import Refusal, refusal
from facedown.i18n import _
from facedown.jsonl import Json

log = logging.getLogger(__name__)

LINES = "application/x-ndjson"
_HEADERS = [
    (b"content-type", f"{LINES}; charset=utf-8".encode()),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),  # Or nginx would hold the lines back until the last.
]


class ProgressResponse(Response):
    """A reader who accepts lines gets all that `work` tells, and then its answer under `key`."""

    def __init__(self, key: str, work: Callable[[Tell], Awaitable[Json]]) -> None:
        super().__init__()
        self._key = key
        self._work = work
        self._has_begun = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wants_lines = LINES in Headers(scope=scope).get("accept", "").lower()
        answering = asyncio.create_task(
            self._in_lines(send) if wants_lines else self._at_once(scope, receive, send)
        )
        listening = asyncio.create_task(_until_gone(receive))
        try:
            await asyncio.wait([answering, listening], return_when=asyncio.FIRST_COMPLETED)
        except asyncio.CancelledError:  # The server has waited as long as it will.
            answering.cancel()
            status, detail = HTTPStatus.SERVICE_UNAVAILABLE, _("The server is stopping.")
            if self._has_begun:
                await self._say(send, Refusal(status, detail)._asdict(), more=False)
            else:
                await JSONResponse({"detail": detail}, status)(scope, receive, send)
        finally:
            listening.cancel()
            answering.cancel()
        await asyncio.wait([answering])
        if not answering.cancelled():
            answering.result()

    async def _at_once(self, scope: Scope, receive: Receive, send: Send) -> None:
        await JSONResponse(await self._work(tell_nobody))(scope, receive, send)

    async def _in_lines(self, send: Send) -> None:
        try:
            last = {self._key: await self._work(partial(self._say, send))}
        except Exception as error:
            if not self._has_begun:  # It can still have a status of its own.
                raise
            if not isinstance(error, BadInput):
                log.exception("A reply failed after it had begun")
            last = refusal(error)._asdict()
        await self._say(send, last, more=False)

    async def _say(self, send: Send, line: Json, *, more: bool = True) -> None:
        if not self._has_begun:
            self._has_begun = True
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        body = f"{jsonl.dump(line)}\n".encode()
        await send({"type": "http.response.body", "body": body, "more_body": more})


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
