"""Reads a request's parameters from its query string, and from a JSON or form body.

Old clients often name one content type and send another, so the body's first bytes decide.
"""

from codecs import BOM_UTF8
from collections.abc import AsyncGenerator
from urllib.parse import parse_qsl

from starlette.datastructures import Headers
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from facedown.errors import BadInput
from facedown.http.requests import LARGEST_MESSAGE, read_body, read_json
from facedown.i18n import _
from facedown.server.course.replies import Fault, Refused

Parameters = dict[str, str]

_FLAGS = {"true": True, "1": True, "false": False, "0": False, "": False}
_MOST_DIGITS = 18


async def read_parameters(request: Request, *, lenient: bool = False) -> Parameters:
    """Each as text, under its name in lower case. The body wins over the query string.

    If `lenient`, an unreadable body has none: one real client sends `[object Object]`.
    """
    content = (await read_body(request, LARGEST_MESSAGE)).removeprefix(BOM_UTF8).lstrip()
    given: dict[str, object] = dict(request.query_params)
    try:
        given |= await _in_body(content)
    except BadInput:
        if not lenient:
            raise
    return {name.lower(): str(value) for name, value in given.items() if value is not None}


def read_flag(given: Parameters, name: str) -> bool:
    value = _FLAGS.get(given.get(name, "").strip().lower())
    if value is None:
        raise Refused(Fault.ILLEGAL)
    return value


def read_integer(given: Parameters, name: str) -> int | None:
    text = given.get(name, "").strip()
    if not text:
        return None
    digits = text.removesuffix(".0")  # Some JSON libraries know only one kind of number.
    if not digits.isdecimal() or len(digits) > _MOST_DIGITS:
        raise Refused(Fault.ILLEGAL)
    return int(digits)


async def _in_body(content: bytes) -> dict[str, object]:
    if content.rstrip() in (b"", b"null", b'""'):
        return {}
    if content.startswith(b"{"):
        return read_json(content)
    try:
        if content.startswith(b"--"):
            return await _in_parts(content)
        return dict(parse_qsl(content.decode().strip("&\r\n"), True, strict_parsing=True))
    except (ValueError, MultiPartException):
        raise BadInput(_("The body is neither JSON nor a form.")) from None


async def _in_parts(content: bytes) -> dict[str, object]:
    boundary = content.splitlines()[0].removeprefix(b"--")
    if content.rstrip() == b"--" + boundary and boundary.endswith(b"--"):
        return {}  # A form with no fields is only its last line.
    if b"--" + boundary + b"--" not in content:
        raise ValueError("The form is cut short.")

    async def stream() -> AsyncGenerator[bytes, None]:
        yield content

    headers = Headers(raw=[(b"content-type", b'multipart/form-data; boundary="%s"' % boundary)])
    form = await MultiPartParser(headers, stream()).parse()
    try:
        return {
            name: part if isinstance(part, str) else (await part.read()).decode()
            for name, part in form.items()
        }
    finally:
        await form.close()
