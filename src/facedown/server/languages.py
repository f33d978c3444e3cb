"""Each request's language, and the catalogue that the page translates with."""

import gettext
from functools import cache

from babel import Locale
from babel.messages.pofile import read_po
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from facedown.core.language import CATALOGUES, find_language, speaking

_ENOUGH_TO_MEET_EVERY_PLURAL = (*range(200), 1_000_000)


class SpeakTheirLanguage:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wishes = Headers(scope=scope).get("accept-language", "") if "headers" in scope else ""
        with speaking(choose_language(wishes)):
            await self._app(scope, receive, send)


def choose_language(accept_language: str) -> str:
    best, best_weight = "en", 0.0
    for wish in accept_language.split(","):
        tag, _, quality = wish.partition(";")
        try:
            weight = float(quality.strip().removeprefix("q=") or 1)
        except ValueError:
            continue
        if weight > best_weight and (language := find_language(tag)):
            best, best_weight = language, weight
    return best


@cache
def messages_for_page(language: str) -> dict[str, str | dict[str, str]]:
    """Each translated message. Browsers name plural forms, where gettext numbers them."""
    source = CATALOGUES / f"{language}.po"
    if not source.exists():
        return {}
    with source.open("rb") as file:
        catalogue = read_po(file)
    number_of, name_of = gettext.c2py(catalogue.plural_expr), Locale(language).plural_form
    forms = {name_of(count): number_of(count) for count in _ENOUGH_TO_MEET_EVERY_PLURAL}

    messages: dict[str, str | dict[str, str]] = {}
    for message in catalogue:
        source_text, text = message.id, message.string
        if not source_text or not text or message.fuzzy:
            continue
        if isinstance(source_text, str):
            messages[source_text] = str(text)
        elif all(text):
            messages[source_text[0]] = {name: text[number] for name, number in forms.items()}
    return messages
