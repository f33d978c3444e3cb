"""The coach over HTTP."""

from facedown.server.coaching.routes import router

__all__ = ["router"]
