"""A class's vote on a move. All its state is in the database, and the screens poll it."""

import asyncio
from collections import Counter

from sqlalchemy import Connection, delete, select, update

from facedown.accounts.service import Player
from facedown.classroom.access import Class, require_member
from facedown.classroom.puzzles import models, schemas
from facedown.classroom.puzzles.bars import bars_of
from facedown.classroom.puzzles.models import Position, Vote
from facedown.classroom.puzzles.positions import proven_answer
from facedown.classroom.puzzles.schema import votes
from facedown.classroom.schema import classes
from facedown.coach import advice
from facedown.coach.puzzles import Puzzle
from facedown.coaching.service import CoachService
from facedown.db.database import Database
from facedown.db.writer import Transaction
from facedown.engine.agent import make_rng
from facedown.engine.record import RESIGN
from facedown.environment import Environment
from facedown.errors import IllegalMove, InvalidState
from facedown.i18n import _
from facedown.puzzles import views


class Votes:
    def __init__(self, database: Database, environment: Environment, coach: CoachService) -> None:
        self._database = database
        self._environment = environment
        self._coach = coach

    async def start(self, taught: Class, puzzle: Puzzle) -> schemas.VoteState:
        """It replaces the class's earlier vote."""
        id, now = self._environment.new_id(), self._environment.now()
        vote = Vote(id, taught.id, *Position.of(puzzle), False, now)

        def write(transaction: Transaction) -> None:
            # The lock makes two teachers take turns.
            its_class = select(classes.c.id).filter_by(id=taught.id)
            transaction.execute(its_class.with_for_update(key_share=True))
            models.replace_vote(transaction, vote)

        await self._database.transaction(write)
        return await self.state(taught)

    async def state(self, own: Class) -> schemas.VoteState:
        def query(db: Connection) -> schemas.VoteState:
            id, revealed = models.current_vote(db, own.id, self._environment.now())
            return {
                "id": id,
                "revealed": revealed,
                "voted": models.moves_voted(db, own.id, id).total() if id else 0,
                "students": models.count_students(db, own.id),
            }

        return await self._database.read(query)

    async def show(self, caller: Player, own: Class, id: str) -> schemas.ClassVote:
        def query(db: Connection) -> tuple[Vote, str | None, Counter[str]]:
            vote = models.find_vote(db, own.id, id)
            has_bars = vote.revealed and own.role == "teacher"
            voted = models.moves_voted(db, own.id, id) if has_bars else Counter()
            return vote, models.ballot_of(db, id, caller.id), voted

        vote, move, voted = await self._database.read(query)
        puzzle = await asyncio.to_thread(vote.position.puzzle)
        game = puzzle.record.game
        return await self._coach.ask(
            caller, game, lambda: _shown(vote, puzzle, move, voted), is_advice=False
        )

    async def cast(self, student: Player, attended: Class, id: str, text: str) -> schemas.Ballot:
        """It replaces the student's earlier ballot. The coach is not asked, so nothing can leak."""
        vote = await self._database.read(lambda db: models.find_vote(db, attended.id, id))

        def read() -> tuple[str, str]:
            puzzle = vote.position.puzzle()
            if (move := puzzle.match.read(puzzle.seat, text)) == RESIGN:
                raise IllegalMove(_("A resignation is not graded."))
            return move, views.said(puzzle.record.game, move)

        move, said = await asyncio.to_thread(read)

        def write(transaction: Transaction) -> None:
            # The lock puts this wholly before the reveal, or wholly after it.
            if models.find_vote(transaction.connection, attended.id, id, lock=True).revealed:
                raise InvalidState(_("This vote is over."))
            require_member(transaction.connection, attended.id, student.id)
            models.cast(transaction, vote, student.id, move)

        await self._database.transaction(write)
        return {"said": said}

    async def reveal(self, taught: Class, id: str) -> None:
        def write(transaction: Transaction) -> None:
            models.find_vote(transaction.connection, taught.id, id)
            transaction.execute(update(votes).filter_by(id=id).values(revealed=True))

        await self._database.transaction(write)

    async def end(self, taught: Class, id: str) -> None:
        def write(transaction: Transaction) -> None:
            models.find_vote(transaction.connection, taught.id, id)
            transaction.execute(delete(votes).filter_by(id=id))

        await self._database.transaction(write)


def _shown(vote: Vote, puzzle: Puzzle, move: str | None, voted: Counter[str]) -> schemas.ClassVote:
    answer = proven_answer(puzzle)
    shown: schemas.ClassVote = {
        "id": vote.id,
        "question": views.question(puzzle, answer.task if answer else None),
        "ballot": None if move is None else {"said": views.said(puzzle.record.game, move)},
        "solution": None,
        "advice": None,
        "bars": [],
    }
    if vote.revealed and answer:
        shown["solution"] = views.solution(puzzle, move)
        shown["bars"] = bars_of(puzzle, voted, answer.best, is_proven=True)
    elif vote.revealed:
        # A hint may be drawn by chance, and every screen must show the same one.
        shown["advice"] = hint = advice.hint(puzzle.context, make_rng(vote.id))
        shown["bars"] = bars_of(puzzle, voted, [hint["move"]], is_proven=False)
    return shown
