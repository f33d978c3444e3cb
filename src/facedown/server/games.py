"""The games, their rules and the page's words. None of these needs a token."""

import asyncio
from contextlib import suppress
from functools import cache

from fastapi import APIRouter, HTTPException

from facedown import catalog
from facedown.engine.game import AnyGame
from facedown.engine.listing import Listing
from facedown.engine.options import Choice, Switch
from facedown.errors import BadOptions
from facedown.http.requests import JsonRoute
from facedown.i18n import LANGUAGES, _, current_language
from facedown.i18n.page_messages import messages_for_page
from facedown.jsonl import Json
from facedown.tables import schemas

router = APIRouter(route_class=JsonRoute, tags=["games"])


@router.get("/games", response_model=list[schemas.Game], response_model_exclude_unset=True)
async def list_games() -> list[Json]:
    return [_describe(name) for name in catalog.GAMES]


@router.post("/games/{name}/rules", response_model=schemas.RulesInWords)
async def explain_rules(name: str, body: schemas.Rules) -> Json:
    """The rules with these options. It also tells whether the options are possible."""
    game = await open_named_game(name, body.options)
    rules = catalog.listing(name).screen.rules(game)
    return {"options": game.options, "preset": game.preset, "rules": rules}


@router.get("/messages", response_model=schemas.Messages)
async def read_messages() -> Json:
    """The page's texts in the language of `Accept-Language`."""
    language = current_language()
    return {"language": language, "languages": LANGUAGES, "messages": messages_for_page(language)}


async def open_named_game(name: str, options: Json) -> AnyGame:
    """The game that a path names. It can take a search to learn whether options are possible."""
    return await asyncio.to_thread(named_listing(name).game, options)


def named_listing(name: str) -> Listing:
    try:
        return catalog.listing(name)
    except BadOptions as error:
        raise HTTPException(404, str(error)) from None


def _describe(name: str) -> Json:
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
