"""What a teacher sees of a class's games: totals, common mistakes, and each game's record."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from sqlalchemy import Connection

from facedown import registry
from facedown.classroom.overview import models, schemas
from facedown.classroom.students import Student, students_of
from facedown.coach.grades import amount
from facedown.coach.kinds import kind_label
from facedown.coaching.background import BackgroundReviews
from facedown.db.database import Database
from facedown.engine.coach import Scale
from facedown.engine.turn import Seat
from facedown.environment import Environment
from facedown.errors import Forbidden
from facedown.http.schemas import timestamp
from facedown.i18n import _
from facedown.tables.manager import TableManager
from facedown.tables.table import Table

KINDS_A_GAME = 5
GAMES_A_PAGE = 20


class Overview:
    """Replies are worded in threads, outside any transaction: the first use of a coach is slow."""

    def __init__(
        self,
        database: Database,
        environment: Environment,
        tables: TableManager,
        reviews: BackgroundReviews,
    ) -> None:
        self._database = database
        self._now = environment.now
        self._tables = tables
        self._reviews = reviews

    async def of_class(self, class_id: str) -> schemas.ClassOverview:
        closed = await self._database.read(lambda db: models.closed_occasions(db, self._now()))
        # Before the sums, or a review stored in between would be in neither of the two.
        pending = await self._database.read(
            lambda db: models.count_pending(db, models.members_of(class_id))
        )
        students, mistakes = await asyncio.gather(
            self._rows(class_id, closed), self._common_mistakes(class_id, closed)
        )
        if pending:
            self._reviews.wake()  # A student may have just joined, with earlier games.
        played = {name for student in students for name in student["games"]}
        games = [_describe(name) for name in registry.names() if name in played]
        return {"games": games, "students": students, "mistakes": mistakes, "pending": pending}

    async def of_student(self, class_id: str, player_id: str, page: int) -> schemas.StudentGames:
        students = await self._database.read(lambda db: students_of(db, class_id))
        if (student := next((x for x in students if x.id == player_id), None)) is None:
            raise Forbidden(_("This student is not in the class."))
        now, skip = self._now(), (page - 1) * GAMES_A_PAGE
        pending, games = await self._database.read(
            lambda db: (
                models.count_pending(db, [player_id]),
                models.games_of(db, player_id, skip, GAMES_A_PAGE + 1),
            )
        )
        if pending:
            self._reviews.wake()
        shown = await asyncio.to_thread(lambda: [_student_game(game, now) for game in games])
        return {
            "student": _listed(student),
            "games": shown[:GAMES_A_PAGE],
            "more": len(games) > GAMES_A_PAGE,
            "pending": pending,
        }

    async def table(self, class_id: str, table_id: str) -> tuple[Table, Seat]:
        """A table at which a student of the class sat, and their seat. It may be private."""
        seat = None
        if table_id.isprintable():  # Some databases answer a NUL in a query with an error.
            seat = await self._database.read(
                lambda db: models.seat_of_member(db, class_id, table_id)
            )
        if seat is None:
            raise Forbidden(_("No student of this class played this game."))
        room = await self._tables.room(table_id)
        await room.refresh()
        return room.table, seat

    async def _rows(self, class_id: str, closed: list[str]) -> list[schemas.OverviewRow]:
        found = await self._database.read(
            lambda db: (
                students_of(db, class_id),
                models.playing(db),
                models.totals(db, class_id, closed),
            )
        )
        return await asyncio.to_thread(_rows, *found)

    async def _common_mistakes(
        self, class_id: str, closed: list[str]
    ) -> list[schemas.CommonMistake]:
        def query(db: Connection) -> list[tuple[models.Kind, models.Example | None]]:
            kinds = _first_of_each_game(models.kinds(db, class_id, closed))
            return [(kind, models.example(db, class_id, kind, closed)) for kind in kinds]

        found = await self._database.read(query)
        return await asyncio.to_thread(lambda: [_common_mistake(*each) for each in found])


def _rows(
    students: list[Student], running: list[models.Playing], totals: list[models.Totals]
) -> list[schemas.OverviewRow]:
    by_game: defaultdict[str, defaultdict[str, list[models.Totals]]]
    by_game = defaultdict(lambda: defaultdict(list))
    playing = {row.player_id: row for row in running}
    active = {player_id: row.active for player_id, row in playing.items()}
    names, scale_of = registry.names(), cache(_scale)
    for row in totals:
        active[row.player_id] = max(row.active, active.get(row.player_id, 0))
        if row.outcome and row.game in names:
            by_game[row.player_id][row.game].append(row)
    return [
        {
            **_listed(student),
            "games": {x: _add_up(rows, scale_of(x)) for x, rows in by_game[student.id].items()},
            "playing": playing[student.id].games if student.id in playing else 0,
            "last_active": timestamp(active[student.id]) if student.id in active else None,
        }
        for student in students
    ]


def _add_up(rows: Iterable[models.Totals], scale: Scale | None) -> schemas.StudentTotals:
    games, judged, loss = dict.fromkeys(("won", "tied", "lost", None), 0), 0, 0.0
    for row in rows:
        games[row.outcome] += row.games
        judged += row.judged or 0
        loss += row.loss or 0
    return {
        "won": games["won"],
        "tied": games["tied"],
        "lost": games["lost"],
        "loss": loss / judged if judged else None,
        "loss_text": amount(loss / judged, scale) if judged and scale else None,
    }


def _first_of_each_game(kinds: Iterable[models.Kind]) -> Iterator[models.Kind]:
    seen: Counter[str] = Counter()
    for kind in kinds:
        seen[kind.game] += 1
        if seen[kind.game] <= KINDS_A_GAME and registry.has_coach(kind.game):
            yield kind


def _common_mistake(kind: models.Kind, worst: models.Example | None) -> schemas.CommonMistake:
    example: schemas.MistakeExample | None = None
    if worst:
        loss = amount(worst.loss, registry.unprepared_coach(kind.game).scale)
        example = {"table": worst.table_id, "step": worst.step, "loss_text": loss}
    return {
        "game": kind.game,
        "kind": kind.kind,
        "label": kind_label(kind.game, kind.kind),
        "times": kind.times,
        "students": kind.students,
        "example": example,
    }


def _student_game(game: models.StudentGame, now: float) -> schemas.StudentGame:
    until = game.closed_until if game.closed_until and game.closed_until > now else None
    loss_text = None
    if game.judged and game.is_playable and not until and (scale := _scale(game.game)):
        loss_text = amount((game.loss or 0) / game.judged, scale)
    is_shown = game.finished is not None or not game.private
    return {
        "id": game.id,
        "game": game.game,
        "seat": game.seat,
        "opponent": {"name": game.opponent, "agent": game.agent, "guest": game.opponent_is_guest},
        "began": timestamp(game.created),
        "finished": None if game.finished is None else timestamp(game.finished),
        "outcome": game.outcome,
        "helped": bool(game.helped),
        "loss_text": loss_text,
        "closed_until": timestamp(until) if until else None,
        "may_open": is_shown and game.is_playable and not until,
    }


def _listed(student: Student) -> schemas.ListedStudent:
    return {"id": student.id, "student_id": student.student_id, "name": student.name}


def _describe(game: str) -> schemas.OverviewGame:
    scale = _scale(game)
    unit = _(scale.unit) if scale else None
    return {"name": game, "title": _(registry.spec(game).title), "unit": unit}


def _scale(game: str) -> Scale | None:
    return registry.unprepared_coach(game).scale if registry.has_coach(game) else None
