"""The routes that need no token: the games, their rules, and the page's words."""

import asyncio

from fastapi import APIRouter, HTTPException

from facedown import catalog
from facedown.core.errors import BadOptions
from facedown.core.game import AnyGame
from facedown.core.jsonl import Json
from facedown.core.language import _, current_language
from facedown.server import schemas
from facedown.server.languages import messages_for_page
from facedown.server.reading import JsonRoute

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
    return {"language": language, "messages": messages_for_page(language)}


async def open_named_game(name: str, options: Json) -> AnyGame:
    """The game that a path names. It can take a search to learn whether options are possible."""
    try:
        listing = catalog.listing(name)
    except BadOptions as error:
        raise HTTPException(404, str(error)) from None
    return await asyncio.to_thread(listing.game, options)


def _describe(name: str) -> Json:
    listing = catalog.listing(name)
    return {
        "name": name,
        "title": _(listing.title),
        "blurb": _(listing.blurb),
        "seats": [_(label) for label in listing.seats],
        "score": _(listing.score),
        "agents": [{"name": x, "label": _(catalog.AGENTS[x])} for x in listing.agents],
        "default_agent": catalog.DEFAULT_AGENT,
        **listing.game.sheet.describe(),
    }
