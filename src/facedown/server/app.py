"""The web application, put together."""

from importlib.metadata import version

from fastapi import FastAPI

from facedown.accounts import routes as accounts_routes
from facedown.coaching import routes as coaching
from facedown.http.errors import answer_errors
from facedown.http.locale import LocaleMiddleware
from facedown.server import course, games, hosting, inspector, replays
from facedown.server.pages import add_pages
from facedown.server.services import Services
from facedown.tables import lobby_routes, schemas, socket
from facedown.tables import routes as tables_routes
from facedown.uploads import routes as uploads_routes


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
    parts = (
        accounts_routes,
        games,
        uploads_routes,
        lobby_routes,
        inspector,
        replays,
        tables_routes,
        coaching,
        socket,
    )
    for part in parts:
        app.include_router(part.router, prefix="/api")
    hosting.install(app)
    add_pages(app)
    answer_errors(app)
    app.add_middleware(LocaleMiddleware)
    course.install(app)
    return app
