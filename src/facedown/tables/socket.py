"""A table's WebSocket: moves come in, and every change goes out."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from pydantic_core import ValidationError, to_json
from starlette.types import Message

from facedown.accounts.deps import ThePlayers
from facedown.accounts.service import Player, Players
from facedown.environment import Environment
from facedown.errors import UnknownToken
from facedown.http.deps import service
from facedown.http.errors import EXPECTED, Refusal, refusal
from facedown.http.requests import LARGEST_MESSAGE, read_json
from facedown.i18n import current_language, find_language, use_language
from facedown.jsonl import Json
from facedown.tables import schemas
from facedown.tables.deps import TheTables
from facedown.tables.presence import Present
from facedown.tables.room import Room
from facedown.tables.table import Table
from facedown.tables.views import ViewEncoder

log = logging.getLogger(__name__)
router = APIRouter()

_DISCONNECT = "websocket.disconnect"
_LONGEST_BACKLOG = 256
_SECONDS_BETWEEN_TOKEN_CHECKS = 60.0

Outgoing = Table | Present | Refusal


class SendQueue:
    """What a socket has yet to send. A room never waits for a slow reader.

    Each message holds a whole table, so the oldest can be dropped for a reader who is far behind.
    """

    def __init__(self) -> None:
        self._waiting: deque[Outgoing] = deque(maxlen=_LONGEST_BACKLOG)
        self._loop = asyncio.get_running_loop()
        self._filled = self._loop.create_future()  # With one reader, an Event would only cost more.

    def put(self, item: Outgoing) -> None:
        self._waiting.append(item)
        if not self._filled.done():
            self._filled.set_result(None)

    async def take(self) -> Outgoing:
        if not self._waiting:
            self._filled = self._loop.create_future()
            await self._filled
        return self._waiting.popleft()


class SocketAuth:
    """Checks a socket's token again, so that signing out or a new password also ends its rights."""

    def __init__(
        self, players: Players, now: Callable[[], float], token: str, player: Player
    ) -> None:
        self.player = player
        self._players, self._now, self._token = players, now, token
        self._mark_checked(player.changes)

    def is_due(self) -> bool:
        """The token is looked up after any change to the player, and also from time to time.

        That is because a password that is reset on the command line publishes no event.
        """
        return self.player.changes != self._changes or self._now() > self._valid_until

    async def check(self) -> None:
        """Raises UnknownToken."""
        if self.is_due():
            changes = self.player.changes
            await self._players.holder_of(self._token)
            self._mark_checked(changes)

    def _mark_checked(self, changes: int) -> None:
        self._changes, self._valid_until = changes, self._now() + _SECONDS_BETWEEN_TOKEN_CHECKS


@router.websocket("/tables/{id}/ws")
async def follow_table(
    socket: WebSocket,
    players: ThePlayers,
    tables: TheTables,
    environment: Annotated[Environment, service("environment")],
    id: str,
) -> None:
    """Waits for a `Hello` with a token that may see the table, and then takes moves."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        while (event := await socket.receive())["type"] != _DISCONNECT:
            try:
                hello = schemas.Hello.model_validate(_read(event))
                language = find_language(hello.lang or "") or current_language()
                player = await players.holder_of(hello.token)
                room = await tables.room(id)
                await room.refresh()
                room.table.admit(player)
            except Exception as error:
                await socket.send_text(_encode(_refuse(error)))
            else:
                auth = SocketAuth(players, environment.now, hello.token, player)
                with use_language(language):
                    # A task of its own, or each move would resume every middleware's coroutine.
                    await asyncio.create_task(_receive_loop(socket, room, auth, hello.presence))
                return


async def _receive_loop(
    socket: WebSocket, room: Room, auth: SocketAuth, wants_presence: bool
) -> None:
    player, send_queue = auth.player, SendQueue()
    sending = asyncio.create_task(_send_loop(socket, send_queue, auth))
    try:
        with (
            room.watched_by(send_queue.put),
            room.presence.of(player, send_queue.put if wants_presence else None),
        ):
            while (event := await socket.receive())["type"] != _DISCONNECT:
                try:
                    if auth.is_due():
                        await auth.check()
                    move = _read_move(event)
                    if not await room.play(player, move.move, move.turn, by_bot=move.bot):
                        # A repeated move changes nothing, but its sender waits for an answer.
                        send_queue.put(room.table)
                except Exception as error:
                    send_queue.put(_refuse(error))
    finally:
        sending.cancel()


async def _send_loop(socket: WebSocket, send_queue: SendQueue, auth: SocketAuth) -> None:
    encoder = ViewEncoder(auth.player)
    # Sending on a socket that has just closed raises either of these.
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            item = await send_queue.take()
            try:
                if auth.is_due():
                    await auth.check()
                text = encoder.encode(item) if isinstance(item, Table) else _encode(item)
            except UnknownToken as error:
                await socket.send_text(_encode(refusal(error)))
                await socket.close(status.WS_1008_POLICY_VIOLATION)
                return
            except Exception as error:
                text = _encode(_refuse(error))
            await socket.send({"type": "websocket.send", "text": text})


def _encode(message: Present | Refusal) -> str:
    return to_json(message._asdict()).decode()


def _read(event: Message) -> Json:
    return read_json(event.get("text") or event.get("bytes") or "")


def _read_move(event: Message) -> schemas.Move:
    text = event.get("text") or ""
    # A move that passes with two colons has its two keys alone, so `read_json` would find no fault.
    if len(text) <= LARGEST_MESSAGE and text.count(":") == 2:
        try:
            return schemas.Move.model_validate_json(text)
        except ValidationError:
            pass  # The slower way below words the refusal.
    return schemas.Move.model_validate(_read(event))


def _refuse(error: Exception) -> Refusal:
    if not isinstance(error, EXPECTED):
        log.error("A socket's request failed", exc_info=error)
    return refusal(error)
