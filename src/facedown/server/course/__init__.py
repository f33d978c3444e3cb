"""The course API: an older HTTP API for Pig's Tail clients, served from the same tables."""

from fastapi import FastAPI

from facedown.server.course.middleware import CourseApiMiddleware


def install(app: FastAPI) -> None:
    """Call it last, so that a poll passes through no other middleware."""
    app.add_middleware(CourseApiMiddleware, services=app.state.services)
