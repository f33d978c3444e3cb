"""A table as JSON for one viewer. All that clients learn of a game in play is built here."""

from dataclasses import replace
from typing import Any, NamedTuple

from pydantic_core import to_json

from facedown import registry
from facedown.accounts.service import Player
from facedown.boards import seat_layout
from facedown.engine.list_game import ListGame
from facedown.engine.presenter import ViewContext
from facedown.engine.record import ChanceOutcome, Move, ending_in
from facedown.engine.replay import rows_used
from facedown.engine.schemas import Ending
from facedown.engine.turn import Seat
from facedown.errors import InvalidState, NoHints
from facedown.http.schemas import timestamp
from facedown.i18n import _
from facedown.replays.stand_ins import stand_in_news, stand_in_totals
from facedown.tables import schemas
from facedown.tables.clock import Clock
from facedown.tables.table import Table


class _Viewer(NamedTuple):
    """Who is looking at a table, from which seat, and what they call its players."""

    player: Player | None
    seat: Seat | None
    names: tuple[str, str]
    sees_computer: bool  # Whether the computer plays for either seat.
    has_book: bool


def table_view(table: Table, player: Player) -> schemas.Table:
    """A table as one player may see it, in the current language. Raises Forbidden."""
    return _view(table, _viewer(table, player))


class ViewEncoder:
    """`table_view` as JSON, for a player who follows one table in one language.

    It keeps the JSON of the stable keys, so a move costs only the keys that it may change.
    """

    def __init__(self, player: Player) -> None:
        self._player = player
        self._stable_inputs: object = None
        self._viewer: _Viewer | None = None
        self._stable_json = b""

    def encode(self, table: Table) -> str:
        """Raises Forbidden."""
        viewer, inputs = self._viewer, _stable_inputs(table)
        if viewer and inputs and inputs == self._stable_inputs:
            context = _context(table, viewer)
        else:
            viewer = _viewer(table, self._player)
            context = _context(table, viewer)
            self._stable_json = to_json(_stable(table, viewer, context))[:-1] + b","
            self._stable_inputs, self._viewer = inputs, viewer
        return (self._stable_json + to_json(_changing(table, viewer, context))[1:]).decode()


def spectator_view(table: Table, names: tuple[str, str] | None = None) -> schemas.Table:
    """A table as a spectator sees it, perhaps under other names. The caller decides who may look.

    Raises InvalidState for a closed game, whose board would give its luck away.
    """
    table.require_open()
    if names:
        renamed = {seat: x._replace(name=names[seat]) for seat, x in table.occupants.items()}
        table = replace(table, occupants=renamed)
    return _view(table, _viewer(table, None))


def _view(table: Table, viewer: _Viewer) -> schemas.Table:
    context = _context(table, viewer)
    return {**_stable(table, viewer, context), **_changing(table, viewer, context)}


def _stable_inputs(table: Table) -> object:
    """What `_stable` and `_viewer` read that can change in play. None once the game is over."""
    if table.match.result is not None:
        return None
    # A `Player` is mutable: a guest may become an account.
    accounts = [x.player.student_id for x in table.occupants.values() if x.player]
    terms = table.terms and (table.terms, table.is_closed)
    return table.occupants, accounts, table.invited_id, terms


def _stable(table: Table, viewer: _Viewer, context: ViewContext[Any, Any]) -> schemas.StableKeys:
    game, seat = context.game, context.seat
    result, closed_until = table.match.result, table.closed_until
    if result and closed_until is not None and not table.spec.score:
        result = result._replace(scores=(0, 0))  # Scores that no screen shows may be secret.
    return {
        "id": table.id,
        "game": game.name,
        "options": game.options,
        "preset": game.preset,
        "players": [_occupant(table, 0), _occupant(table, 1)],
        "seat": seat,
        "result": None if result is None else result.to_json(),
        "ending": _ending(table),
        "next": table.next_id,
        "private": table.private,
        "roles": _roles(table),
        "may_join": viewer.player is not None and table.may_join(viewer.player),
        "rematch": table.rematch,
        "hints": table.gives_hints(seat),
        "stand_ins": [] if seat is None else table.stand_ins(seat),
        "conclusion": None if result is None else _conclusion(table, context),
        "back": _back(table),
        "closed_until": None if closed_until is None else timestamp(closed_until),
    }


def _changing(
    table: Table, viewer: _Viewer, context: ViewContext[Any, Any]
) -> schemas.ChangingKeys:
    game, seat, presenter = context.game, context.seat, table.spec.presenter
    is_asked = seat is not None and seat in context.to_move and not table.occupants[seat].stand_in
    is_over = table.match.result is not None
    shown: schemas.ChangingKeys = {
        "turn": 0 if seat is None else table.turn(seat),
        "step": table.step,
        "to_move": list(context.to_move),
        "view": context.view,
        "legal": game.legal(context.view) if is_asked else [],
        # After a resignation, the news of the view's latest move has already been shown.
        "news": [] if is_over and _ending(table) else _news(table, context),
        "prompt": presenter.prompt(context) if is_asked else None,
        "secret": seat is not None and not is_over and presenter.is_secret(context),
        "draft": context.draft,
        "book": game.book() if viewer.has_book else [],
        "clock": None if table.clock is None else _clock(table, table.clock, seat),
        "preparing": viewer.sees_computer and table.is_preparing,
        "counts": seat is not None and table.counts_for(seat),
    }
    if table.spec.board is None:
        match = table.shown_match
        shown["layout"] = seat_layout(table.spec, match, seat, context.names, shown["legal"])
    return shown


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
        "closed_until": view["closed_until"],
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
        "host_guest": host.is_guest,
        "seat": table.free_seats[0],
        "roles": _roles(table),
        "hints": table.hints,
    }


def context_for_hint(table: Table, player: Player) -> ViewContext[Any, Any]:
    """The coach's only input for a hint: what the player who asks can see."""
    seat = table.require_seat(player)
    if not table.gives_hints(seat):
        raise NoHints(_("Hints are off at this table."))
    table.require_turn(seat)
    context = _context(table, _viewer(table, player))
    if not isinstance(context.game, ListGame):
        return context
    met = {*context.game.discovered, *rows_used(context.game, table.entries)}
    return replace(context, game=context.game.excerpt(met))


def _news(table: Table, context: ViewContext[Any, Any]) -> list[str]:
    if table.before_end and table.is_closed and not table.closed_view(context.seat):
        return [
            *_own_last_move(table, context.seat),
            _("The board leaves out the move that ended the game, as it could reveal a secret."),
        ]
    news = table.spec.presenter.news(context)
    if _may_have_stand_in(table):
        for entry in reversed(table.entries):
            if not isinstance(entry, ChanceOutcome):
                return news + stand_in_news(entry, context.names)
    return news


def _may_have_stand_in(table: Table) -> bool:
    """It saves a search of the record: a game counts for no seat that a stand-in has moved for."""
    return table.counted != (True, True)


def _ending(table: Table) -> Ending | None:
    return ending_in(table.entries[-1] if table.entries else None)


def _own_last_move(table: Table, seat: Seat | None) -> list[str]:
    """The game's own news of its end may name a secret, so a closed game gives this instead."""
    if seat is None or not table.moves[seat]:
        return []
    entry = table.entries[table.moves[seat][-1]]
    assert isinstance(entry, Move)
    move = table.spec.presenter.show_notation(entry.move, table.match.game)
    return [_('Your last move was "{move}".').format(move=move)]


def _conclusion(table: Table, context: ViewContext[Any, Any]) -> schemas.Conclusion:
    """The sentences shown with a result. They name both players, who may share one screen."""
    if not table.is_closed:
        latest = table.match.latest(None)
        context = replace(context, seat=None, view=table.view(None), latest=latest)
    record = table.match.record
    return {
        "news": [] if _ending(table) else _news(table, context),
        "stand_ins": stand_in_totals(record, context.names) if _may_have_stand_in(table) else [],
    }


def _back(table: Table) -> str | None:
    if (bot := table.uploaded_bot) and bot.label:
        return bot.label.page
    return table.terms.back if table.terms else None


def _roles(table: Table) -> list[str]:
    return [_(label) for label in table.spec.roles(table.match.game) or table.spec.seats]


def _clock(table: Table, clock: Clock, seat: Seat | None) -> schemas.Clock:
    shown = [x for x in table.to_move if x == seat] or table.to_move
    running = [x for x in shown if table.running_clock and not clock.is_paused(x)]
    left = round(min(map(clock.left, running)), 3) if running else None
    return {"seconds": clock.seconds, "left": left}


def _viewer(table: Table, player: Player | None) -> _Viewer:
    seat = table.admit(player) if player else None
    names, has_book = registry.shown_names(table.names), isinstance(table.match.game, ListGame)
    sees_computer = any(x.agent or x.stand_in for x in table.occupants.values())
    return _Viewer(player, seat, names, sees_computer, has_book)


def _context(table: Table, viewer: _Viewer) -> ViewContext[Any, Any]:
    player, seat, names, _sees_computer, has_book = viewer
    game, view, to_move, draft = table.match.game, table.view(seat), table.to_move, None
    if seat is not None and seat in to_move and (editor := table.spec.editor(game, view)):
        draft = editor.show(table.drafts.get(seat) or editor.start())
    if has_book and player and seat is not None and isinstance(game, ListGame):
        game = game.knowing(player.discovered(game.discovery_key))
    shown = table.shown_match if table.before_end and not table.closed_view(seat) else table.match
    return ViewContext(game, seat, view, names, to_move, draft, latest=shown.latest(seat))


def _occupant(table: Table, seat: Seat) -> schemas.Occupant | None:
    occupant = table.occupants.get(seat)
    if occupant is None:
        return None
    name, _player, agent, stand_in, _label = occupant
    return {"name": name, "agent": agent, "stand_in": stand_in, "guest": occupant.is_guest}
