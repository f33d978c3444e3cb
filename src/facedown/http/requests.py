"""Reads request bodies and socket messages, with limits on their size and nesting."""

from collections.abc import Callable, Coroutine, Sized
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect

from facedown import jsonl
from facedown.errors import BadInput
from facedown.http.errors import TooLarge
from facedown.i18n import _
from facedown.jsonl import Json

LARGEST_MESSAGE = 16 * 1024  # Bytes: the longest move, even if every character is escaped.
DEEPEST_NESTING = 8

JSON_LINES = "application/x-ndjson"
JSON_LINES_CONTENT = {JSON_LINES: {"schema": {"type": "string"}}}  # For OpenAPI.
BINARY = {"schema": {"type": "string", "format": "binary"}}  # A file, for OpenAPI.


def read_json(content: str | bytes) -> Json:
    _require_small(content, LARGEST_MESSAGE)
    try:
        text = content if isinstance(content, str) else content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput(_("This is not UTF-8 text.")) from None
    found = jsonl.load(text)
    may_be_deep = text.count("{") + text.count("[") > DEEPEST_NESTING
    if may_be_deep and _nests_deeper(found, DEEPEST_NESTING):
        message = _("This JSON is nested more than {depth} deep.")
        raise BadInput(message.format(depth=DEEPEST_NESTING))
    return found


async def read_body(request: Request, limit: int) -> bytes:
    content = bytearray()
    try:
        async for chunk in request.stream():
            content += chunk
            _require_small(content, limit)
    except ClientDisconnect:
        raise BadInput(_("The request was cut short.")) from None
    return bytes(content)


class JsonRoute(APIRoute):
    """A route that reads its body as JSON, whatever the content type, and only up to a limit."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        if self.body_field is None:
            return handle

        async def read_then_handle(request: Request) -> Response:
            content = await read_body(request, LARGEST_MESSAGE)
            return await handle(_ReadRequest(request, read_json(content or b"{}")))

        return read_then_handle


class _ReadRequest(Request):
    """Gives FastAPI a body that has already been read and checked."""

    def __init__(self, request: Request, content: Json) -> None:
        MutableHeaders(scope=request.scope)["content-type"] = "application/json"
        super().__init__(request.scope, request.receive)
        self._content = content

    async def body(self) -> bytes:
        return jsonl.dump(self._content).encode()

    async def json(self) -> Json:
        return self._content


def _require_small(content: Sized, limit: int) -> None:
    if len(content) > limit:
        raise TooLarge(_("A request may have at most {size} bytes.").format(size=limit))


def _nests_deeper(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_nests_deeper(item, depth - 1) for item in inner)
