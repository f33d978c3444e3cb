"""Opens the tables of the daily challenge, has the expert play it, and reads the results."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import date

from facedown import jobs, jsonl, registry
from facedown.accounts.service import Player
from facedown.coaching.background import BackgroundReviews
from facedown.coaching.service import SECONDS_A_REVIEW
from facedown.daily import days, models, schemas, views
from facedown.daily.models import Attempt, Challenge
from facedown.daily.performance import play_as_expert
from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.db.writer import Transaction
from facedown.engine.expert import Unsolvable
from facedown.engine.game import AnyGame
from facedown.engine.list_game import whole_options
from facedown.environment import Environment
from facedown.errors import InvalidState
from facedown.http.schemas import timestamp
from facedown.i18n import _
from facedown.tables.manager import TableManager
from facedown.tables.room import Room
from facedown.tables.set_tables import Side, Terms, insert_set_tables, new_seed, stored_options

log = logging.getLogger(__name__)

_RETRY_AFTER = 600.0  # Seconds, after the expert's game has failed.


class Daily:
    """A challenge is an occasion for closed set tables, as a class's shared deal is."""

    def __init__(
        self,
        database: Database,
        environment: Environment,
        tables: TableManager,
        reviews: BackgroundReviews,
    ) -> None:
        self._database = database
        self._environment = environment
        self._now = environment.now
        self._tables = tables
        self._reviews = reviews
        # By challenge. One that has failed stays for a while, so that results are not pending.
        self._expert_games: dict[str, asyncio.Task[None]] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            tasks = list(self._expert_games.values())
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def today(self, player: Player, utc_offset: int) -> schemas.DailyToday:
        """It reads no challenge, so nothing in it can depend on a secret."""
        today = days.day_at(self._now(), utc_offset)
        attempts = await self._database.read(lambda db: models.attempts_of(db, player.id))
        firsts = {(x.game, x.rules): x for x in reversed(attempts) if x.day == today}
        games: list[schemas.DailyGame] = []
        for name in registry.names():
            first = firsts.get((name, models.current_rules(name)))
            is_over = first and first.finished is not None
            games.append(
                {"game": name, "state": "finished" if is_over else "playing" if first else "new"}
            )
        return {
            "day": today.isoformat(),
            "streak": self._streak(attempts, today),
            "longest_streak": days.longest_streak(_days_played(attempts)),
            "games": games,
        }

    async def play(self, player: Player, name: str, utc_offset: int) -> Room:
        """The player's one table for today's challenge."""
        day = days.day_at(self._now(), utc_offset)
        challenge = await self._challenge(day, name)
        game, table_id = await self._game(challenge), self._environment.new_id()

        def write(transaction: Transaction) -> str:
            # The lock makes two requests take turns, so that only one of them opens a table.
            models.lock(transaction, challenge)
            if first := models.first_attempt(transaction.connection, challenge.id, player.id):
                return first
            back, until = f"/daily/{name}/{challenge.day}", days.opening(day)
            terms = Terms(challenge.id, back, seed=challenge.seed, closed_until=until)
            sides = Side(player_id=player.id), Side(agent=challenge.opponent)
            insert_set_tables(transaction, game, terms, {table_id: sides}, self._now())
            return table_id

        room = await self._tables.room(await self._database.transaction(write))
        self._ask_expert(challenge)  # Now, so that its result is there when the player's is.
        return room

    async def result(
        self, player: Player, name: str, day: date, utc_offset: int
    ) -> schemas.DailyResult:
        """Raises InvalidState until the player's attempt is over, or the day's secrets open."""
        read, now = self._database.read, self._now()
        challenge = await read(lambda db: models.find(db, day, name))
        entries = await read(lambda db: models.entries(db, challenge.id)) if challenge else []
        own = next((x for x in entries if x.player_id == player.id), None)
        if challenge is None or (own is None and now < days.opening(day)):
            raise InvalidState(_("Finish this day's game to see its results."))
        opening = days.opening(day)
        unreviewed = [x for x in entries if x.is_pending and not x.performance.cut_short]
        for entry in unreviewed:
            self._reviews.ask_for(entry.player_id)
        attempts = await read(lambda db: models.attempts_of(db, player.id))
        streak = self._streak(attempts, days.day_at(now, utc_offset))
        in_time = [x for x in entries if x.finished < opening]
        expert, scale = challenge.expert_performance, views.scale_of(name)
        return {
            "game": name,
            "day": challenge.day,
            "closed_until": timestamp(opening) if now < opening else None,
            "unit": _(scale.unit) if scale else None,
            "own": own
            and {
                **views.score(name, own.performance),
                "table": own.table_id,
                "late": own.finished >= opening,
                "share": views.share_line(challenge, own.performance, streak),
            },
            "expert": expert and views.score(name, expert),
            "streak": streak,
            "players": len(in_time),
            "rows": views.table_rows(name, in_time, player.id),
            "shows_name": await read(lambda db: models.shows_name(db, player.id)),
            "pending": self._ask_expert(challenge) or bool(unreviewed),
        }

    async def show_name(self, player: Player, is_shown: bool) -> None:
        await self._database.transaction(lambda tx: models.show_name(tx, player.id, is_shown))

    async def _challenge(self, day: date, name: str) -> Challenge:
        if found := await self._database.read(lambda db: models.find(db, day, name)):
            return found
        game = await self._tables.choose_game(None, name, registry.spec(name).daily_options)
        new = Challenge(
            id=self._environment.new_id(),
            day=day.isoformat(),
            game=name,
            rules=models.current_rules(name),
            options=stored_options(game),
            opponent=registry.default_agent(name),
            seed=new_seed(),
        )
        return await self._database.transaction(lambda tx: models.find_or_add(tx, new))

    async def _game(self, challenge: Challenge) -> AnyGame:
        return await self._tables.choose_game(None, challenge.game, jsonl.load(challenge.options))

    def _streak(self, attempts: Sequence[Attempt], today: date) -> int:
        now = self._now()
        playing = {x.day for x in attempts if x.finished is None and now < days.opening(x.day)}
        return days.streak(_days_played(attempts), playing, today)

    def _ask_expert(self, challenge: Challenge) -> bool:
        """Starts the expert's game if it is needed. Returns whether it is still to come."""
        if challenge.expert is not None:
            return False
        if challenge.id not in self._expert_games:
            self._expert_games[challenge.id] = asyncio.create_task(self._play_expert(challenge))
        return not self._expert_games[challenge.id].done()

    async def _play_expert(self, challenge: Challenge) -> None:
        try:
            # An earlier task may have ended since the caller read the challenge.
            if await self._database.read(lambda db: models.lacks_expert(db, challenge.id)):
                await self._store_expert_game(challenge)
        except StoreFailure:
            pass  # It is logged already, and the next request tries again.
        except Exception as error:  # The players' results do not need the expert's.
            if not isinstance(error, Unsolvable):
                log.exception("The expert could not play the daily game of %s", challenge.game)
            loop = asyncio.get_running_loop()
            loop.call_later(_RETRY_AFTER, self._expert_games.pop, challenge.id)
            return
        del self._expert_games[challenge.id]

    async def _store_expert_game(self, challenge: Challenge) -> None:
        name, options = challenge.game, whole_options(await self._game(challenge))
        arguments = registry.file_of(name), name, options, challenge.opponent, challenge.seed
        async with asyncio.timeout(SECONDS_A_REVIEW):
            played = await jobs.REVIEWS.run(play_as_expert, *arguments)
        await self._database.transaction(lambda tx: models.save_expert(tx, challenge.id, played))


def _days_played(attempts: Sequence[Attempt]) -> set[date]:
    """A second attempt is enough, so that signing in never costs an account its streak."""
    return {
        x.day for x in attempts if x.has_moved and x.finished and x.finished < days.opening(x.day)
    }
