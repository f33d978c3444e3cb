"""Shows an assignment's puzzles, judges students' attempts, and tells who missed which."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from facedown.accounts.service import Player
from facedown.classroom.access import Class, require_member
from facedown.classroom.assignments.kinds import Guest
from facedown.classroom.assignments.models import (
    Assignment,
    classes_attended,
    find_puzzles,
    guest_in,
)
from facedown.classroom.assignments.reports import describe, for_student
from facedown.classroom.classes.models import student_in
from facedown.classroom.puzzles import models, schemas
from facedown.classroom.puzzles.models import Position, SetAttempt
from facedown.classroom.puzzles.positions import Disguise
from facedown.classroom.students import Student, students_of
from facedown.coach.puzzles import Puzzle
from facedown.coaching.service import CoachService
from facedown.db.database import Database
from facedown.db.writer import Transaction
from facedown.environment import Environment
from facedown.errors import BadInput, NoHints
from facedown.i18n import _
from facedown.puzzles import views


class _Opened(NamedTuple):
    """One puzzle of a set, and one student's attempts at the whole set."""

    assignment: Assignment
    puzzle: Puzzle
    attempts: dict[int, SetAttempt]
    guest: Guest | None


class PuzzleSets:
    """A student does not choose these positions, so their answers are no help with any game."""

    def __init__(self, database: Database, environment: Environment, coach: CoachService) -> None:
        self._database = database
        self._now = environment.now
        self._ask = partial(coach.ask, is_advice=False)

    async def show(
        self, caller: Player, own: Class, id: str, number: int, student_id: str | None = None
    ) -> schemas.SetPuzzle:
        """A student's is disguised. A teacher gets the original, with any student's attempt."""
        is_teacher = own.role == "teacher"
        player_id = student_id if is_teacher else caller.id
        assignment, original, attempts, guest = await self._open(own, id, number, player_id)
        name = None
        if is_teacher and student_id:
            name = (await self._database.read(lambda db: student_in(db, own.id, student_id))).name
        results = [attempts.get(x + 1) for x in range(assignment.task.needed)]

        def think() -> schemas.SetPuzzle:
            puzzle, move = original, attempts[number].move if number in attempts else None
            if not is_teacher:
                disguise = _disguise(assignment, number, original, caller)
                puzzle, move = disguise.puzzle, move and disguise.shown_move(move)
            return {
                "assignment": describe(assignment, own.time_zone, self._now(), guest),
                "student": name,
                "results": [x and x.is_right for x in results],
                "question": views.question(puzzle, puzzle.answer().task),
                "solution": views.solution(puzzle, move) if is_teacher or move else None,
            }

        return await self._ask(caller, original.record.game, think)

    async def attempt(
        self, student: Player, attended: Class, id: str, number: int, text: str
    ) -> None:
        """Stores the first legal move, and ignores any later one."""
        now = self._now()  # The wait for the coach must not make an attempt late.
        assignment, original, attempts, guest = await self._open(attended, id, number, student.id)
        if number in attempts:
            return
        assignment.require_playable(now, guest)

        def think() -> SetAttempt:
            disguise = _disguise(assignment, number, original, student)
            made = disguise.puzzle.attempt(text)
            move = disguise.original_move(made.move)
            return SetAttempt(id, number, student.id, attended.id, move, made.is_right, now)

        attempt = await self._ask(student, original.record.game, think)

        def write(transaction: Transaction) -> None:
            # Meanwhile the assignment may have been deleted, or the student erased.
            find_puzzles(transaction.connection, attended.id, id, lock=True)
            require_member(transaction.connection, attended.id, student.id)
            models.add_attempt(transaction, attempt)

        await self._database.transaction(write)

    async def original(self, taught: Class, id: str, number: int) -> Puzzle:
        return (await self._open(taught, id, number, None)).puzzle

    async def report(self, taught: Class, id: str) -> schemas.SetReport:
        assignment, positions, students, attempts = await self._database.read(
            lambda db: (
                find_puzzles(db, taught.id, id),
                models.positions_of(db, id),
                students_of(db, taught.id),
                models.attempts_at(db, [id]),
            )
        )
        by_student = [(student, attempts[id, student.id]) for student in students]
        rows = await asyncio.to_thread(_rows, positions, by_student)
        return {
            **describe(assignment, taught.time_zone, self._now()),
            "puzzles": [_column([x["attempts"][at] for x in rows]) for at in range(len(positions))],
            "students": rows,
        }

    async def _open(self, own: Class, id: str, number: int, player_id: str | None) -> _Opened:
        def query(
            db: Connection,
        ) -> tuple[Assignment, Position, dict[int, SetAttempt], Guest | None]:
            assignment, attempts, guest = find_puzzles(db, own.id, id), {}, None
            if player_id is not None:
                require_member(db, own.id, player_id)
                attempts = models.attempts_at(db, [id], player_id)[id, player_id]
                guest = guest_in(db, own.id, player_id)
            return assignment, models.position_of(db, id, number), attempts, guest

        assignment, position, attempts, guest = await self._database.read(query)
        assignment.require_game()
        return _Opened(assignment, await asyncio.to_thread(position.puzzle), attempts, guest)


async def require_all_tried(
    database: Database, environment: Environment, player: Player, game: str
) -> None:
    """Refuses help on paper while a puzzle of that game is to do, since it could be typed in."""

    def query(db: Connection) -> None:
        for attended in classes_attended(db, player.id):
            for listed in for_student(db, attended, player.id, environment.now(), only_open=True):
                has_puzzles = listed["progress"] and listed["progress"]["puzzles"]
                if has_puzzles and listed["may_play"] and listed["game"] == game:
                    message = _(
                        "Help on paper could answer your assignment “{title}”. Finish it first."
                    )
                    raise NoHints(message.format(title=listed["title"]))

    await database.read(query)


def _disguise(assignment: Assignment, number: int, puzzle: Puzzle, student: Player) -> Disguise:
    return Disguise(puzzle, f"{assignment.seed}/{number}/{student.id}")


def _rows(
    positions: Sequence[Position], by_student: Sequence[tuple[Student, dict[int, SetAttempt]]]
) -> list[schemas.SetRow]:
    wordings = list(map(_wording, positions))
    return [
        {
            "id": student.id,
            "student_id": student.student_id,
            "name": student.name,
            "attempts": [
                {"said": say(x.move), "is_right": x.is_right} if (x := own.get(number)) else None
                for number, say in enumerate(wordings, 1)
            ],
        }
        for student, own in by_student
    ]


def _wording(position: Position) -> Callable[[str], str]:
    try:
        return partial(views.said, position.puzzle().record.game)
    except BadInput:  # The game is no longer loaded, but the marks must still be readable.
        return str


def _column(attempts: Sequence[schemas.MarkedMove | None]) -> schemas.SetColumn:
    made = [x for x in attempts if x]
    wrong = Counter(x["said"] for x in made if not x["is_right"])
    commonest = [schemas.WrongMove(said=said, count=count) for said, count in wrong.most_common(1)]
    return {"tried": len(made), "missed": wrong.total(), "commonest": next(iter(commonest), None)}
