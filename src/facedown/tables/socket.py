"""A table's WebSocket: moves come in, and every change goes out."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from pydantic_core import to_json

from facedown.accounts.service import Player
from facedown.errors import UnknownToken
from facedown.http.errors import EXPECTED, Refusal, refusal
from facedown.http.requests import read_json
from facedown.i18n import current_language, find_language, use_language
from facedown.jsonl import Json
from facedown.server.services import Services
from facedown.tables import schemas
from facedown.tables.deps import TheServices
from facedown.tables.presence import Present
from facedown.tables.room import Room
from facedown.tables.table import Table
from facedown.tables.views import table_view

log = logging.getLogger(__name__)
router = APIRouter()

_LONGEST_BACKLOG = 256
_SECONDS_OF_TRUST = 60.0

News = Table | Present | Refusal


class SendQueue:
    """What a socket has yet to send. A room never waits for a slow reader.

    Each table is whole, so a reader who is far behind loses only the oldest ones.
    """

    def __init__(self) -> None:
        self._waiting: deque[News] = deque(maxlen=_LONGEST_BACKLOG)
        self._loop = asyncio.get_running_loop()
        self._filled = self._loop.create_future()  # With one reader, an Event would only cost more.

    def put(self, item: News) -> None:
        self._waiting.append(item)
        if not self._filled.done():
            self._filled.set_result(None)

    async def take(self) -> News:
        if not self._waiting:
            self._filled = self._loop.create_future()
            await self._filled
        return self._waiting.popleft()


class SocketAuth:
    """A socket's token. Signing out or a new password must end what the socket may do."""

    def __init__(self, services: Services, token: str, player: Player) -> None:
        self.player = player
        self._services, self._token = services, token
        self._trust(player.changes)

    async def check(self) -> None:
        """Raises UnknownToken. The command line can reset a password without our hearing of it."""
        changes = self.player.changes
        if changes != self._changes or self._services.environment.now() > self._until:
            await self._services.players.holder_of(self._token)
            self._trust(changes)

    def _trust(self, changes: int) -> None:
        self._changes, self._until = changes, self._services.environment.now() + _SECONDS_OF_TRUST


@router.websocket("/tables/{id}/ws")
async def follow_table(socket: WebSocket, services: TheServices, id: str) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        async for message in _messages(socket):
            try:
                hello = schemas.Hello.model_validate(read_json(message))
                language = find_language(hello.lang or "") or current_language()
                player, room = await _admit(services, hello.token, id)
            except Exception as error:
                await socket.send_text(_encode(_refuse(error)._asdict()))
            else:
                auth = SocketAuth(services, hello.token, player)
                with use_language(language):
                    # In this task, each move would wake every layer of the framework twice.
                    await asyncio.create_task(_receive_loop(socket, room, auth, hello.presence))
                return


async def _admit(services: Services, token: str, table_id: str) -> tuple[Player, Room]:
    player = await services.players.holder_of(token)
    room = await services.tables.room(table_id)
    await room.refresh()
    room.table.admit(player)
    return player, room


async def _receive_loop(
    socket: WebSocket, room: Room, auth: SocketAuth, wants_presence: bool
) -> None:
    player, send_queue = auth.player, SendQueue()
    sending = asyncio.create_task(_keep_sending(socket, send_queue, auth))
    try:
        with (
            room.watched_by(send_queue.put),
            room.presence.of(player, send_queue.put if wants_presence else None),
        ):
            async for message in _messages(socket):
                try:
                    await auth.check()
                    move = schemas.Move.model_validate(read_json(message))
                    if not await room.play(player, move.move, move.turn):
                        send_queue.put(
                            room.table
                        )  # A repeat changes nothing, but is owed an answer.
                except Exception as error:
                    send_queue.put(_refuse(error))
    finally:
        sending.cancel()


async def _keep_sending(socket: WebSocket, send_queue: SendQueue, auth: SocketAuth) -> None:
    # Sending on a socket that has just closed raises either of these.
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            item = await send_queue.take()
            try:
                await auth.check()
                news = table_view(item, auth.player) if isinstance(item, Table) else item._asdict()
            except UnknownToken as error:
                await socket.send_text(_encode(refusal(error)._asdict()))
                await socket.close(status.WS_1008_POLICY_VIOLATION)
                return
            except Exception as error:
                news = _refuse(error)._asdict()
            await socket.send_text(_encode(news))


def _encode(news: Json) -> str:
    return to_json(news).decode()  # Several times as fast as the standard library.


async def _messages(socket: WebSocket) -> AsyncIterator[str | bytes]:
    while (event := await socket.receive())["type"] != "websocket.disconnect":
        yield event.get("text") or event.get("bytes") or ""


def _refuse(error: Exception) -> Refusal:
    if not isinstance(error, EXPECTED):
        log.error("A socket's request failed", exc_info=error)
    return refusal(error)
