"""A class's WebSocket. It shows that a student is present, and tells them their table and rank."""

import asyncio
import logging
import random
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from pydantic_core import to_json

from facedown.accounts.deps import ThePlayers
from facedown.classroom.access import TheDatabase, class_of
from facedown.classroom.events import views
from facedown.classroom.events.feed import Subscriber
from facedown.classroom.events.service import Events
from facedown.db.database import Database
from facedown.environment import Environment
from facedown.http.deps import service
from facedown.http.errors import EXPECTED, refusal
from facedown.http.requests import read_json
from facedown.i18n import current_language, find_language, use_language
from facedown.tables.schemas import Hello
from facedown.tables.socket import SocketAuth

log = logging.getLogger(__name__)
router = APIRouter()

TheEvents = Annotated[Events, service("events")]
TheEnvironment = Annotated[Environment, service("environment")]

# The most seconds between two messages. A page replaces a socket that has been silent for 20.
_WHILE_RUNNING, _WHILE_IDLE = 4.0, 15.0
_CHECK_CLASS_EVERY = 60.0


@router.websocket("/ws")
async def follow_events(
    socket: WebSocket,
    players: ThePlayers,
    database: TheDatabase,
    events: TheEvents,
    environment: TheEnvironment,
    class_id: str,
) -> None:
    """Waits for a `Hello` from somebody in the class, and then sends `EventNews`."""
    await socket.accept()
    first = await socket.receive()
    if first["type"] == "websocket.disconnect":
        return
    language = current_language()
    try:
        hello = Hello.model_validate(read_json(first.get("text") or first.get("bytes") or ""))
        language = find_language(hello.lang or "") or language
        with use_language(language):
            player = await players.holder_of(hello.token)
            is_student = (await class_of(database, player, class_id)).role == "student"
            auth = SocketAuth(players, environment.now, hello.token, player)
            async with events.runner.subscription(
                class_id, player.id, is_student=is_student
            ) as subscriber:
                sending = _keep_sending(socket, subscriber, auth, database, environment, class_id)
                await _until_closed(socket, asyncio.create_task(sending))
    except WebSocketDisconnect:
        pass
    except Exception as error:
        if not isinstance(error, EXPECTED):
            log.error("An event's socket failed", exc_info=error)
        # Sending on a socket that has just closed raises either of these.
        with suppress(WebSocketDisconnect, RuntimeError), use_language(language):
            await socket.send_json(refusal(error)._asdict())
            await socket.close(status.WS_1008_POLICY_VIOLATION)


async def _until_closed(socket: WebSocket, sending: asyncio.Task[None]) -> None:
    """Raises what `sending` raises."""

    async def listen() -> None:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass

    tasks = sending, asyncio.create_task(listen())
    try:
        done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()


async def _keep_sending(
    socket: WebSocket,
    subscriber: Subscriber,
    auth: SocketAuth,
    database: Database,
    environment: Environment,
    class_id: str,
) -> None:
    checked = environment.now()
    while True:
        await auth.check()
        if environment.now() - checked >= _CHECK_CLASS_EVERY * _jitter():
            checked = environment.now()
            await class_of(database, auth.player, class_id)
        subscriber.urgent.clear()
        state = subscriber.state
        news = to_json(views.news(state, subscriber.player_id, environment.now()))
        try:
            await socket.send_text(news.decode())
        except RuntimeError:  # It has just closed.
            return
        longest = _WHILE_RUNNING if state and state.event.running_in else _WHILE_IDLE
        with suppress(TimeoutError):
            async with asyncio.timeout(longest * _jitter()):
                await subscriber.urgent.wait()


def _jitter() -> float:
    """It keeps a whole class's sockets from waking at the same instant."""
    return random.uniform(0.5, 1)
