"""Hints, reviews and the coach's other answers, each with a queue limit and a time limit.

The coach never works on the event loop: questions go to threads, and reviews to processes.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from random import Random
from typing import TypeVar
from weakref import WeakValueDictionary

from facedown import jobs, registry
from facedown.accounts.service import Player
from facedown.coach import advice, review
from facedown.coach.move_context import move_contexts
from facedown.coach.schemas import GradedMove, Page, Position, Review
from facedown.coaching.review_worker import mistakes_in_worker, review_in_worker
from facedown.coaching.schemas import TableHint
from facedown.engine.game import AnyGame
from facedown.engine.record import Move, Record
from facedown.engine.turn import SEATS, Seat
from facedown.environment import Environment
from facedown.errors import BadInput, BadRecord, RateLimited
from facedown.i18n import _
from facedown.jsonl import Json
from facedown.tables.repository import TableRepository
from facedown.tables.room import Room
from facedown.tables.views import context_for_hint
from facedown.warm_up import answer_soon, warm_up

MOST_EACH = 8  # Unanswered requests of one kind from one player.
MOST_IN_ALL = 200  # The same from all players together.
LONGEST_REVIEW = 2000  # Moves.
LONGEST_PAPER = 1000  # Entries.
SECONDS_A_QUESTION = 30.0  # Neither time limit counts the expert's warm-up.
SECONDS_A_REVIEW = 300.0

Answer = TypeVar("Answer")
OnProgress = Callable[[Json], Awaitable[None]]
# Raises NoHints if another feature forbids a player help on paper with the game of that name.
PaperCheck = Callable[[Player, str], Awaitable[None]]


async def ignore_progress(progress: Json) -> None:
    pass


class PerUserLimit:
    """Limits one kind of request, so that no player fills the queue or takes all the workers."""

    def __init__(self) -> None:
        self._places: Counter[str] = Counter()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @property
    def is_empty(self) -> bool:
        return not self._places

    @contextmanager
    def place(self, player: Player) -> Iterator[None]:
        """Hold a place in the queue. Raises RateLimited if there is none."""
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
        """Wait for the player's earlier requests, which run one at a time."""
        async with self._turns.setdefault(player.id, asyncio.Lock()):
            yield


class CoachService:
    """Answers players' questions for the coach. The routes call it, and so does progress."""

    def __init__(
        self, environment: Environment, repository: TableRepository, check_paper: PaperCheck
    ) -> None:
        self._check_paper = check_paper
        self._repository = repository
        self._environment = environment
        self._reviews = PerUserLimit()
        self._limits = {jobs.HINTS: PerUserLimit(), jobs.STUDIES: PerUserLimit()}

    @property
    def is_reviewing(self) -> bool:
        """Whether somebody is waiting for a review, which goes before those in the background."""
        return not self._reviews.is_empty

    async def hint(self, player: Player, room: Room) -> TableHint:
        table = room.table
        context, rng = context_for_hint(table, player), self._environment.choices()
        seat, game = table.require_seat(player), context.game
        async with room.pausing_clock(seat):
            found = await self._advise(
                jobs.HINTS, player, game, lambda: advice.hint(context, rng), rng
            )
        await self._repository.note_help(player, game, table.id)
        return {**found, "turn": table.turn(seat)}

    async def retry(self, player: Player, record: Record, step: int, move: str) -> GradedMove:
        require_reviewable(record)
        graded = await self._ask(
            jobs.STUDIES, player, record.game, lambda: review.retry(record, step, move)
        )
        await self._repository.note_help(player, record.game)
        return graded

    async def position(self, player: Player, record: Record, step: int) -> Position:
        require_reviewable(record)
        return await self._ask(
            jobs.STUDIES, player, record.game, lambda: _position(record, step), needs_expert=False
        )

    async def paper(
        self, player: Player, game: AnyGame, entries: Sequence[str], settings: Sequence[str]
    ) -> Page:
        advice.require_paper_help(game)  # Now, so that no expert is prepared in vain.
        if len(entries) > LONGEST_PAPER:
            message = _("The entries of a game on paper may number at most {most}.")
            raise BadInput(message.format(most=LONGEST_PAPER))
        await self._check_paper(player, game.name)
        page = await self._advise(
            jobs.STUDIES, player, game, lambda: advice.page(game, entries, settings)
        )
        await self._repository.note_help(player, game)
        return page

    async def review_upload(
        self, player: Player, record: Record, on_progress: OnProgress
    ) -> Review:
        """This is help, since the record may be a copy of a game that is still being played."""
        found = await self.review(player, record, on_progress)
        await self._repository.note_help(player, record.game)
        return found

    async def review(self, player: Player, record: Record, on_progress: OnProgress) -> Review:
        """Every error except the time limit's is raised before `on_progress` is first called."""
        require_reviewable(record)
        await self._repository.require_advice_allowed(player, record.game)
        expert = registry.expert(record.game.name)
        with self._reviews.place(player):
            if not expert.is_ready(record.game):
                await on_progress({"preparing": True})
                await warm_up(expert, record.game)
            await on_progress({"done": 0, "total": count_moves(record)})
            async with self._reviews.turn(player), _within(SECONDS_A_REVIEW):
                return await review_in_worker(record, SEATS, on_progress)

    async def review_unasked(self, record: Record, seats: Collection[Seat]) -> Review:
        """Review a game in the background, outside any player's limit.

        Only the worker prepares the expert. Loading it here would hold up a whole class's moves.
        """
        async with _within(SECONDS_A_REVIEW):
            return await review_in_worker(record, seats, ignore_progress)

    async def find_mistakes(self, record: Record, seat: Seat) -> list[str]:
        """A seat's worst proven mistakes, each as a `Puzzle.text`. It works as the above does."""
        async with _within(SECONDS_A_REVIEW):
            return await mistakes_in_worker(record, seat, ignore_progress)

    async def ask(
        self, player: Player, game: AnyGame, think: Callable[[], Answer], *, is_advice: bool = True
    ) -> Answer:
        """Runs other work of the expert's as a hint is run. Only advice can raise NoHints."""
        return await self._ask(jobs.HINTS, player, game, think, is_advice=is_advice)

    async def _advise(
        self,
        threads: jobs.ThreadPool,
        player: Player,
        game: AnyGame,
        think: Callable[[], Answer],
        rng: Random | None = None,
    ) -> Answer:
        """As `_ask`, for what an expert may be able to answer before it is prepared."""
        await self._repository.require_advice_allowed(player, game)
        with self._limits[threads].place(player):
            run = partial(self._run, threads, player)
            return await answer_soon(registry.expert(game.name), game, rng, think, run)

    async def _ask(
        self,
        threads: jobs.ThreadPool,
        player: Player,
        game: AnyGame,
        think: Callable[[], Answer],
        *,
        needs_expert: bool = True,
        is_advice: bool = True,
    ) -> Answer:
        if is_advice:
            await self._repository.require_advice_allowed(player, game)
        with self._limits[threads].place(player):
            if needs_expert:
                await warm_up(registry.expert(game.name), game)
            return await self._run(threads, player, think)

    async def _run(
        self, threads: jobs.ThreadPool, player: Player, think: Callable[[], Answer]
    ) -> Answer:
        async with self._limits[threads].turn(player), _within(SECONDS_A_QUESTION):
            return await threads.run(think)


def count_moves(record: Record) -> int:
    return sum(isinstance(entry, Move) for entry in record.entries)


def require_reviewable(record: Record) -> None:
    if count_moves(record) > LONGEST_REVIEW:
        message = _("This game is too long to review here. The command facedown review can do it.")
        raise BadRecord(message)


def _position(record: Record, step: int) -> Position:
    match, move = review.before(record, step)
    seat = move.seat
    context = move_contexts(record)[step - 1].context
    presenter = registry.spec(record.game.name).presenter
    # One may resign out of turn.
    prompt = presenter.prompt(context) if seat in context.to_move else None
    return {"seat": seat, "legal": match.legal(seat), "prompt": prompt}


@asynccontextmanager
async def _within(seconds: float) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise BadInput(_("The coach could not work this out in time.")) from None
