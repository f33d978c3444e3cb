"""An event as JSON. Names are chosen here, so that with nicknames on no real one gets out."""

from itertools import islice

from facedown import jsonl, registry
from facedown.classroom.events import schemas
from facedown.classroom.events.state import EventRow, Place, State
from facedown.classroom.students import Student
from facedown.coach.grades import amount
from facedown.http.schemas import timestamp

LEADERS = 5
PODIUM = 3


def event_view(event: EventRow, now: float, players: int, playing: int) -> schemas.LiveEvent:
    phase = event.phase(now)
    until = {"running": event.ends, "overtime": event.closes, "finished": now}[phase]
    return {
        "id": event.id,
        "kind": event.kind,
        "game": event.game,
        "options": jsonl.load(event.options),
        "agent": event.agent,
        "clock": event.clock,
        "nicknames": event.nicknames,
        "started": timestamp(event.started),
        "phase": phase,
        "left": round(max(0.0, until - now), 3),
        "players": players,
        "playing": playing,
    }


def heading(state: State, now: float) -> schemas.LiveEvent:
    return event_view(state.event, now, len(state.entrants), len(state.games))


def present(student: Student) -> schemas.PresentStudent:
    is_guest = student.student_id is None
    return {"id": student.id, "name": student.name, "nickname": student.nickname, "guest": is_guest}


def standing(state: State, place: Place, nicknames: bool) -> schemas.Standing:
    student, tally = place.entrant.student, place.entrant.tally
    return {
        "id": student.id,
        "rank": place.rank,
        "name": student.nickname if nicknames else student.name,
        "guest": student.student_id is None,
        "points": tally.points,
        "wins": tally.wins,
        "draws": tally.draws,
        "defeats": tally.defeats,
        "loss": tally.loss,
        "loss_text": _loss_text(state.event.game, tally.loss),
        "status": state.status(place.entrant),
    }


def standings(state: State, nicknames: bool, most: int | None = None) -> list[schemas.Standing]:
    return [standing(state, place, nicknames) for place in islice(state.places.values(), most)]


def podium(state: State) -> list[schemas.Standing]:
    """Nobody stands on it for doing nothing, even in a small class."""
    event = state.event
    return [
        standing(state, place, event.nicknames)
        for place in state.places.values()
        if event.running_in is None and place.rank <= PODIUM
        if (place.entrant.tally.counted if event.kind == "shared" else place.entrant.tally.points)
    ]


def own_standing(state: State, player_id: str) -> schemas.OwnStanding | None:
    if (place := state.places.get(player_id)) is None:
        return None
    return {
        **standing(state, place, state.event.nicknames),
        "paused": place.entrant.pause is not None,
        "table": state.tables.get(player_id),
        "last_table": place.entrant.last_table,
    }


def event_standings(state: State, player_id: str, *, is_teacher: bool) -> schemas.EventStandings:
    return {
        "event": heading(state, state.now),
        "me": own_standing(state, player_id),
        "standings": standings(state, state.event.nicknames and not is_teacher),
    }


def news(state: State | None, player_id: str, now: float) -> schemas.EventNews:
    if state is None:
        return {"event": None, "me": None, "leaders": []}
    return {
        "event": heading(state, now),
        "me": own_standing(state, player_id),
        "leaders": standings(state, state.event.nicknames, LEADERS),
    }


def _loss_text(game: str, loss: float | None) -> str | None:
    if loss is None or not registry.has_coach(game):
        return None
    return amount(loss, registry.unprepared_coach(game).scale)
