"""An assignment, the rules by which it counts games, and its SQL."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, Row, exists, select

from facedown import jsonl, registry
from facedown.classroom.access import Class
from facedown.classroom.assignments.attempts import Attempt, Verdict, attempts_by_game, unearned
from facedown.classroom.assignments.kinds import (
    BotTask,
    GameTask,
    Guest,
    Progress,
    PuzzleTask,
    Task,
)
from facedown.classroom.assignments.schema import assignments
from facedown.classroom.homework import versions
from facedown.classroom.puzzles.models import attempts_at
from facedown.classroom.schema import classes, members
from facedown.db.schema import accounts, seats, tables
from facedown.engine.record import require_rules
from facedown.errors import BadInput, InvalidState, NoSuchTable
from facedown.i18n import _
from facedown.tables.uploaded_bots import AGENT_PREFIX

_TASK = TypeAdapter[Task](Task)


@dataclass(frozen=True, kw_only=True)
class Assignment:
    id: str
    class_id: str
    title: str
    game: str
    rules: str | None
    options: str
    task: Task
    hints: bool
    percent: bool
    seed: str | None = field(repr=False)
    deadline: float
    created: float

    def row(self) -> dict[str, object]:
        return {**vars(self), "task": self.task.model_dump_json()}

    def require_game(self) -> None:
        """Raises BadInput if the game is not loaded, or is no longer the one that was set."""
        game = registry.spec(self.game).game
        require_rules(game, self.rules)
        game.schema.read(jsonl.load(self.options))
        for name in self.task.agents:
            registry.agent(self.game, name)

    def require_playable(self, now: float, guest: Guest | None) -> None:
        """Raises BadInput if a student may not start a game, upload a bot or try a puzzle."""
        self.require_game()
        if now >= self.deadline:
            raise InvalidState(_("The deadline has passed."))
        if guest:
            self.task.check_guest(guest, self.created)

    def progress(self, task: GameTask, attempts: Iterable[Attempt]) -> Progress:
        """From one student's attempts at this game, the earliest first."""
        if task.is_shared:
            # A student has two if they played as a guest, and then signed in to their account.
            own = [x for x in attempts if x.occasion == self.id]
            judged = [(x, self._judge(task, x)) for x in own[:1]]
            judged += [(x, Verdict.SECOND_ATTEMPT) for x in own[1:]]
        else:
            judged = [(x, self._judge(task, x)) for x in attempts if self._overlaps(x)]
        return Progress(judged, task.needed)

    def _overlaps(self, attempt: Attempt) -> bool:
        if attempt.finished is None:
            return attempt.occasion == self.id
        return attempt.created < self.deadline and attempt.finished >= self.created

    def _judge(self, task: GameTask, attempt: Attempt) -> Verdict:
        is_ours = attempt.occasion == self.id
        if attempt.finished is None:
            return Verdict.PLAYING
        if attempt.created < self.created:
            return Verdict.EARLY
        if attempt.finished >= self.deadline:
            return Verdict.LATE
        if not (is_ours or self._has_rules_of(attempt)):
            return Verdict.OTHER_RULES
        if task.seat not in (None, attempt.seat):
            return Verdict.OTHER_SEAT
        # Its author decides what it hides, so the student may have known all of its secrets.
        if attempt.opponent and attempt.opponent.startswith(AGENT_PREFIX):
            return Verdict.UPLOADED_BOT
        if attempt.cut_short is not False:
            return Verdict.CUT_SHORT
        # A student who was offered hints keeps the game if the teacher forbids them afterwards.
        if not (self.hints or (is_ours and attempt.hints)):
            if verdict := unearned(attempt):
                return verdict
            if attempt.helped is not False:
                return Verdict.HELPED
        return task.judge(attempt)

    def _has_rules_of(self, attempt: Attempt) -> bool:
        return attempt.rules == self.rules and _agree(attempt.options, self.options)


@lru_cache(maxsize=1024)
def _agree(first: str, second: str) -> bool:
    """Whether two stored sets of options are the same. A preset is only a name for them."""
    try:
        return jsonl.load(first) | {"preset": None} == jsonl.load(second) | {"preset": None}
    except (BadInput, TypeError):  # One damaged table must not fail a whole gradebook.
        return False


def _from_row(row: Row[Any]) -> Assignment:
    return Assignment(**{**row._asdict(), "task": _TASK.validate_json(row.task)})


def assignments_of(connection: Connection, class_id: str) -> list[Assignment]:
    """By deadline."""
    wanted = select(assignments).filter_by(class_id=class_id)
    order = assignments.c["deadline", "created", "id"]
    return [_from_row(row) for row in connection.execute(wanted.order_by(*order))]


def find(connection: Connection, class_id: str, id: str, *, lock: bool = False) -> Assignment:
    """With `lock`, other processes that want it locked wait until this transaction ends."""
    wanted = select(assignments).filter_by(class_id=class_id, id=id)
    wanted = wanted.with_for_update() if lock else wanted
    # Some databases answer a NUL in a query with an error.
    if id.isprintable() and (row := connection.execute(wanted).first()):
        return _from_row(row)
    raise _no_such_assignment()


def find_bots(
    connection: Connection, class_id: str, id: str, *, lock: bool = False
) -> tuple[Assignment, BotTask]:
    """As `find`, for a bot assignment only."""
    found = find(connection, class_id, id, lock=lock)
    if not isinstance(found.task, BotTask):
        raise _no_such_assignment()
    return found, found.task


def find_puzzles(
    connection: Connection, class_id: str, id: str, *, lock: bool = False
) -> Assignment:
    """As `find`, for an assignment of puzzles only."""
    found = find(connection, class_id, id, lock=lock)
    if not isinstance(found.task, PuzzleTask):
        raise _no_such_assignment()
    return found


def with_id(connection: Connection, id: str) -> Assignment:
    """For the server's own use: it does not ask whose class it is in."""
    if row := connection.execute(select(assignments).filter_by(id=id)).first():
        return _from_row(row)
    raise _no_such_assignment()


def _no_such_assignment() -> NoSuchTable:
    return NoSuchTable(_("There is no such assignment. The teacher may have deleted it."))


def open_bot_assignments(connection: Connection, now: float) -> list[Assignment]:
    """Of every class that is not archived."""
    wanted = select(assignments).join(classes).where(~classes.c.archived)
    found = map(_from_row, connection.execute(wanted.where(assignments.c.deadline > now)))
    return [x for x in found if isinstance(x.task, BotTask)]


def tables_opened(connection: Connection, id: str, player_id: str) -> list[tuple[str, bool]]:
    """Each table that an assignment has opened for a player, and whether its game is over."""
    wanted = (
        select(tables.c.id, tables.c.finished.is_not(None))
        .join(seats)
        .where(tables.c.occasion == id, seats.c.player_id == player_id)
        .order_by(tables.c.created, tables.c.id)
    )
    return [(table_id, is_over) for table_id, is_over in connection.execute(wanted)]


def was_played(connection: Connection, id: str) -> bool:
    return connection.scalar(select(tables.c.id).filter_by(occasion=id).limit(1)) is not None


def guest_in(connection: Connection, class_id: str, player_id: str) -> Guest | None:
    """None for an account."""
    classmates = members.alias()
    among_accounts = exists().where(
        classmates.c.class_id == class_id, classmates.c.player_id == accounts.c.player_id
    )
    wanted = (
        select(members.c.created, among_accounts)
        .where(members.c.class_id == class_id, members.c.player_id == player_id)
        .where(~exists().where(accounts.c.player_id == player_id))
    )
    row = connection.execute(wanted).first()
    return row and Guest(*row)


def classes_attended(connection: Connection, player_id: str) -> list[Class]:
    wanted = (
        select(*classes.c["id", "name", "time_zone"])
        .join(members)
        .where(members.c.player_id == player_id, ~classes.c.archived)
        .order_by(classes.c.name, classes.c.id)
    )
    found = connection.execute(wanted)
    return [Class(id, name, zone, None, False, "student") for id, name, zone in found]


class Attempts:
    """The games, bots and puzzles that some assignments of a class may count, in a query each."""

    def __init__(
        self, connection: Connection, wanted: Sequence[Assignment], player_id: str | None = None
    ) -> None:
        """They are one student's, or else the whole class's."""
        self._found: dict[tuple[str, str], list[Attempt]] = {}
        for_bots = [x.id for x in wanted if isinstance(x.task, BotTask)]
        self._bots = versions.standings(connection, for_bots, player_id) if for_bots else {}
        for_puzzles = [x.id for x in wanted if isinstance(x.task, PuzzleTask)]
        self._puzzles = attempts_at(connection, for_puzzles, player_id)
        if wanted := [x for x in wanted if isinstance(x.task, GameTask)]:
            in_class = select(members.c.player_id).filter_by(class_id=wanted[0].class_id)
            self._found = attempts_by_game(
                connection,
                seats.c.player_id == player_id if player_id else seats.c.player_id.in_(in_class),
                {x.game for x in wanted},
                since=min(x.created for x in wanted),
                until=max(x.deadline for x in wanted),
            )

    def progress(self, assignment: Assignment, player_id: str) -> Progress:
        if isinstance(task := assignment.task, BotTask):
            return Progress((), task.needed, self._bots.get((assignment.id, player_id)))
        if isinstance(task, PuzzleTask):
            made = self._puzzles[assignment.id, player_id]
            results = [made[x].is_right if x in made else None for x in range(1, task.needed + 1)]
            return Progress((), task.needed, puzzles=results)
        return assignment.progress(task, self._found.get((player_id, assignment.game), ()))
