"""Sets a player puzzles, judges their attempts, and schedules the return of their mistakes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from random import Random
from typing import TypeVar

from fsrs import Card, Rating, Scheduler

from facedown import registry
from facedown.accounts.models import Account
from facedown.accounts.service import Player
from facedown.coach.puzzles import NoPuzzle, Puzzle, make_puzzle
from facedown.coaching.service import CoachService, OnProgress, ignore_progress
from facedown.db.database import Database
from facedown.db.writer import Transaction
from facedown.engine.game import AnyGame
from facedown.engine.puzzles import Difficulty
from facedown.environment import Environment
from facedown.errors import BadRecord, NoHints, NoSuchTable
from facedown.http.schemas import timestamp
from facedown.i18n import _
from facedown.puzzles import models, views
from facedown.puzzles.models import MistakeRow, PuzzleRow
from facedown.puzzles.schemas import OwnMistakes, OwnPuzzle, PuzzleSolution, PuzzleThemes
from facedown.puzzles.search import MistakeSearch

Result = TypeVar("Result")

# With no steps of minutes, a mistake comes back after a day at the soonest, when its answer is no
# longer fresh in the mind.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=())
_DISGUISES_TRIED = 10


class Puzzles:
    """It keeps nothing in memory, so any process can serve any request."""

    def __init__(
        self,
        database: Database,
        environment: Environment,
        coach: CoachService,
        search: MistakeSearch,
    ) -> None:
        self._database = database
        self._environment = environment
        self._coach = coach
        self._search = search

    async def themes(self, player: Player, game: AnyGame) -> PuzzleThemes:
        registry.unprepared_puzzler(game.name)  # Refuses now, so that no expert compiles in vain.
        return await self._coach.ask(player, game, lambda: views.themes_of(game), is_advice=False)

    async def make(
        self,
        player: Player,
        game: AnyGame,
        theme: str | None,
        difficulty: Difficulty | None,
        on_progress: OnProgress,
    ) -> OwnPuzzle:
        registry.unprepared_puzzler(game.name)
        # Whoever knew the seed could ask the command line for the answer, so it is never stored.
        seed = self._environment.luck().getrandbits(128)
        find = partial(make_puzzle, game, seed, theme, difficulty)
        return await self._set(player, game, find, None, on_progress)

    async def next_mistake(self, player: Player, on_progress: OnProgress) -> OwnPuzzle | None:
        """The mistake that has been due for longest, in a new disguise. None if none is due."""
        now = self._environment.now()
        refusals: dict[str, NoHints] = {}  # By game.
        for row in await self._database.read(lambda db: models.due_mistakes(db, player.id, now)):
            if row.game in refusals:
                continue
            try:
                puzzle = await asyncio.to_thread(Puzzle.from_text, row.record, row.seat)
                find = partial(_changed, puzzle, self._environment.luck())
                return await self._set(player, puzzle.record.game, find, row.id, on_progress)
            except (BadRecord, NoPuzzle):  # The puzzler has changed since it was stored.
                await self._database.transaction(partial(models.drop_mistake, id=row.id))
            except NoHints as error:  # Those of other games are still allowed.
                refusals[row.game] = error
        if refusals:
            raise next(iter(refusals.values()))
        return None

    async def show(self, player: Player, id: str, on_progress: OnProgress) -> OwnPuzzle:
        row = await self._find(player, id)

        def think(puzzle: Puzzle) -> OwnPuzzle:
            solution = None if row.is_right is None else views.solution(puzzle, row.move)
            question = views.question(puzzle, puzzle.answer().task)
            return {"id": row.id, "question": question, "solution": solution}

        return await self._think_about(player, row, think, on_progress)

    async def attempt(self, player: Player, id: str, move: str | None) -> PuzzleSolution:
        """The first legal move counts, and any later one gets the first one's verdict."""
        row = await self._find(player, id)
        text = move if row.is_right is None else row.move
        solution = await self._think_about(player, row, partial(views.solution, text=text))
        if row.is_right is not None:
            return solution
        attempted = row._replace(is_right=solution["is_right"], move=solution["move"])
        save = partial(self._save_attempt, attempted, self._environment.now())
        if await self._database.transaction(save):
            return solution
        return await self.attempt(player, id, move)

    async def mistakes(self, player: Player) -> OwnMistakes:
        """Asking starts the search of the games that the player has finished since."""
        now = self._environment.now()
        # In this order, a search that ends between the two reads is not missed.
        pending = await self._search.ask_for(player.id)
        due, later = await self._database.read(lambda db: models.count_due(db, player.id, now))
        return {"due": due, "next": None if later is None else timestamp(later), "pending": pending}

    async def _set(
        self,
        player: Player,
        game: AnyGame,
        find: Callable[[], Puzzle],
        mistake_id: str | None,
        on_progress: OnProgress,
    ) -> OwnPuzzle:
        id, now = self._environment.new_id(), self._environment.now()

        def think() -> tuple[PuzzleRow, OwnPuzzle]:
            puzzle = find()
            row = PuzzleRow(id, player.id, game.name, puzzle.seat, puzzle.text(), now, mistake_id)
            question = views.question(puzzle, puzzle.answer().task)
            return row, {"id": id, "question": question, "solution": None}

        row, shown = await self._ask(player, game, think, on_progress)
        await self._database.transaction(lambda tx: models.add_puzzle(tx, row))
        return shown

    async def _find(self, player: Player, id: str) -> PuzzleRow:
        if row := await self._database.read(lambda db: models.puzzle(db, player.id, id)):
            return row
        raise _gone()

    async def _think_about(
        self,
        player: Player,
        row: PuzzleRow,
        think: Callable[[Puzzle], Result],
        on_progress: OnProgress = ignore_progress,
    ) -> Result:
        with suppress(BadRecord, NoPuzzle):  # The rules or the puzzler have changed.
            puzzle = await asyncio.to_thread(Puzzle.from_text, row.record, row.seat)
            return await self._ask(player, puzzle.record.game, partial(think, puzzle), on_progress)
        raise _gone()

    async def _ask(
        self, player: Player, game: AnyGame, think: Callable[[], Result], on_progress: OnProgress
    ) -> Result:
        if not registry.expert(game.name).is_ready(game):
            await on_progress({"preparing": True})
        return await self._coach.ask(player, game, think)

    def _save_attempt(self, row: PuzzleRow, now: float, tx: Transaction) -> bool:
        if not models.save_attempt(tx, row):
            return False
        if row.mistake_id is not None:
            # Two tabs may each show it. After the first attempt it is no longer due.
            if mistake := models.lock_if_due(tx, row.mistake_id, now):
                models.reschedule(tx, mistake.id, *_reviewed(mistake.card, row.is_right, now))
        elif not row.is_right:
            card, due = _reviewed(None, False, now)
            rules = str(registry.spec(row.game).game.version)
            missed = MistakeRow(
                row.id, row.player_id, row.game, rules, row.seat, row.record, now, due
            )
            models.add_mistakes(tx, [missed._replace(card=card)])
        return True


async def pass_on(database: Database, guest_id: str, account: Account) -> None:
    """Gives a guest's puzzles and schedule to the account that they have signed in to."""
    await database.transaction(lambda tx: models.pass_on(tx, guest_id, account.player_id))


def _changed(puzzle: Puzzle, rng: Random) -> Puzzle:
    """A disguise that changes something, if there is one. One symmetry leaves all as it was."""
    images = (puzzle.disguised(rng) for _try in range(_DISGUISES_TRIED))
    return next((x for x in images if x.record.entries != puzzle.record.entries), puzzle)


def _reviewed(stored: str | None, is_right: bool | None, now: float) -> tuple[str, float]:
    """A mistake's card after an attempt, and when it is due again."""
    moment = datetime.fromtimestamp(now, UTC)
    card = Card.from_json(stored) if stored else Card(card_id=0, due=moment)
    card, _log = _SCHEDULER.review_card(card, Rating.Good if is_right else Rating.Again, moment)
    return card.to_json(), card.due.timestamp()


def _gone() -> NoSuchTable:
    return NoSuchTable(_("This puzzle is not available any more."))
