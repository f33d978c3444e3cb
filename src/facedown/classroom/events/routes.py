"""The HTTP routes for a class's live events.

Long replies are a `JSONResponse`, so that FastAPI does not validate again what mypy has checked.
"""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.responses import JSONResponse

from facedown.accounts.deps import Caller
from facedown.classroom.access import (
    AttendedClass,
    Class,
    EditableClass,
    OwnClass,
    TaughtClass,
    TheDatabase,
)
from facedown.classroom.events import schemas, socket, views
from facedown.classroom.events.projector import projector_view
from facedown.classroom.events.service import Events
from facedown.classroom.events.socket import TheEvents
from facedown.classroom.events.state import State
from facedown.http.requests import JsonRoute
from facedown.i18n import _
from facedown.tables.deps import TheTables

router = APIRouter(prefix="/classes/{class_id}/events", route_class=JsonRoute, tags=["events"])
router.include_router(socket.router)


@router.get("")
async def list_events(events: TheEvents, own: OwnClass) -> schemas.LiveEvents:
    return await events.listed(own.id)


@router.post("")
async def start_event(
    events: TheEvents, caller: Caller, taught: EditableClass, body: schemas.NewEvent
) -> schemas.LiveEvent:
    """Pairs the students who are present. The same request again gives the same event."""
    return await _heading(events, taught, await events.start(caller, taught.id, body))


@router.get("/present")
async def read_attendance(events: TheEvents, taught: TaughtClass) -> schemas.Attendance:
    """Who would be paired if an event started now."""
    return await events.attendance(taught.id)


@router.get("/{event_id}", response_model=schemas.EventStandings)
async def read_event(events: TheEvents, caller: Caller, own: OwnClass, event_id: str) -> Response:
    """A teacher gets real names, and a student gets those that the projector shows."""
    state = await _state(events, own, event_id)
    return JSONResponse(views.event_standings(state, caller.id, is_teacher=own.role == "teacher"))


@router.post("/{event_id}/end")
async def end_event(
    events: TheEvents, taught: TaughtClass, event_id: str, body: schemas.EventEnd
) -> schemas.LiveEvent:
    """The time is up now. Games that do not finish in the overtime count for nobody."""
    await events.end((await _state(events, taught, event_id)).event, stop_games=body.stop_games)
    return await _heading(events, taught, event_id)


@router.put("/{event_id}/nicknames")
async def use_nicknames(
    events: TheEvents, taught: TaughtClass, event_id: str, body: schemas.Nicknames
) -> schemas.LiveEvent:
    await events.use_nicknames((await _state(events, taught, event_id)).event, body.nicknames)
    return await _heading(events, taught, event_id)


@router.put("/{event_id}/pause", response_model=schemas.EventStandings)
async def pause_event(
    events: TheEvents, caller: Caller, own: AttendedClass, event_id: str, body: schemas.EventPause
) -> Response:
    """Stop being paired, or come back, also after running out of time."""
    await events.pause((await _state(events, own, event_id)).event, caller, body.paused)
    return await read_event(events, caller, own, event_id)


@router.get("/{event_id}/projector", response_model=schemas.Projector)
async def read_projector(
    events: TheEvents,
    database: TheDatabase,
    tables: TheTables,
    taught: TaughtClass,
    event_id: str,
    featured: Annotated[str, Query(description="A table to go on showing until it ends.")] = "",
) -> Response:
    state = await _state(events, taught, event_id)
    shown_id = featured if featured.isprintable() else ""
    return JSONResponse(await projector_view(database, tables, taught, state, shown_id))


async def _state(events: Events, own: Class, event_id: str) -> State:
    # Some databases answer a NUL in a query with an error.
    state = await events.runner.state(own.id, event_id) if event_id.isprintable() else None
    if state is None:
        raise HTTPException(HTTPStatus.NOT_FOUND, _("There is no such event."))
    return state


async def _heading(events: Events, own: Class, event_id: str) -> schemas.LiveEvent:
    state = await _state(events, own, event_id)
    return views.heading(state, state.now)
