"""Each move of a record, with what its player knew before it and after it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from facedown import registry
from facedown.engine.game import AnyGame
from facedown.engine.list_game import ListGame
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.record import RESIGN, Move, Record
from facedown.engine.turn import SEATS, Chance, Seat


@dataclass
class MoveContext:
    """One move, with what its player saw. The coach judges it from this alone."""

    step: int  # Counted from 1.
    seat: Seat
    move: str
    context: ViewContext[Any, Any]
    after: Any = None  # The mover's view once the round was played out, if it was.
    payoff: float | None = None  # The mover's, if that round ended the game.
    stand_in: str | None = None  # The agent that made the move in the player's place.


def move_contexts(record: Record) -> list[MoveContext]:
    found: list[MoveContext] = []
    open_round: list[MoveContext] = []
    names = registry.shown_names(record.names)
    awaited: set[Seat] = set()  # Who has still to move in this round.
    for entry, match, known in _walk(record):
        if not (awaited or isinstance(match.turn, Chance)):
            for played in open_round:
                played.after = match.view(played.seat)
                if match.result is not None and match.state.stopped is None:
                    payoff = record.game.payoff(match.state.data)
                    played.payoff = -payoff if played.seat else payoff
            open_round.clear()
        if not isinstance(entry, Move):
            continue
        seat = entry.seat
        context = replace(match.context(seat, names), game=known[seat])
        found.append(
            MoveContext(len(found) + 1, seat, entry.move, context, stand_in=entry.stand_in)
        )
        if entry.move == RESIGN:
            break
        awaited = (awaited or set(match.to_move)) - {seat}
        if not entry.stand_in:  # Its luck is not the player's.
            open_round.append(found[-1])
    return found


def _walk(record: Record) -> Iterator[tuple[object, Match, list[AnyGame]]]:
    """Each entry and then None, with the match before it and the game as each seat knows it."""
    match, known = Match(record.game, record.players), [record.game, record.game]
    for entry in (*record.entries, None):
        if not isinstance(match.turn, Chance):
            for seat in SEATS:
                if isinstance(game := known[seat], ListGame):
                    known[seat] = game.knowing(game.discoveries(match.shared_view(seat)))
        yield entry, match, known
        if entry is not None:
            match.replay(entry)
