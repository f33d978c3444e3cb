"""Each move of a record, with what its player knew before it and after it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from facedown import catalog
from facedown.engine.match import Match
from facedown.engine.record import RESIGN, Move, Record
from facedown.engine.screen import Scene
from facedown.engine.turn import SEATS, Chance, Seat


@dataclass
class MoveContext:
    """One move, with the scene that its player saw. The coach judges it from this alone."""

    step: int  # Counted from 1.
    seat: Seat
    move: str
    scene: Scene[Any, Any]
    after: Any = None  # The mover's view once the round was played out, if it was.
    stand_in: str | None = None  # The agent that made the move in the player's place.


def move_contexts(record: Record) -> list[MoveContext]:
    found: list[MoveContext] = []
    open_round: list[MoveContext] = []
    awaited: set[Seat] = set()  # Who has still to move in this round.
    for entry, match, met in _walk(record):
        if not (awaited or isinstance(match.turn, Chance)):
            for context in open_round:
                context.after = match.view(context.seat)
            open_round.clear()
        if not isinstance(entry, Move):
            continue
        seat = entry.seat
        scene = Scene(
            record.game,
            seat,
            match.view(seat),
            catalog.shown_names(record.names),
            match.to_move,
            discovered=met[seat],
        )
        found.append(MoveContext(len(found) + 1, seat, entry.move, scene, stand_in=entry.stand_in))
        if entry.move == RESIGN:
            break
        awaited = (awaited or set(match.to_move)) - {seat}
        if not entry.stand_in:  # Its luck is not the player's.
            open_round.append(found[-1])
    return found


def _walk(record: Record) -> Iterator[tuple[object, Match, list[tuple[str, ...]]]]:
    """Each entry and then None, with the match before it and what each seat has met in it."""
    match, screen = Match(record.game, record.players), catalog.listing(record.game.name).screen
    met: list[tuple[str, ...]] = [(), ()]
    for entry in (*record.entries, None):
        if not isinstance(match.turn, Chance):
            for seat in SEATS:
                new = screen.discoveries(match.shared_view(seat))
                met[seat] = tuple(dict.fromkeys((*met[seat], *new)))
        yield entry, match, met
        if entry is not None:
            match.replay(entry)
