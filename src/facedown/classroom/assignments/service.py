"""Sets, changes and deletes assignments, and opens their tables."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy import delete, func, insert, select, update

from facedown import jsonl, registry
from facedown.accounts.service import Player
from facedown.classroom.access import Class
from facedown.classroom.assignments import models, schemas
from facedown.classroom.assignments.deadlines import read_deadline, require_ahead
from facedown.classroom.assignments.kinds import (
    BotTask,
    GameTask,
    PuzzleSet,
    PuzzleTask,
    ReplayPosition,
    Task,
)
from facedown.classroom.assignments.models import Assignment
from facedown.classroom.assignments.schema import assignments
from facedown.classroom.homework import import_grading, versions
from facedown.classroom.homework.schema import BOTS_CHANGED
from facedown.classroom.puzzles.models import Position, add_set
from facedown.classroom.puzzles.positions import make_set
from facedown.coach.puzzles import Puzzle
from facedown.coaching.service import CoachService
from facedown.db.database import Database
from facedown.db.events import Event
from facedown.db.writer import Transaction
from facedown.engine.coach import Coach
from facedown.engine.game import AnyGame
from facedown.engine.puzzles import Difficulty
from facedown.engine.record import stored_rules
from facedown.environment import Environment
from facedown.errors import BadInput, InvalidState
from facedown.i18n import _
from facedown.tables.manager import TableManager
from facedown.tables.room import Room
from facedown.tables.set_tables import (
    Side,
    Terms,
    insert_set_tables,
    move_opening,
    new_seed,
    stored_options,
)
from facedown.text import printable
from facedown.warm_up import warm_up

LONGEST_TITLE = 100
MOST_ASSIGNMENTS = 200  # In one class.


class Assignments:
    """What changes assignments. `reports.py` and `gradebook.py` read them."""

    def __init__(
        self,
        database: Database,
        environment: Environment,
        tables: TableManager,
        coach: CoachService,
    ) -> None:
        self._database = database
        self._environment = environment
        self._tables = tables
        self._coach = coach

    async def create(
        self, teacher: Player, taught: Class, new: schemas.NewAssignment
    ) -> Assignment:
        game = await self._tables.choose_game(teacher, new.game, new.options)
        task = await asyncio.to_thread(_checked, new.task, game)  # It may play some games.
        assignment = replace(
            self._draft(taught, game, task, new.title, new.deadline), hints=new.hints
        )
        if not isinstance(task, PuzzleSet):
            return await self._store(assignment)
        difficulty = None if task.difficulty is None else Difficulty(task.difficulty)
        make = partial(make_set, game, str(assignment.seed), task.theme, difficulty, task.count)
        puzzles = await self._coach.ask(teacher, game, make, is_advice=False)
        return await self._store(assignment, puzzles)

    async def create_position(
        self, teacher: Player, taught: Class, puzzle: Puzzle, title: str, deadline: str
    ) -> Assignment:
        game = puzzle.record.game
        assignment = self._draft(taught, game, ReplayPosition(kind="position"), title, deadline)
        await self._coach.ask(teacher, game, puzzle.answer)  # Only a proven one can be marked.
        return await self._store(assignment, [puzzle])

    async def change(self, taught: Class, id: str, change: schemas.AssignmentChange) -> Assignment:
        of_bots = {x: new for x, new in change if x in BotTask.model_fields and new is not None}
        if of_bots:
            await import_grading()

        def write(transaction: Transaction) -> Assignment:
            found = models.find(transaction.connection, taught.id, id, lock=True)
            if change.title is not None:
                found = replace(found, title=_read_title(change.title))
            if change.hints is not None:
                found = replace(found, hints=change.hints)
            if change.deadline is not None:
                deadline = read_deadline(change.deadline, taught.time_zone)
                found = self._move_deadline(transaction, found, deadline)
            if of_bots:
                found = _change_bot_task(transaction, found, of_bots)
            transaction.execute(update(assignments).filter_by(id=id).values(found.row()))
            _announce(transaction, found)
            return found

        return await self._database.transaction(write)

    async def delete(self, taught: Class, id: str) -> None:
        """Its games stay in the students' histories. A shared deal's are opened. The rest goes."""

        def write(transaction: Transaction) -> None:
            found = models.find(transaction.connection, taught.id, id, lock=True)
            if found.task.is_shared:
                move_opening(transaction, id, min(found.deadline, self._environment.now()))
            transaction.execute(delete(assignments).filter_by(id=id))
            _announce(transaction, found)

        await self._database.transaction(write)

    async def play(self, student: Player, attended: Class, id: str) -> Room:
        """A new table, unless the student has one to go back to."""
        known = await self._database.read(lambda x: models.find(x, attended.id, id))
        known.require_game()
        game = await self._tables.choose_game(student, known.game, jsonl.load(known.options))
        table_id = self._environment.new_id()

        def write(transaction: Transaction) -> str:
            connection = transaction.connection
            # The lock makes two requests take turns, so that only one of them opens a table.
            found = models.find(connection, attended.id, id, lock=True)
            now, task = self._environment.now(), found.task
            if isinstance(task, PuzzleTask):
                raise InvalidState(_("This assignment has puzzles, and no game to play."))
            if not isinstance(task, GameTask):
                raise InvalidState(_("This assignment asks for a bot. Upload one."))
            found.require_playable(now, models.guest_in(connection, attended.id, student.id))
            for opened, is_over in models.tables_opened(connection, id, student.id):
                if task.is_shared or not is_over:
                    return opened
            terms = Terms(
                occasion=id,
                back=f"/classes/{attended.id}/assignments",
                hints=found.hints,
                seed=found.seed,
                closed_until=found.deadline if task.is_shared else None,
            )
            person, computer = Side(player_id=student.id), Side(agent=task.opponent)
            sides = (computer, person) if task.seat else (person, computer)
            insert_set_tables(transaction, game, terms, {table_id: sides}, now)
            return table_id

        return await self._tables.room(await self._database.transaction(write))

    async def loss_scale(self, teacher: Player, rules: schemas.ChosenRules) -> schemas.LossScale:
        game = await self._tables.choose_game(teacher, rules.game, rules.options)
        coach = registry.unprepared_coach(game.name)
        if type(coach).scale_for is not Coach.scale_for:  # Then it may need the game solved.
            await warm_up(registry.expert(game.name), game)
        scale = await asyncio.to_thread(coach.scale_for, game)
        return {"unit": _(scale.unit), "percent": scale.percent, "suggested": scale.limits[0]}

    def _draft(
        self, taught: Class, game: AnyGame, task: Task, title: str, deadline: str
    ) -> Assignment:
        now, due = self._environment.now(), read_deadline(deadline, taught.time_zone)
        require_ahead(due, now)
        has_coach = registry.has_coach(game.name)
        return Assignment(
            id=self._environment.new_id(),
            class_id=taught.id,
            title=_read_title(title),
            game=game.name,
            rules=stored_rules(game),
            options=stored_options(game),
            task=task,
            hints=False,
            percent=has_coach and registry.unprepared_coach(game.name).scale.percent,
            seed=new_seed() if task.has_seed else None,
            deadline=due,
            created=now,
        )

    async def _store(self, assignment: Assignment, puzzles: Sequence[Puzzle] = ()) -> Assignment:
        positions = list(map(Position.of, puzzles))

        def write(transaction: Transaction) -> None:
            count = select(func.count()).where(assignments.c.class_id == assignment.class_id)
            if transaction.execute(count).scalar_one() >= MOST_ASSIGNMENTS:
                message = _("A class may have at most {most} assignments.")
                raise BadInput(message.format(most=MOST_ASSIGNMENTS))
            transaction.execute(insert(assignments).values(assignment.row()))
            add_set(transaction, assignment.id, positions)
            _announce(transaction, assignment)

        await self._database.transaction(write)
        return assignment

    def _move_deadline(
        self, transaction: Transaction, found: Assignment, deadline: float
    ) -> Assignment:
        if deadline == found.deadline:
            return found
        now = self._environment.now()
        require_ahead(deadline, now)
        if found.task.is_shared:
            if now >= found.deadline and models.was_played(transaction.connection, found.id):
                message = _("This deal has been shown, so its deadline cannot move. Set a new one.")
                raise InvalidState(message)
            move_opening(transaction, found.id, deadline)
        return replace(found, deadline=deadline)


def _checked(task: Task, game: AnyGame) -> Task:
    task.check(game)
    return task.with_defaults(game)


def _change_bot_task(
    transaction: Transaction, found: Assignment, change: Mapping[str, object]
) -> Assignment:
    if not isinstance(found.task, BotTask):
        raise BadInput(_("Only a bot assignment has thresholds and a ladder."))
    task = found.task.model_copy(update=change)
    if task.thresholds != found.task.thresholds:
        task.check_thresholds(found.game)
        versions.regrade(transaction, found.id, task.grade)
    return replace(found, task=task)


def _announce(transaction: Transaction, changed: Assignment) -> None:
    if isinstance(changed.task, BotTask):
        transaction.publish(Event(BOTS_CHANGED, changed.id))


def _read_title(text: str) -> str:
    title = printable(" ".join(text.split()))
    if not 0 < len(title) <= LONGEST_TITLE:
        message = _("A title must have from 1 to {most} characters.")
        raise BadInput(message.format(most=LONGEST_TITLE))
    return title
