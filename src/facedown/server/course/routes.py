"""The course API's route handlers. Each returns the bytes of its reply."""

import asyncio
import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

from facedown.accounts.service import Player
from facedown.errors import Forbidden, IllegalMove, InvalidState
from facedown.jsonl import Json
from facedown.server.course import serializers
from facedown.server.course.models import Opening, opening
from facedown.server.course.parameters import Parameters, read_flag, read_integer
from facedown.server.course.polling import Answers, PollThrottle
from facedown.server.course.replies import Fault, Refused, signed_in, success
from facedown.server.services import Services
from facedown.tables.lobby import Lobby
from facedown.tables.manager import HUMAN
from facedown.tables.models import public_tables
from facedown.tables.room import Room
from facedown.tables.table import Table

USUAL_PAGE_SIZE = 10
_DRAW, _PLAY = 0, 1


class _Cached(NamedTuple):
    opening: Opening
    answers: Answers


class Routes:
    """One method for each route. The middleware chooses which to call."""

    def __init__(self, services: Services) -> None:
        self.poll_throttle = PollThrottle()
        self._services = services
        self._index = Lobby(services.event_bus, self._read_index)
        self._cache: WeakKeyDictionary[Room, _Cached] = WeakKeyDictionary()

    async def sign_in(self, given: Parameters, address: str) -> bytes:
        student_id, password = given.get("student_id", ""), given.get("password", "")
        token, player = await self._services.players.sign_in(student_id, password, address)
        number = serializers.number_of(player.id)
        detail = {"id": number, "name": player.name, "student_id": player.student_id}
        return signed_in({"token": token, "detail": detail})

    async def create(self, player: Player, given: Parameters) -> bytes:
        room = await self._services.tables.open_table(
            player,
            serializers.GAME,
            {},
            opponent=HUMAN,
            seat=0,
            private=read_flag(given, "private"),
        )
        return success({"uuid": room.table.id})

    async def index(self, given: Parameters) -> bytes:
        size = read_integer(given, "page_size") or USUAL_PAGE_SIZE
        start = ((read_integer(given, "page_num") or 1) - 1) * size
        games = await self._index.current()
        page, pages = games[start : start + size], math.ceil(len(games) / size)
        return success({"games": page, "total": len(games), "total_page_num": pages})

    async def join(self, player: Player, uuid: str) -> bytes:
        room, cached = await self._find(uuid)
        if (seat := room.table.seat_of(player)) is not None:
            raise Refused(Fault.OWN_GAME if seat == cached.opening.seat else Fault.FULL)
        try:
            await room.join(player)
        except (InvalidState, Forbidden):
            raise Refused(Fault.ILLEGAL if room.table.free_seats else Fault.FULL) from None
        return success({})

    async def move(self, player: Player, uuid: str, given: Parameters) -> bytes:
        room, cached = await self._find(uuid)
        await room.refresh()
        table = room.table
        seat = table.require_seat(player)
        room.touch(player)
        if seat not in table.to_move:
            raise _not_now(table)
        move, turn = _read_move(given, table.view(seat)["hand"]), table.turn(seat)
        seen: list[Table] = []  # The reply describes this move, even if another follows at once.
        try:
            with room.watched_by(seen.append):
                is_new = await room.play(player, move, turn)
        except (InvalidState, IllegalMove):
            is_new = False
        if not is_new:
            raise _not_now(room.table)
        after = next(each for each in seen if each.turn(seat) > turn)
        return success(serializers.last_move(after, cached.opening.seat))

    async def last(self, player: Player, uuid: str) -> bytes:
        room, cached = await self._find(uuid)
        seat = room.table.admit(player)
        room.touch(player)
        return await self.poll_throttle.answer(room, cached.answers, seat)

    async def record(self, player: Player, uuid: str) -> bytes:
        room, cached = await self._find(uuid)
        await room.refresh()
        room.table.admit(player)
        if not room.table.is_over:
            raise Refused(Fault.NOT_OVER)
        room.table.require_open()
        return success(serializers.final_record(room.table, cached.opening))

    async def _find(self, uuid: str) -> tuple[Room, _Cached]:
        table_id = uuid.strip().lower()  # People paste and retype ids.
        room = await self._services.tables.room(table_id)
        cached = self._cache.get(room)
        if cached is None:
            if room.table.match.game.name != serializers.GAME:
                raise Refused(Fault.NO_SUCH_GAME)
            opened = await opening(self._services.database, room.table.id)
            cached = self._cache[room] = _Cached(opened, Answers(opened.seat))
        return room, cached

    async def _read_index(self) -> list[Json]:
        found = await public_tables(self._services.database, game=serializers.GAME)
        return await asyncio.to_thread(serializers.index, found)


def _not_now(table: Table) -> Refused:
    return Refused(serializers.fault_of(table) or Fault.OUT_OF_TURN)


def _read_move(given: Parameters, hand: list[str]) -> str:
    kind, card = read_integer(given, "type"), given.get("card", "").strip().upper()
    if kind == _DRAW or (kind is None and not card):
        return "draw"
    if kind == _PLAY and card in hand:
        return f"play {card}"
    raise Refused(Fault.ILLEGAL)
