"""What players ask of the coach. It never thinks on the event loop, and never for ever."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from contextvars import copy_context
from weakref import WeakValueDictionary

from facedown import catalog
from facedown.accounts.service import Player
from facedown.coach import advice, review
from facedown.coach.move_context import move_contexts
from facedown.coaching.reviewers import Tell, review_elsewhere, tell_nobody
from facedown.engine.game import AnyGame
from facedown.engine.record import Move, Record
from facedown.engine.turn import SEATS, Seat
from facedown.environment import Environment
from facedown.errors import BadInput, BadRecord, RateLimited
from facedown.i18n import _
from facedown.jsonl import Json
from facedown.tables.repository import TableRepository
from facedown.tables.room import Room
from facedown.tables.views import scene_for_hint
from facedown.tables.workshop import Workshop

MOST_EACH = 8
MOST_IN_ALL = 200


class PerUserLimit:
    """One kind of work. A player's requests go one by one, so nobody takes all the workers."""

    def __init__(self) -> None:
        self._places: Counter[str] = Counter()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @contextmanager
    def place(self, player: Player) -> Iterator[None]:
        """Raises TooMany."""
        if self._places[player.id] >= MOST_EACH:
            message = _("At most {most} of your requests may wait for the coach. Wait a moment.")
            raise RateLimited(message.format(most=MOST_EACH), retry_after=1)
        if self._places.total() >= MOST_IN_ALL:
            raise RateLimited(_("The coach is busy. Wait a moment."), retry_after=5)
        self._places[player.id] += 1
        try:
            yield
        finally:
            self._places -= Counter([player.id])

    @asynccontextmanager
    async def turn(self, player: Player) -> AsyncIterator[None]:
        async with self._turns.setdefault(player.id, asyncio.Lock()):
            yield


LONGEST_REVIEW = 2000  # Moves.
LONGEST_PAPER = 1000  # Entries.
SECONDS_A_QUESTION = 30.0  # Neither time counts the expert's preparing.
SECONDS_A_REVIEW = 300.0

# A hint is wanted in the middle of a game, so nothing else may be ahead of it.
_HINTING = ThreadPoolExecutor(4, "facedown-hint")
_STUDYING = ThreadPoolExecutor(4, "facedown-study")


class CoachService:
    def __init__(
        self, environment: Environment, workshop: Workshop, repository: TableRepository
    ) -> None:
        self._repository = repository
        self._environment = environment
        self._workshop = workshop
        self._reviews = PerUserLimit()
        self._queues: dict[Executor, PerUserLimit] = {
            _HINTING: PerUserLimit(),
            _STUDYING: PerUserLimit(),
        }

    async def hint(self, player: Player, room: Room) -> Json:
        table = room.table
        scene, rng = scene_for_hint(table, player), self._environment.choices()
        seat = table.require_seat(player)
        async with room.pausing_clock(seat):
            found = await self._ask(_HINTING, player, scene.game, lambda: advice.hint(scene, rng))
        return found | {"turn": table.turn(seat)}

    async def retry(self, player: Player, record: Record, step: int, move: str) -> Json:
        require_reviewable(record)
        return await self._ask(
            _STUDYING, player, record.game, lambda: review.retry(record, step, move)
        )

    async def position(self, player: Player, record: Record, step: int) -> Json:
        require_reviewable(record)
        return await self._ask(
            _STUDYING, player, record.game, lambda: _position(record, step), needs_expert=False
        )

    async def paper(
        self, player: Player, game: AnyGame, entries: Sequence[str], settings: Sequence[str]
    ) -> Json:
        if len(entries) > LONGEST_PAPER:
            message = _("The entries of a game on paper may number at most {most}.")
            raise BadInput(message.format(most=LONGEST_PAPER))
        return await self._ask(
            _STUDYING, player, game, lambda: advice.page(game, entries, settings)
        )

    async def review(self, player: Player, record: Record, tell: Tell) -> Json:
        """Any refusal but for time comes before `tell` hears anything."""
        require_reviewable(record)
        await self._repository.require_advice_allowed(player, record.game)
        expert = catalog.expert(record.game.name)
        with self._reviews.place(player):
            if not expert.is_ready(record.game):
                await tell({"preparing": True})
                await self._prepare(record.game)
            await tell({"done": 0, "total": count_moves(record)})
            async with self._reviews.turn(player), _within(SECONDS_A_REVIEW):
                return await review_elsewhere(record, SEATS, tell)

    async def review_unasked(self, record: Record, seats: Collection[Seat]) -> Json:
        await self._prepare(record.game)
        async with _within(SECONDS_A_REVIEW):
            return await review_elsewhere(record, seats, tell_nobody)

    async def _ask(
        self,
        threads: Executor,
        player: Player,
        game: AnyGame,
        think: Callable[[], Json],
        *,
        needs_expert: bool = True,
    ) -> Json:
        await self._repository.require_advice_allowed(player, game)
        queue, loop = self._queues[threads], asyncio.get_running_loop()
        with queue.place(player):
            if needs_expert:
                await self._prepare(game)
            async with queue.turn(player), _within(SECONDS_A_QUESTION):
                # The context holds the caller's language.
                return await loop.run_in_executor(threads, copy_context().run, think)

    async def _prepare(self, game: AnyGame) -> None:
        await self._workshop.prepare(catalog.expert(game.name), game)


def count_moves(record: Record) -> int:
    return sum(isinstance(entry, Move) for entry in record.entries)


def require_reviewable(record: Record) -> None:
    if count_moves(record) > LONGEST_REVIEW:
        message = _("This game is too long to review here. The command facedown review can do it.")
        raise BadRecord(message)


def _position(record: Record, step: int) -> Json:
    match, move = review.before(record, step)
    seat = move.seat
    scene, screen = move_contexts(record)[step - 1].scene, catalog.listing(record.game.name).screen
    prompt = screen.prompt(scene) if seat in scene.to_move else None  # One may resign out of turn.
    return {"seat": seat, "legal": match.legal(seat), "prompt": prompt}


@asynccontextmanager
async def _within(seconds: float) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise BadInput(_("The coach could not work this out in time.")) from None
