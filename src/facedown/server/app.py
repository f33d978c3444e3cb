"""Builds the web application from each feature's routes, the middleware and the pages."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

import facedown.accounts.routes
import facedown.classroom.assignments.routes
import facedown.classroom.classes.routes
import facedown.classroom.events.routes
import facedown.classroom.homework.routes
import facedown.classroom.ladder.playing
import facedown.classroom.ladder.routes
import facedown.classroom.overview.routes
import facedown.classroom.puzzles.routes
import facedown.classroom.teachers.routes
import facedown.coaching.routes
import facedown.daily.routes
import facedown.puzzles.routes
import facedown.tables.routes
import facedown.uploads.routes
from facedown.http.errors import add_error_handlers
from facedown.http.locale import LocaleMiddleware
from facedown.http.schemas import Refusal
from facedown.server import course, games, hosting, inspector, replays, tutorials
from facedown.server.hosting import health
from facedown.server.pages import SWAGGER_FILES, add_pages
from facedown.server.services import Services
from facedown.tables import lobby_routes, socket

# In the order of the API page.
_ROUTERS = (
    facedown.accounts.routes.router,
    facedown.tables.routes.router,
    socket.router,
    games.router,
    tutorials.router,
    facedown.uploads.routes.router,
    lobby_routes.router,
    replays.router,
    inspector.router,
    facedown.coaching.routes.router,
    facedown.puzzles.routes.router,
    facedown.daily.routes.router,
    facedown.classroom.teachers.routes.router,
    facedown.classroom.classes.routes.router,
    facedown.classroom.overview.routes.router,
    facedown.classroom.assignments.routes.router,
    facedown.classroom.puzzles.routes.router,
    facedown.classroom.events.routes.router,
    facedown.classroom.homework.routes.router,
    facedown.classroom.ladder.routes.router,
    facedown.classroom.ladder.playing.router,
    health.router,
)
# OpenAPI cannot describe a WebSocket, so the introduction does.
_INTRODUCTION = """
Get a token from `POST /api/guests`, and send it in the header `Authorization: Bearer TOKEN`.
To try the routes on this page, paste the token under **Authorize**.

There are also two WebSockets:

- `/api/tables/{id}/ws`: send `{"token"}` first, and then `{"move", "turn"}` for each move.
  The table comes at once, and after every change.
  A refusal is `{"status", "detail"}`, and the socket stays open.
- `/api/lobby/ws`: the lobby comes at once, and after every change. Send nothing.
"""


def create_api() -> FastAPI:
    """The routes alone. Their OpenAPI description needs no services."""
    app = FastAPIOffline(
        title="Facedown",
        version=version("facedown"),
        description=_INTRODUCTION,
        lifespan=lambda app: app.state.services.running(),
        # The stock page has an inline script, which our content security policy forbids.
        docs_url=None,
        redoc_url=None,
        static_url=SWAGGER_FILES,
        responses={"4XX": {"model": Refusal}, 503: {"model": Refusal}},
    )
    add_pages(app)  # First, as routes are tried in order, and a page asks for a hundred files.
    for router in _ROUTERS:
        app.include_router(router, prefix="/api")
    return app


def create_app(services: Services) -> FastAPI:
    """The whole application. Routes find their services through `http.deps.service`."""
    app = create_api()
    app.state.services = services
    hosting.install(app)
    add_error_handlers(app)
    app.add_middleware(LocaleMiddleware)
    course.install(app)
    return app
