"""What a server needs to be left running: a health route, and limits on each caller."""

from fastapi import FastAPI
from starlette.middleware import Middleware

from facedown.server.hosting.rate_limits import Limits, RateLimitMiddleware


def install(app: FastAPI) -> None:
    """Adds the rate limits. They are `app.state.limits`, which may be replaced before start-up."""
    app.state.limits = Limits()
    # Innermost, whatever is added before or after, so that a refusal is in the caller's language.
    app.user_middleware.append(
        Middleware(lambda inner: RateLimitMiddleware(inner, app.state.limits))
    )
