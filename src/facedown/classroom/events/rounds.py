"""An event's next step, as a pure function of its state: verdicts, new games and its end."""

from typing import NamedTuple

from facedown.classroom.events.pairing import Pair, Waiting, pair
from facedown.classroom.events.scoring import Verdict, dropouts, verdict_on
from facedown.classroom.events.state import State

REST = 4.0  # Seconds to look at a result before the next game.


class Return(NamedTuple):
    """A student who is back from a game."""

    player_id: str
    ready: float
    is_away: bool


class Round(NamedTuple):
    newcomers: list[str]
    verdicts: dict[str, Verdict]  # By table.
    returns: list[Return]
    pairs: list[Pair]
    is_last: bool


def next_round(state: State) -> Round:
    """A round with nothing in it means that there is nothing to save."""
    event, now = state.event, state.now
    ended = [game for game in state.games if game.finished is not None or now >= event.closes]
    returns = [
        Return(player, (game.finished or now) + REST, player in dropouts(game))
        for game in ended
        for player in game.players
        if player
    ]
    return Round(
        newcomers=[x.student.id for x in state.entrants if x.ready is None],
        verdicts={x.table_id: verdict_on(x, event.closes, state.quick_wins) for x in ended},
        returns=returns,
        pairs=_pairs(state),
        is_last=now >= event.ends and len(ended) == len(state.games),
    )


def _pairs(state: State) -> list[Pair]:
    free = [entrant for entrant in state.entrants if state.status(entrant) == "waiting"]
    if state.event.kind == "shared":
        return [(entrant.student.id, None) for entrant in free]
    waiting = []
    for student, tally, _pause, ready, present_since, _table, last_opponent, _barred in free:
        waited = state.now - max(ready or state.now, present_since or state.now)
        if waited >= 0:
            waiting.append(Waiting(student.id, tally.points, tally.balance, last_opponent, waited))
    return pair(waiting, others_playing=bool(state.games) or len(waiting) < len(free))
