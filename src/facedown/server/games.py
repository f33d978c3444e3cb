"""The routes for the list of games, their rules and the page's translations. No token is needed."""

from contextlib import suppress
from functools import cache

from fastapi import APIRouter

from facedown import catalog
from facedown.engine.options import Choice, Switch
from facedown.errors import BadOptions
from facedown.http.deps import open_named_game
from facedown.http.requests import JsonRoute
from facedown.http.schemas import Rules
from facedown.i18n import LANGUAGES, _, current_language
from facedown.i18n.page_messages import messages_for_page
from facedown.jsonl import Json
from facedown.server import schemas

router = APIRouter(route_class=JsonRoute, tags=["games"])


@router.get("/games")
async def list_games() -> list[schemas.Game]:
    return [_describe(name) for name in catalog.GAMES]


@router.post("/games/{name}/rules")
async def explain_rules(name: str, body: Rules) -> schemas.RulesInWords:
    """The rules with these options. It also tells whether the options are possible."""
    game = await open_named_game(name, body.options)
    rules = catalog.listing(name).screen.rules(game)
    return {"options": game.options, "preset": game.preset, "rules": rules}


@router.get("/messages")
async def read_messages() -> schemas.Messages:
    """The page's texts in the language of `Accept-Language`."""
    language = current_language()
    return {"language": language, "languages": LANGUAGES, "messages": messages_for_page(language)}


def _describe(name: str) -> schemas.Game:
    listing = catalog.listing(name)
    return {
        "name": name,
        "title": _(listing.title),
        "blurb": _(listing.blurb),
        "seats": [_(label) for label in listing.seats],
        "roles": [
            {"options": options, "seats": [_(label) for label in labels]}
            for options, labels in _other_roles(name)
        ],
        "coach": catalog.has_coach(name),
        "score": _(listing.score),
        "agents": [{"name": x, "label": _(catalog.AGENTS[x])} for x in listing.agents],
        "default_agent": catalog.DEFAULT_AGENT,
        **listing.game.sheet.describe(),
    }


@cache
def _other_roles(name: str) -> list[tuple[Json, tuple[str, str]]]:
    """Each setting of a choice or a switch that gives the seats other labels."""
    listing = catalog.listing(name)
    fields = listing.game.sheet.fields
    settings: list[Json] = [{x.name: not x.default} for x in fields if isinstance(x, Switch)]
    settings += [{x.name: value} for x in fields if isinstance(x, Choice) for value in x.choices]
    found = []
    for options in settings:
        with suppress(BadOptions):
            if labels := listing.roles(listing.game(options)):
                found.append((options, labels))
    return found
