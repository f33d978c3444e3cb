"""The routes for the list of games, their rules and the page's translations. No token is needed."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from fastapi import APIRouter
from pydantic import TypeAdapter

from facedown import registry
from facedown.boards import board_files
from facedown.coach.advice import has_paper_help
from facedown.engine.game import AnyGame
from facedown.engine.options import Choice, Switch
from facedown.engine.record import stored_rules
from facedown.errors import BadOptions
from facedown.http.deps import open_named_game
from facedown.http.requests import JsonRoute
from facedown.http.schemas import Rules
from facedown.i18n import LANGUAGES, _, current_language
from facedown.i18n.page_messages import messages_for_page
from facedown.jsonl import Json
from facedown.server import schemas

router = APIRouter(route_class=JsonRoute, tags=["games"])
log = logging.getLogger(__name__)
_GAME = TypeAdapter(schemas.Game)


@router.get("/games")
async def list_games() -> list[schemas.Game]:
    """The games that can be played here. One whose code fails is logged and left out."""
    games = []
    for name in registry.names():
        try:
            games.append(_GAME.validate_python(_describe(name)))
        except Exception:
            log.exception("The game %s could not be described.", name)
    return games


@router.post("/games/{name}/rules")
async def explain_rules(name: str, body: Rules) -> schemas.RulesInWords:
    """The rules with these options. It also tells whether the options are possible."""
    game = await open_named_game(name, body.options)
    rules = registry.spec(name).presenter.rules(game)
    version = stored_rules(game)
    return {"options": game.options, "preset": game.preset, "version": version, "rules": rules}


@router.get("/messages")
async def read_messages() -> schemas.Messages:
    """The page's texts in the language of `Accept-Language`."""
    language = current_language()
    return {"language": language, "languages": LANGUAGES, "messages": messages_for_page(language)}


def _describe(name: str) -> schemas.Game:
    spec, file = registry.spec(name), registry.file_of(name)
    return {
        "name": name,
        "file": file.path.name if file else None,
        "title": _(spec.title),
        "blurb": spec.blurb and _(spec.blurb),
        "seats": [_(label) for label in spec.seats],
        "roles": [
            {"options": options, "seats": [_(label) for label in labels]}
            for options, labels in _other_roles(spec.game, spec.roles)
        ],
        "coach": registry.has_coach(name),
        "paper": has_paper_help(name),
        "puzzles": registry.has_puzzles(name),
        "tutorial": spec.tutorial is not None,
        "score": spec.score and _(spec.score),
        "board": board_files(spec),
        "agents": [{"name": x, "label": label} for x, label in registry.agent_labels(name).items()],
        "default_agent": registry.default_agent(name),
        **spec.game.schema.describe(),
    }


@cache
def _other_roles(
    game: type[AnyGame], roles: Callable[[AnyGame], tuple[str, str] | None]
) -> list[tuple[Json, tuple[str, str]]]:
    """Each setting of a choice or a switch that gives the seats other labels."""
    fields = game.schema.fields
    settings: list[Json] = [{x.name: not x.default} for x in fields if isinstance(x, Switch)]
    settings += [{x.name: value} for x in fields if isinstance(x, Choice) for value in x.choices]
    found = []
    for options in settings:
        with suppress(BadOptions):
            if labels := roles(game(options)):
                found.append((options, labels))
    return found
