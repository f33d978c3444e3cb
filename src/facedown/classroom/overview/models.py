"""The SQL of the overview. A class's sums read only the covering indexes of `db/outcomes.py`.

A loss says something of what its player could see, so a closed game adds only its result.
"""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, Table, and_, func, null, select, true

from facedown.classroom.schema import members
from facedown.coach.schemas import Outcome
from facedown.coaching.models import unreviewed
from facedown.db.outcomes import mistakes, outcomes
from facedown.db.schema import accounts, seats, tables
from facedown.engine.turn import Seat
from facedown.tables.models import is_playable


class Totals(NamedTuple):
    """Some of a student's games of one kind, which all had the same outcome."""

    player_id: str
    game: str
    outcome: Outcome | None
    games: int
    active: float
    judged: int | None
    loss: float | None


class Playing(NamedTuple):
    player_id: str
    games: int
    active: float


class Kind(NamedTuple):
    game: str
    kind: str
    times: int
    students: int
    worst: float  # The largest loss.
    worst_by: str  # A player who had it.


class Example(NamedTuple):
    table_id: str
    step: int
    loss: float


class StudentGame(NamedTuple):
    id: str
    game: str
    created: float
    finished: float | None
    private: bool
    closed_until: float | None
    is_playable: bool
    seat: Seat
    helped: bool | None
    opponent: str
    agent: str | None
    opponent_is_guest: bool
    outcome: Outcome | None
    judged: int | None
    loss: float | None


def members_of(class_id: str) -> Select[str]:
    return select(members.c.player_id).filter_by(class_id=class_id)


def closed_occasions(connection: Connection, now: float) -> list[str]:
    """The assignments and events whose games are closed. They are few, so a sum can skip them."""
    closed = select(tables.c.occasion).where(tables.c.closed_until > now)
    return list(set(connection.scalars(closed)))


def _is_open(rows: Table, closed: list[str]) -> ColumnElement[bool]:
    return rows.c.occasion.is_(None) | rows.c.occasion.not_in(closed) if closed else true()


def _for_each_student(
    connection: Connection, class_id: str, rows: Table, sums: Select[*tuple[Any, ...]]
) -> Select[*tuple[Any, ...]]:
    """Limits sums that are grouped by player to a class, so that they read the covering index."""
    if connection.dialect.name == "sqlite":
        return sums.where(rows.c.player_id.in_(members_of(class_id)))
    # Given the same, PostgreSQL hashes the whole table, which takes four times as long.
    theirs = sums.where(rows.c.player_id == members.c.player_id).lateral()
    return select(theirs).join_from(members, theirs, members.c.class_id == class_id)


def totals(connection: Connection, class_id: str, closed: list[str]) -> list[Totals]:
    """The class's totals, and everybody's in closed games, which are quicker to find by table."""
    group = outcomes.c["player_id", "game", "outcome"]
    counted = select(*group, func.count(), func.max(outcomes.c.active)).group_by(*group)
    summed = counted.add_columns(func.sum(outcomes.c.judged), func.sum(outcomes.c.loss))
    summed = summed.where(_is_open(outcomes, closed))
    found = [*connection.execute(_for_each_student(connection, class_id, outcomes, summed)).all()]
    if closed:
        hidden = outcomes.c.table_id.in_(select(tables.c.id).where(tables.c.occasion.in_(closed)))
        found += connection.execute(counted.add_columns(null(), null()).where(hidden)).all()
    return [Totals._make(row) for row in found]


def playing(connection: Connection) -> list[Playing]:
    """Everybody's unfinished games. They are far fewer than one class's finished ones."""
    last_seen = func.coalesce(seats.c.attended, seats.c.created)
    running = select(tables.c.id).where(tables.c.finished.is_(None), is_playable())
    wanted = (
        select(seats.c.player_id, func.count(), func.max(last_seen))
        .where(seats.c.table_id.in_(running))
        .group_by(seats.c.player_id)
    )
    return [Playing._make(row) for row in connection.execute(wanted)]


def count_pending(connection: Connection, whose: Select[str] | list[str]) -> int:
    counted = select(func.count()).select_from(unreviewed(whose).subquery())
    return connection.execute(counted).scalar_one()


def kinds(connection: Connection, class_id: str, closed: list[str]) -> list[Kind]:
    """The kinds of mistake that a class has made, the most frequent first."""
    group = mistakes.c["player_id", "game", "kind"]
    summed = (
        select(*group, func.sum(mistakes.c.times).label("times"))
        .add_columns(func.max(mistakes.c.loss).label("worst"))
        .where(_is_open(mistakes, closed))
        .group_by(*group)
    )
    each = _for_each_student(connection, class_id, mistakes, summed).cte()
    whole = (
        select(each.c.game, each.c.kind, func.sum(each.c.times).label("times"))
        .add_columns(func.count().label("students"), func.max(each.c.worst).label("worst"))
        .group_by(each.c.game, each.c.kind)
        .subquery()
    )
    has_worst = and_(*(each.c[name] == whole.c[name] for name in ("game", "kind", "worst")))
    wanted = (
        select(*whole.c, func.min(each.c.player_id))
        .join_from(each, whole, has_worst)
        .group_by(*whole.c)
    )
    # PostgreSQL gives a sum of sums as a decimal.
    found = [Kind(x, y, int(times), *rest) for x, y, times, *rest in connection.execute(wanted)]
    return sorted(found, key=lambda x: (-x.times, -x.students, x.game, x.kind))


def example(connection: Connection, class_id: str, kind: Kind, closed: list[str]) -> Example | None:
    """The costliest such move that can be shown."""
    wanted = (
        select(*mistakes.c["table_id", "step", "loss"])
        .join(tables, tables.c.id == mistakes.c.table_id)
        .where(mistakes.c.game == kind.game, mistakes.c.kind == kind.kind)
        .where(_is_open(mistakes, closed), is_playable())
        .order_by(mistakes.c.loss.desc(), mistakes.c.table_id, mistakes.c.seat)
        .limit(1)
    )
    # The index finds the worst at once. The rest are read only if its rules have changed since.
    worst = wanted.where(mistakes.c.player_id == kind.worst_by, mistakes.c.loss >= kind.worst)
    anybodys = wanted.where(mistakes.c.player_id.in_(members_of(class_id)))
    found = connection.execute(worst).first() or connection.execute(anybodys).first()
    return Example._make(found) if found else None


def games_of(connection: Connection, player_id: str, skip: int, limit: int) -> list[StudentGame]:
    """A student's games that had an opponent: the running ones, and then the latest first."""
    mine, theirs = seats.alias(), seats.alias()
    wanted = (
        select(*tables.c["id", "game", "created", "finished", "private", "closed_until"])
        .add_columns(is_playable(), mine.c.seat, mine.c.helped, theirs.c.name, theirs.c.agent)
        .add_columns(theirs.c.agent.is_(None) & accounts.c.student_id.is_(None))
        .add_columns(*outcomes.c["outcome", "judged", "loss"])
        .join_from(mine, tables)
        .join(theirs, (theirs.c.table_id == tables.c.id) & (theirs.c.seat != mine.c.seat))
        .outerjoin(accounts, accounts.c.player_id == theirs.c.player_id)
        .outerjoin(
            outcomes, (outcomes.c.table_id == tables.c.id) & (outcomes.c.seat == mine.c.seat)
        )
        .where(mine.c.player_id == player_id)
        # A table that was too damaged to get a result is left out.
        .where(outcomes.c.seat.is_not(None) | (tables.c.finished.is_(None) & is_playable()))
        .order_by(tables.c.finished.desc().nulls_first(), tables.c.created.desc(), tables.c.id)
        .offset(skip)
        .limit(limit)
    )
    return [StudentGame._make(row) for row in connection.execute(wanted)]


def seat_of_member(connection: Connection, class_id: str, table_id: str) -> Seat | None:
    wanted = select(func.min(seats.c.seat)).where(
        seats.c.table_id == table_id, seats.c.player_id.in_(members_of(class_id))
    )
    seat: Seat | None = connection.scalar(wanted)
    return seat
