"""The web application, put together."""

from importlib.metadata import version

from fastapi import FastAPI

from facedown.server import (
    accounts,
    coaching,
    course,
    games,
    guests,
    hosting,
    lobby,
    logs,
    replays,
    schemas,
    sockets,
    tables,
    uploads,
)
from facedown.server.languages import LocaleMiddleware
from facedown.server.pages import add_pages
from facedown.server.refusals import answer_errors
from facedown.server.services import Services


def create_app(services: Services) -> FastAPI:
    app = FastAPI(
        title="Facedown",
        version=version("facedown"),
        lifespan=lambda app: services.running(),
        # FastAPI's own documentation pages load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": schemas.Refusal}, 503: {"model": schemas.Refusal}},
    )
    app.state.services = services
    parts = (guests, accounts, games, uploads, lobby, logs, replays, tables, coaching, sockets)
    for part in parts:
        app.include_router(part.router, prefix="/api")
    hosting.install(app)
    add_pages(app)
    answer_errors(app)
    app.add_middleware(LocaleMiddleware)
    course.install(app)
    return app
