"""What the projector shows. The whole class sees it, so it holds nothing that a spectator lacks."""

import asyncio
import math
from contextlib import suppress

from facedown import registry
from facedown.classroom.access import Class
from facedown.classroom.events import models, schemas, views
from facedown.classroom.events.scoring import Game
from facedown.classroom.events.state import State
from facedown.coach.kinds import kind_label
from facedown.db.database import Database
from facedown.engine.turn import SEATS
from facedown.errors import DamagedTable, NoSuchTable
from facedown.tables.manager import TableManager
from facedown.tables.table import Table
from facedown.tables.views import spectator_view

RESULT_SHOWN = 5.0  # Seconds for which the featured game stays after its end.


async def projector_view(
    database: Database, tables: TableManager, taught: Class, state: State, shown_id: str
) -> schemas.Projector:
    """`shown_id` is the table that is on the screen now."""
    event = state.event
    has_reviews = registry.has_coach(event.game)
    featured = mistake = None
    reviewing = 0
    if event.running_in and event.kind == "pairs":  # A shared game would give its luck away.
        featured = await _featured(database, tables, state, shown_id)
    if has_reviews and not event.running_in:
        # In this order, the last review cannot be missing from both.
        reviewing = await database.read(lambda x: models.awaiting_review(x, event))
        mistake = await _mistake(database, state)
    return {
        "event": views.heading(state, state.now),
        "class_name": taught.name,
        "join_code": taught.join_code,
        "standings": views.standings(state, event.nicknames),
        "featured": featured,
        "podium": views.podium(state),
        "reviewing": reviewing,
        "mistake": mistake,
    }


async def _featured(
    database: Database, tables: TableManager, state: State, shown_id: str
) -> schemas.Featured | None:
    """The game on the screen until it ends, and then that of the best students."""
    in_play = (game for game in state.games if game.finished is None)
    candidates = [game.table_id for game in sorted(in_play, key=lambda x: _ranks(state, x))]
    since = state.now - RESULT_SHOWN
    stays = await database.read(
        lambda x: models.is_worth_showing(x, state.event.id, shown_id, since)
    )
    if stays:
        candidates.insert(0, shown_id)
    for table_id in candidates:
        with suppress(DamagedTable, NoSuchTable):
            room = await tables.room(table_id)
            await room.refresh()
            if view := _featured_view(state, room.table):
                return view
    return None


def _ranks(state: State, game: Game) -> tuple[float, str]:
    """Games against the computer come last."""
    places = (state.places.get(player or "") for player in game.players)
    return sum(place.rank if place else math.inf for place in places), game.table_id


def _featured_view(state: State, table: Table) -> schemas.Featured | None:
    """None if a player has left the class, and so has no nickname."""
    players: list[schemas.Standing | None] = [None, None]
    names = list(table.names)
    for seat in SEATS:
        occupant = table.occupants[seat]
        if occupant.agent:
            continue
        if not (place := occupant.player and state.places.get(occupant.player.id)):
            return None
        players[seat] = standing = views.standing(state, place, state.event.nicknames)
        names[seat] = standing["name"]
    return {"table": spectator_view(table, (names[0], names[1])), "players": players}


async def _mistake(database: Database, state: State) -> schemas.EventMistake | None:
    found = await database.read(lambda x: models.costliest_mistake(x, state.event))
    if found is None:
        return None
    return {
        # The first call imports the game's coach.
        "title": await asyncio.to_thread(kind_label, state.event.game, found.kind),
        "count": found.times,
        "students": found.students,
        "table": found.table_id,
        "step": found.step,
    }
