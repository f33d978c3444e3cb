"""Serves the web page, its static files and the API page, with their security headers."""

import mimetypes
import os
from functools import partial

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from facedown.boards import BOARD_TYPES, WEB, board_file, own_board_at

SWAGGER_FILES = "/static/swagger-ui"
# The paths that the page's own router handles.
PAGES = (
    "/",
    "/play/{id}",
    "/join/{id}",
    "/online",
    "/history",
    "/account",
    "/replay",
    "/replay/{id}",
    "/review/{id}",
    "/paper",
    "/paper/{game}",
    "/progress",
    "/daily",
    "/daily/{game}/{day}",
    "/puzzles",
    "/puzzles/{game}",
    "/mistakes",
    "/tutorial/{game}",
    "/teach",
    "/slip",
    "/class/{code}",
    "/classes",
    "/classes/{page:path}",
)

# Windows takes these from its registry, which often has them wrong, and then no module loads.
_TYPES = {".html": "text/html", **BOARD_TYPES}
# The content security policy allows only this server's files, and nothing inline. So even a
# player's name that a bug turned into markup could not run a script.
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
)
# Swagger UI's style sheet holds its icons as data URLs.
_API_PAGE_POLICY = "; ".join(_POLICY).replace("img-src 'self'", "img-src 'self' data:")
# A bot's feedback is a page with its scripts inside. It is shown in a frame that has no origin, and
# so cannot read a token, but such a frame inherits the policy of the page that holds it.
_FEEDBACK_POLICY = (
    "default-src 'none'; script-src 'self' 'unsafe-inline' data:; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; connect-src 'self'; frame-src blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Pages that are files of their own, with their policies.
OTHER_PAGES = {
    "/docs": ("api-docs/index.html", _API_PAGE_POLICY),
    "/feedback/{page:path}": ("pages/classroom/homework/feedback.html", _FEEDBACK_POLICY),
}
_HEADERS = {
    # A browser may keep a file but must ask if it changed, so an update never mixes versions.
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "no-referrer",  # A private table's address is its invitation.
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class _Files(StaticFiles):
    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        """A game's own board appears beside the others, so it imports what they import."""
        own = own_board_at(path.replace(os.sep, "/"))
        if own is None:
            return super().lookup_path(path)
        file = board_file(*own)
        return (str(file), file.stat()) if file else ("", None)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        return response


def add_pages(app: FastAPI) -> None:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    files = _Files(directory=WEB)

    async def page(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    async def other_page(file: str, policy: str, request: Request) -> Response:
        response = await files.get_response(file, request.scope)
        response.headers["Content-Security-Policy"] = policy
        return response

    for path, (file, policy) in OTHER_PAGES.items():
        app.add_route(path, partial(other_page, file, policy), include_in_schema=False)
    for path in PAGES:
        app.add_route(path, page, include_in_schema=False)
    app.mount("/static", files)
