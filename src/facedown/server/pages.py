"""The page and its files."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

WEB = Path(__file__).parent.parent / "web"
PAGES = (
    "/",
    "/play/{id}",
    "/join/{id}",
    "/online",
    "/history",
    "/account",
    "/replay",
    "/replay/{id}",
)

# Windows takes these from its registry, which often has them wrong, and then no module loads.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


class _Revalidated(StaticFiles):
    """A browser may keep a file but must ask if it changed, so an update never mixes versions."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response


def add_pages(app: FastAPI) -> None:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    files = _Revalidated(directory=WEB)

    async def page(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    for path in PAGES:
        app.add_route(path, page, include_in_schema=False)
    app.mount("/static", files)
