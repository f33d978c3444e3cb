"""The routes by which players find a table: the lobby's list, and a link to share."""

import asyncio
from contextlib import suppress
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect

from facedown import jsonl
from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.db.events import EventBus
from facedown.engine.turn import SEATS
from facedown.http.deps import service
from facedown.http.schemas import timestamp
from facedown.http.sharing import Share, share
from facedown.jsonl import Json
from facedown.tables import schemas
from facedown.tables.lobby import Lobby, with_options
from facedown.tables.models import PublicTable, public_tables
from facedown.tables.rows import SeatRow

router = APIRouter(tags=["lobby"])

MOST_LISTED = 200

TheLobby = Annotated[Lobby[str], service("lobby")]


def table_lobby(database: Database, event_bus: EventBus) -> Lobby[str]:
    """The page's lobby. It caches the encoded reply, so that all listeners share one encoding."""

    async def read() -> str:
        found = with_options(await public_tables(database, most=MOST_LISTED))
        return jsonl.dump(schemas.LobbyTables(tables=[_listed(*each) for each in found]))

    return Lobby(event_bus, read)


@router.get("/lobby", response_model=schemas.LobbyTables)
async def read_lobby(lobby: TheLobby) -> Response:
    """Public unfinished tables between people: those with a free seat, then the latest."""
    return Response(await lobby.current(), media_type="application/json")


@router.websocket("/lobby/ws")
async def follow_lobby(socket: WebSocket, lobby: TheLobby) -> None:
    await socket.accept()
    sending = asyncio.create_task(_keep_sending(socket, lobby))
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        sending.cancel()


@router.get("/tables/{id}/share")
def share_table(request: Request, id: str) -> Share:
    """A table's link, as other machines reach it. It does not reveal whether the table exists."""
    return share(request, f"join/{quote(id, safe='')}")


async def _keep_sending(socket: WebSocket, lobby: Lobby[str]) -> None:
    """Sends the latest list after each change. A slow listener skips the lists in between."""
    sent = None
    # Sending on a socket that has just closed raises either of these.
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            change = lobby.next_change()
            try:
                latest = await lobby.current()
            except StoreFailure:
                continue  # The lobby pauses between its tries.
            if latest != sent:
                await socket.send_text(sent := latest)
            await change.wait()


def _listed(public: PublicTable, options: Json) -> schemas.LobbyTable:
    table, seats, guests = public
    return {
        "id": table.id,
        "game": table.game,
        "preset": options.get("preset"),
        "options": {name: value for name, value in options.items() if name != "preset"},
        "clock": table.clock,
        "hints": bool(table.hints),
        "players": [_occupant(seats[x], x in guests) if x in seats else None for x in SEATS],
        "created": timestamp(table.created),
    }


def _occupant(seat: SeatRow, is_guest: bool) -> schemas.Occupant:
    return {"name": seat.name, "agent": None, "stand_in": seat.stand_in, "guest": is_guest}
