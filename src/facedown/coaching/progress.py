"""Players' progress. A game's part in it is worked out when first wanted, so no move pays."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache

from facedown import catalog, jsonl
from facedown.accounts.service import Player
from facedown.coach.progress import RECENT_GAMES, GameSummary, next_level, summarise
from facedown.coaching import models
from facedown.coaching.models import LossRow, Played, ResultRow
from facedown.coaching.service import LONGEST_REVIEW, CoachService, count_moves
from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.engine.game import AnyGame
from facedown.engine.record import ending_in
from facedown.engine.turn import SEATS, Result, other
from facedown.errors import BadInput, DamagedTable
from facedown.jsonl import Json
from facedown.tables.table import Table

log = logging.getLogger(__name__)

# What one request sets going, the latest games first. So work ends when nobody asks for more.
RESULTS_AT_ONCE = 50
LOSSES_AT_ONCE = 20


class Progress:
    def __init__(
        self, database: Database, desk: CoachService, load: Callable[[str], Awaitable[Table]]
    ) -> None:
        self._database = database
        self._coach = desk
        self._load = load
        self._working: dict[str, asyncio.Task[None]] = {}  # For each player.
        # One game at a time, which leaves the other reviewers to people who are waiting.
        self._bench = asyncio.Lock()
        self._given_up: set[str] = set()  # Tables that are not tried again until a restart.

    async def of(self, player: Player) -> Json:
        found = await models.played(self._database, player.id)
        games = await self._with_results([x for x in found if catalog.has_coach(x.game)])
        pending = [x for x in games if not (x.is_reviewed or x.table_id in self._given_up)]
        if pending and player.id not in self._working:
            work = self._work_out(player.id, pending[:LOSSES_AT_ONCE])
            self._working[player.id] = asyncio.create_task(work)
        unknown = {x.table_id for x in games if x.result is None} - self._given_up
        return {
            "games": await asyncio.to_thread(_summaries, games),
            "pending": len(unknown.union(x.table_id for x in pending)),
        }

    async def next_level(self, player: Player, table: Table) -> str | None:
        """As things stood when this table's game ended."""
        seat, name = table.admit(player), table.match.game.name
        if seat is None or not table.counts_for(seat):
            return None
        opponent = table.occupants.get(other(seat))
        if opponent is None or opponent.agent is None:
            return None
        games = await models.played(self._database, player.id, against=(name, opponent.agent))
        ids = [game.table_id for game in games]
        if table.id not in ids:
            return None
        recent = (await self._with_results(games[ids.index(table.id) :]))[:RECENT_GAMES]
        suggested = next_level(await asyncio.to_thread(_game_summaries, recent))
        return suggested if suggested in table.listing.agents else None

    async def learn_from(self, table: Table, review: Json) -> None:
        """Keep the losses that a table's review found. The review is good without that."""
        losses = [LossRow(table.id, seat, review["seats"][seat]["mean_loss"]) for seat in SEATS]
        with suppress(StoreFailure):
            await models.keep(self._database, losses)

    async def close(self) -> None:
        for task in list(self._working.values()):
            task.cancel()
            await asyncio.wait([task])

    async def _with_results(self, games: Sequence[Played]) -> list[Played]:
        """The games, less those whose result shows that they do not count."""
        wanted = [x.table_id for x in games if not (x.result or x.table_id in self._given_up)]
        found = {}
        for table_id in wanted[:RESULTS_AT_ONCE]:
            if (table := await self._finished(table_id)) and (result := table.match.result):
                cut_short = ending_in(table.entries[-1]) is not None
                counts = table.counts_for(0), table.counts_for(1)
                found[table_id] = ResultRow(
                    table_id, result.winner, *result.scores, cut_short, *counts
                )
        with suppress(StoreFailure):  # They can be worked out again.
            await models.keep(self._database, list(found.values()))
        games = [game._replace(result=found.get(game.table_id, game.result)) for game in games]
        return [game for game in games if game.counts]

    async def _work_out(self, player_id: str, games: Iterable[Played]) -> None:
        try:
            with suppress(StoreFailure):  # The next request tries again.
                for game in games:
                    async with self._bench:
                        await self._keep_loss(game)
        finally:
            del self._working[player_id]

    async def _keep_loss(self, game: Played) -> None:
        if await models.is_reviewed(self._database, game.table_id, game.seat):
            return
        if (table := await self._finished(game.table_id)) is None:
            return
        record, loss = table.record(), None
        if table.counts_for(game.seat) and count_moves(record) <= LONGEST_REVIEW:
            try:
                review = await self._coach.review_unasked(record, [game.seat])
            except Exception:  # One game must not keep the rest pending for ever.
                log.exception("Table %s could not be reviewed", table.id)
                self._given_up.add(table.id)
                return
            loss = review["seats"][game.seat]["mean_loss"]
        await models.keep(self._database, [LossRow(table.id, game.seat, loss)])

    async def _finished(self, table_id: str) -> Table | None:
        with suppress(DamagedTable):  # Loading it has logged the cause.
            if (table := await self._load(table_id)).is_over:
                return table
        self._given_up.add(table_id)
        return None


def _summaries(games: Sequence[Played]) -> list[Json]:
    by_game: defaultdict[str, list[GameSummary]] = defaultdict(list)
    for game_summary in _game_summaries(games):
        by_game[game_summary.game.name].append(game_summary)
    return [summarise(by_game[name]) for name in catalog.GAMES if name in by_game]


def _game_summaries(games: Sequence[Played]) -> list[GameSummary]:
    """The earliest first. It can take a search to open a game, so each is opened once."""

    @cache
    def open_game(name: str, options: str) -> AnyGame:
        return catalog.open_game(name, jsonl.load(options))

    game_summaries = []
    for played in reversed(games):
        if (row := played.result) is not None:
            with suppress(BadInput):  # Its options were damaged after its result was kept.
                game_summary = GameSummary(
                    game=open_game(played.game, played.options),
                    seat=played.seat,
                    result=Result(row.winner, (row.first_score, row.second_score)),
                    when=played.finished,
                    opponent=played.opponent,
                    cut_short=row.cut_short,
                    loss=played.loss,
                    id=played.table_id,
                )
                game_summaries.append(game_summary)
    return game_summaries
