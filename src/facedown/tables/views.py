"""A table as JSON for one viewer. All that clients learn of a game in play is built here."""

from dataclasses import replace
from typing import Any

from facedown import catalog
from facedown.accounts.service import Player
from facedown.engine.record import ChanceOutcome, ending_in
from facedown.engine.replay import rows_used
from facedown.engine.screen import Scene
from facedown.engine.turn import Seat
from facedown.errors import InvalidState, NoHints
from facedown.http.schemas import timestamp
from facedown.i18n import _
from facedown.replays.stand_ins import stand_in_news, stand_in_totals
from facedown.tables import schemas
from facedown.tables.table import Table


def table_view(table: Table, player: Player) -> schemas.Table:
    """A table as one player may see it, in the current language. Raises Forbidden."""
    scene = _scene(table, player)
    game, seat, screen = scene.game, scene.seat, table.listing.screen
    is_asked = seat is not None and seat in scene.to_move and not table.occupants[seat].stand_in
    result, ending = table.match.result, ending_in(table.entries[-1] if table.entries else None)
    return {
        "id": table.id,
        "game": game.name,
        "options": game.options,
        "preset": game.preset,
        "players": [_occupant(table, 0), _occupant(table, 1)],
        "seat": seat,
        "turn": 0 if seat is None else table.turn(seat),
        "step": table.step,
        "to_move": list(scene.to_move),
        "view": scene.view,
        "legal": game.legal(scene.view) if is_asked else [],
        "result": None if result is None else result.to_json(),
        "ending": ending,
        # After a resignation, the news of the view's latest move has already been shown.
        "news": [] if ending else _news(table, scene),
        "prompt": screen.prompt(scene) if is_asked else None,
        "secret": seat is not None and result is None and screen.is_secret(scene),
        "draft": scene.draft,
        "book": screen.book(game, scene.discovered),
        "next": table.next_id,
        "private": table.private,
        "roles": _roles(table),
        "clock": _clock(table, seat),
        "may_join": table.may_join(player),
        "rematch": table.rematch,
        "preparing": table.is_preparing,
        "hints": table.gives_hints(seat),
        "stand_ins": [] if seat is None else table.stand_ins(seat),
        "counts": seat is not None and table.counts_for(seat),
        "conclusion": None if result is None else _conclusion(table, scene),
    }


def table_summary(table: Table, player: Player) -> schemas.ListedTable | schemas.FinishedTable:
    """The part of `table_view` that a list of tables shows."""
    view = table_view(table, player)
    heading: schemas.TableHeading = {
        "id": view["id"],
        "game": view["game"],
        "preset": view["preset"],
        "players": view["players"],
        "seat": view["seat"],
        "to_move": view["to_move"],
        "counts": view["counts"],
    }
    result, ending, updated = view["result"], view["ending"], timestamp(table.updated)
    if result is None:
        return {**heading, "updated": updated}
    return {**heading, "result": result, "ending": ending, "updated": updated}


def invitation(table: Table, player: Player) -> schemas.Invitation:
    """What a player may know before taking the free seat, even at a private table."""
    if reason := table.why_not_join(player):
        raise InvalidState(reason)
    game, (host,) = table.match.game, table.occupants.values()
    return {
        "game": game.name,
        "options": game.options,
        "preset": game.preset,
        "clock": table.clock.seconds if table.clock else None,
        "private": table.private,
        "host": host.name,
        "seat": table.free_seats[0],
        "roles": _roles(table),
        "hints": table.hints,
    }


def scene_for_hint(table: Table, player: Player) -> Scene[Any, Any]:
    """The coach's only input for a hint: what the player who asks can see."""
    seat = table.require_seat(player)
    if not table.gives_hints(seat):
        raise NoHints(_("Hints are off at this table."))
    table.require_turn(seat)
    scene = _scene(table, player)
    met = {*scene.discovered, *rows_used(scene.game, table.entries)}
    return replace(scene, game=scene.game.excerpt(met))


def _news(table: Table, scene: Scene[Any, Any]) -> list[str]:
    news = table.listing.screen.news(scene)
    for entry in reversed(table.entries):
        if not isinstance(entry, ChanceOutcome):
            return news + stand_in_news(entry, scene.names)
    return news


def _conclusion(table: Table, scene: Scene[Any, Any]) -> schemas.Conclusion:
    """The sentences shown with a result. They name both players, who may share one screen."""
    onlooker = replace(scene, seat=None, view=table.view(None))
    return {
        "news": [] if ending_in(table.entries[-1]) else _news(table, onlooker),
        "stand_ins": stand_in_totals(table.match.record, scene.names),
    }


def _roles(table: Table) -> list[str]:
    return [_(label) for label in table.listing.roles(table.match.game) or table.listing.seats]


def _clock(table: Table, seat: Seat | None) -> schemas.Clock | None:
    if (clock := table.clock) is None:
        return None
    shown = [x for x in table.to_move if x == seat] or table.to_move
    running = [x for x in shown if table.running_clock and not clock.is_paused(x)]
    left = round(min(map(clock.left, running)), 3) if running else None
    return {"seconds": clock.seconds, "left": left}


def _scene(table: Table, player: Player) -> Scene[Any, Any]:
    seat, game = table.admit(player), table.match.game
    draft = None
    if seat is not None and (editor := table.editor(seat)):
        draft = editor.show(table.drafts.get(seat) or editor.start())
    discovered = () if seat is None else player.discovered(game.discovery_key)
    names = catalog.shown_names(table.names)
    return Scene(game, seat, table.view(seat), names, table.to_move, draft, discovered)


def _occupant(table: Table, seat: Seat) -> schemas.Occupant | None:
    occupant = table.occupants.get(seat)
    if occupant is None:
        return None
    return {"name": occupant.name, "agent": occupant.agent, "stand_in": occupant.stand_in}
