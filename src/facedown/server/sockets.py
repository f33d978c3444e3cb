"""A table's WebSocket: moves come in, and every change goes out."""

import asyncio
import json
import logging
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from facedown.core.jsonl import Json
from facedown.core.language import current_language, find_language, speaking
from facedown.rooms.house import House
from facedown.rooms.players import Player
from facedown.rooms.presence import Present
from facedown.rooms.room import Room
from facedown.rooms.sight import sight
from facedown.rooms.table import Table
from facedown.server import schemas
from facedown.server.callers import TheHouse
from facedown.server.reading import read_json
from facedown.server.refusals import EXPECTED, Refusal, refusal

log = logging.getLogger(__name__)
router = APIRouter()

_LONGEST_BACKLOG = 256
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

News = Table | Present | Refusal


class Outbox:
    """What a socket has yet to send. A room never waits for a slow reader.

    Each table is whole, so a reader who is far behind loses only the oldest ones.
    """

    def __init__(self) -> None:
        self._waiting: deque[News] = deque(maxlen=_LONGEST_BACKLOG)
        self._filled = asyncio.Event()

    def put(self, item: News) -> None:
        self._waiting.append(item)
        self._filled.set()

    async def take(self) -> News:
        while not self._waiting:
            self._filled.clear()
            await self._filled.wait()
        return self._waiting.popleft()


@router.websocket("/tables/{id}/ws")
async def follow_table(socket: WebSocket, house: TheHouse, id: str) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        async for message in _messages(socket):
            try:
                hello = schemas.Hello.model_validate(read_json(message))
                language = find_language(hello.lang or "") or current_language()
                player, room = await _admit(house, hello.token, id)
            except Exception as error:
                await socket.send_text(_encode(_refuse(error)._asdict()))
            else:
                with speaking(language):
                    await _converse(socket, room, player, hello.presence)
                return


async def _admit(house: House, token: str, table_id: str) -> tuple[Player, Room]:
    player = await house.players.holder_of(token)
    room = await house.room(table_id)
    await room.refresh()
    room.table.admit(player)
    return player, room


async def _converse(socket: WebSocket, room: Room, player: Player, wants_presence: bool) -> None:
    outbox = Outbox()
    sending = asyncio.create_task(_keep_sending(socket, outbox, player))
    try:
        with (
            room.watched_by(outbox.put),
            room.presence.of(player, outbox.put if wants_presence else None),
        ):
            async for message in _messages(socket):
                try:
                    move = schemas.Move.model_validate(read_json(message))
                    if not await room.play(player, move.move, move.turn):
                        outbox.put(room.table)  # A repeat changes nothing, but is owed an answer.
                except Exception as error:
                    outbox.put(_refuse(error))
    finally:
        sending.cancel()


async def _keep_sending(socket: WebSocket, outbox: Outbox, player: Player) -> None:
    # Sending on a socket that has just closed raises either of these.
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await socket.send_text(_encode(_as_json(await outbox.take(), player)))


def _as_json(item: News, player: Player) -> Json:
    try:
        return sight(item, player) if isinstance(item, Table) else item._asdict()
    except Exception as error:
        return _refuse(error)._asdict()


async def _messages(socket: WebSocket) -> AsyncIterator[str | bytes]:
    while (event := await socket.receive())["type"] != "websocket.disconnect":
        yield event.get("text") or event.get("bytes") or ""


def _refuse(error: Exception) -> Refusal:
    if not isinstance(error, EXPECTED):
        log.error("A socket's request failed", exc_info=error)
    return refusal(error)
