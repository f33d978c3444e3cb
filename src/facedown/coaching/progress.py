"""A player's progress on a server: one query over the results that finished games store.

A game's mean loss needs a review, which is slow. It is made in the background when the player
first asks, and then stored.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache

from facedown import catalog, jsonl
from facedown.accounts.service import Player
from facedown.coach.progress import RECENT_GAMES, GameSummary, next_level, summarise
from facedown.coach.schemas import GameProgress, Review
from facedown.coaching import models, schemas
from facedown.coaching.models import Played
from facedown.coaching.service import LONGEST_REVIEW, CoachService, count_moves
from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.engine.game import AnyGame
from facedown.engine.turn import SEATS, Result, other
from facedown.errors import BadInput, DamagedTable
from facedown.tables.table import Table

log = logging.getLogger(__name__)

# The reviews that one request starts, the latest games first. Work stops when nobody asks for more.
LOSSES_AT_ONCE = 20


class Progress:
    """Answers for progress and the next level, and reviews the games that have no loss yet."""

    def __init__(
        self, database: Database, coach: CoachService, load: Callable[[str], Awaitable[Table]]
    ) -> None:
        self._database = database
        self._coach = coach
        self._load = load
        self._reviewing: dict[str, asyncio.Task[None]] = {}  # For each player.
        # One game at a time, which leaves the other workers to people who are waiting.
        self._review_turn = asyncio.Lock()
        self._given_up: set[str] = set()  # Tables that are not tried again until a restart.

    async def of(self, player: Player) -> schemas.Progress:
        played = await models.played(self._database, player.id)
        games = [game for game in played if catalog.has_coach(game.game)]
        pending = [x for x in games if not (x.is_reviewed or x.table_id in self._given_up)]
        if pending and player.id not in self._reviewing:
            reviews = self._review_all(player.id, pending[:LOSSES_AT_ONCE])
            self._reviewing[player.id] = asyncio.create_task(reviews)
        return {"games": await asyncio.to_thread(_progress_by_game, games), "pending": len(pending)}

    async def next_level(self, player: Player, table: Table) -> str | None:
        """The agent to try next, judged by the player's games up to this table's."""
        seat, name = table.admit(player), table.match.game.name
        if seat is None:
            return None
        opponent = table.occupants.get(other(seat))
        if opponent is None or opponent.agent is None:
            return None
        games = await models.played(self._database, player.id, against=(name, opponent.agent))
        ids = [game.table_id for game in games]
        if table.id not in ids:
            return None
        recent = games[ids.index(table.id) :][:RECENT_GAMES]
        suggested = next_level(await asyncio.to_thread(_game_summaries, recent))
        return suggested if suggested in table.listing.agents else None

    async def learn_from(self, table: Table, review: Review) -> None:
        """Stores the losses that a table's review found. A failure must not fail the review."""
        means = {seat: review["seats"][seat]["mean_loss"] for seat in SEATS}
        with suppress(StoreFailure):
            await models.save_losses(self._database, table.id, means)

    async def close(self) -> None:
        for task in list(self._reviewing.values()):
            task.cancel()
            await asyncio.wait([task])

    async def _review_all(self, player_id: str, games: Iterable[Played]) -> None:
        try:
            with suppress(StoreFailure):  # The next request tries again.
                for game in games:
                    async with self._review_turn:
                        await self._review(game)
        finally:
            del self._reviewing[player_id]

    async def _review(self, game: Played) -> None:
        if await models.is_reviewed(self._database, game.table_id, game.seat):
            return
        if (table := await self._finished(game.table_id)) is None:
            return
        record, loss = table.record(), None
        if count_moves(record) <= LONGEST_REVIEW:
            try:
                review = await self._coach.review_unasked(record, [game.seat])
            except Exception:  # One game must not keep the rest pending for ever.
                log.exception("Table %s could not be reviewed", table.id)
                self._given_up.add(table.id)
                return
            loss = review["seats"][game.seat]["mean_loss"]
        await models.save_losses(self._database, table.id, {game.seat: loss})

    async def _finished(self, table_id: str) -> Table | None:
        with suppress(DamagedTable):  # Loading it has logged the cause.
            if (table := await self._load(table_id)).is_over:
                return table
        self._given_up.add(table_id)
        return None


def _progress_by_game(games: Sequence[Played]) -> list[GameProgress]:
    by_game: defaultdict[str, list[GameSummary]] = defaultdict(list)
    for summary in _game_summaries(games):
        by_game[summary.game.name].append(summary)
    return [summarise(by_game[name]) for name in catalog.GAMES if name in by_game]


def _game_summaries(games: Sequence[Played]) -> list[GameSummary]:
    """The earliest first. It can take a search to open a game, so each is opened once."""

    @cache
    def open_game(name: str, options: str) -> AnyGame:
        return catalog.open_game(name, jsonl.load(options))

    summaries = []
    for played in reversed(games):
        with suppress(BadInput, TypeError):  # Its options were damaged after it finished.
            summary = GameSummary(
                game=open_game(played.game, played.options),
                seat=played.seat,
                result=Result(played.winner, (played.first_score, played.second_score)),
                when=played.finished,
                opponent=played.opponent,
                cut_short=played.cut_short,
                loss=played.loss,
                id=played.table_id,
            )
            summaries.append(summary)
    return summaries
