"""The HTTP API that students' Pig's Tail clients were written for, over the same rooms."""

from fastapi import FastAPI

from facedown.server.course.middleware import CourseApiMiddleware


def install(app: FastAPI) -> None:
    """Call it last, so that a poll passes through no other middleware."""
    app.add_middleware(CourseApiMiddleware, services=app.state.services)
