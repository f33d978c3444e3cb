"""Answers each request in the language of its `Accept-Language` header."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from facedown.i18n import find_language, use_language


class LocaleMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        accepted = Headers(scope=scope).get("accept-language", "") if "headers" in scope else ""
        with use_language(choose_language(accepted)):
            await self._app(scope, receive, send)


def choose_language(accept_language: str) -> str:
    best, best_weight = "en", 0.0
    for entry in accept_language.split(","):
        tag, _, quality = entry.partition(";")
        try:
            weight = float(quality.strip().removeprefix("q=") or 1)
        except ValueError:
            continue
        if weight > best_weight and (language := find_language(tag)):
            best, best_weight = language, weight
    return best
