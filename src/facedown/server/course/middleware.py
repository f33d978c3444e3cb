"""Routes the course API's requests, before any other part of the server sees them.

It is ASGI middleware because this API has its own conventions: an error has status 200, a trailing
slash is not redirected, and any origin may call. FastAPI's routing is also too slow for polls.
"""

import logging

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from facedown.http.errors import EXPECTED
from facedown.http.locale import choose_language
from facedown.i18n import use_language
from facedown.server.course import replies
from facedown.server.course.parameters import read_parameters
from facedown.server.course.replies import Fault, Refused
from facedown.server.course.routes import Routes
from facedown.server.services import Services

log = logging.getLogger(__name__)

_PREFIXES = ("/api/game/", "/api/user/login/")
_HEADERS = (
    (b"content-type", b"application/json; charset=utf-8"),
    (b"access-control-allow-origin", b"*"),  # Safe, as no cookie says who is calling.
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
)
_PREFLIGHT = (
    (b"access-control-allow-methods", b"GET, POST, PUT, OPTIONS"),
    (b"access-control-max-age", b"7200"),
)


class CourseApiMiddleware:
    """Answers requests under the course API's paths, and passes all others on."""

    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app = app
        self._players = services.players
        self._routes = Routes(services)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not (scope["path"] + "/").startswith(_PREFIXES):
            await self._app(scope, receive, send)
            return
        headers = [*_HEADERS]
        match scope["method"], scope["path"].rstrip("/").split("/")[2:]:
            case "GET", ["game", uuid, "last"]:
                reply = await self._poll(scope, uuid)
            case "OPTIONS", _:
                # In CORS, the wildcard * does not cover Authorization.
                asked = _header(scope, b"access-control-request-headers") or b"authorization"
                headers += [*_PREFLIGHT, (b"access-control-allow-headers", asked)]
                reply = b""
            case _, path:
                accepted = _header(scope, b"accept-language").decode("latin-1")
                with use_language(choose_language(accepted)):
                    reply = await self._answer(Request(scope, receive), path)
        headers.append((b"content-length", b"%d" % len(reply)))
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": reply})

    async def _poll(self, scope: Scope, uuid: str) -> bytes:
        try:
            return await self._routes.last(await self._players.holder_of(_token(scope)), uuid)
        except Exception as error:
            await self._routes.poll_throttle.pause()
            return replies.failure(_logged(error))

    async def _answer(self, request: Request, path: list[str]) -> bytes:
        is_sign_in = (request.method, path) == ("POST", ["user", "login"])
        try:
            if is_sign_in:
                address = request.client.host if request.client else ""
                return await self._routes.sign_in(await read_parameters(request), address)
            return await self._route(request, path)
        except Exception as error:
            return (replies.not_signed_in if is_sign_in else replies.failure)(_logged(error))

    async def _route(self, request: Request, path: list[str]) -> bytes:
        player = await self._players.holder_of(_token(request.scope))
        match request.method, path:
            case "POST", ["game"]:
                return await self._routes.create(
                    player, await read_parameters(request, lenient=True)
                )
            case "GET", ["game", "index"]:
                return await self._routes.index(await read_parameters(request, lenient=True))
            case "POST", ["game", uuid]:
                return await self._routes.join(player, uuid)
            case "PUT", ["game", uuid]:  # Not lenient, as no parameters would mean a draw.
                return await self._routes.move(player, uuid, await read_parameters(request))
            case "GET", ["game", uuid]:
                return await self._routes.record(player, uuid)
        raise Refused(Fault.NO_SUCH_ROUTE)


def _header(scope: Scope, name: bytes) -> bytes:
    return next((value for key, value in scope["headers"] if key == name), b"")


def _token(scope: Scope) -> str:
    match _header(scope, b"authorization").decode("latin-1").split():
        case [token]:
            return token
        case [scheme, token] if scheme.lower() == "bearer":
            return token
    raise Refused(Fault.BAD_TOKEN)


def _logged(error: Exception) -> Exception:
    if not isinstance(error, (Refused, *EXPECTED)):
        log.error("A request to the course API failed", exc_info=error)
    return error
