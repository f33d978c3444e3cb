"""The routes by which players find a table: the lobby's list, and a link to share."""

import asyncio
from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from typing import Annotated
from urllib.parse import quote

import ifaddr
import segno
from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from starlette.datastructures import URL

from facedown import jsonl
from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.db.events import EventBus
from facedown.engine.turn import SEATS
from facedown.errors import BadInput
from facedown.http.deps import service
from facedown.http.schemas import timestamp
from facedown.i18n import _
from facedown.jsonl import Json
from facedown.tables import schemas
from facedown.tables.lobby import Lobby, with_options
from facedown.tables.models import PublicTable, SeatRow, public_tables

router = APIRouter(tags=["lobby"])

MOST_LISTED = 200
LONGEST_LINK = 400  # Bytes. A longer one makes a code too fine to scan from a screen.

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
def share_table(request: Request, id: str) -> schemas.Share:
    """A table's link, as other machines reach it. It does not reveal whether the table exists."""
    try:
        home = _address_for_others(request.base_url, getattr(request.app.state, "listening_on", ""))
    except ValueError:
        raise BadInput(_("The header Host is not an address.")) from None
    url = f"{home}join/{quote(id, safe='')}"
    if len(url.encode()) > LONGEST_LINK:
        raise BadInput(_("This link is too long to share."))
    modules = segno.make_qr(url, error="M").matrix
    qr = ["".join(map(str, row)) for row in modules]
    return schemas.Share(url=url, local_only=_is_this_machine(home), qr=qr)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, those of a home or school network first."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = dict.fromkeys(IPv4Address(ip) for ip in found if isinstance(ip, str))
    usable = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    # Containers and virtual machines mostly take their addresses from 172.16.0.0/12.
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))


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
    table, seats = public
    return {
        "id": table.id,
        "game": table.game,
        "preset": options.get("preset"),
        "options": {name: value for name, value in options.items() if name != "preset"},
        "clock": table.clock,
        "hints": bool(table.hints),
        "players": [_occupant(seats[x]) if x in seats else None for x in SEATS],
        "created": timestamp(table.created),
    }


def _occupant(seat: SeatRow) -> schemas.Occupant:
    return {"name": seat.name, "agent": None, "stand_in": seat.stand_in}


def _address_for_others(home: URL, listening_on: str) -> URL:
    everywhere = listening_on in ("0.0.0.0", "::")
    if everywhere and _is_this_machine(home) and (addresses := lan_addresses()):
        return home.replace(netloc=addresses[0] + (f":{home.port}" if home.port else ""))
    return home


def _is_this_machine(url: URL) -> bool:
    host = url.hostname or "localhost"
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
