"""Bots that never made a legal move. They win nothing, even where the opponent failed first."""

from dataclasses import replace
from pathlib import Path

from facedown import catalog
from facedown.core.record import RESIGN, Move
from facedown.core.replay import replay
from facedown.core.turn import SEATS, Seat, other
from facedown.tournaments.results import Outcome, Results


def without_idle_wins(results: Results, folder: Path) -> Results:
    """Both bots lose such a game. The records in the folder say who has moved."""
    # One that never lost may just not have been asked for a move.
    idle = {x.players[other(x.winner)] for x in results.outcomes if x.winner is not None}
    for game in results.outcomes:
        for seat in SEATS:
            if game.players[seat] in idle and _has_moved(folder / game.record, seat):
                idle.remove(game.players[seat])

    def corrected(game: Outcome) -> Outcome:
        if game.winner is not None and game.players[game.winner] in idle:
            return game._replace(winner=None, both_lost=True)
        return game

    outcomes = tuple(map(corrected, results.outcomes))
    return replace(results, outcomes=outcomes, idle=tuple(sorted(idle)))


def _has_moved(record: Path, seat: Seat) -> bool:
    entries = replay(record.read_bytes(), catalog.open_game, source=str(record)).record.entries
    return any(isinstance(x, Move) and x.seat == seat and x.move != RESIGN for x in entries)
