"""The SQL for players' puzzles and for their own mistakes."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    case,
    delete,
    exists,
    func,
    insert,
    or_,
    select,
    update,
)

from facedown import registry
from facedown.coaching.models import TableSeat
from facedown.db.database import Database, rows_of
from facedown.db.outcomes import outcomes
from facedown.db.schema import accounts, seats, tables, tokens
from facedown.db.writer import Transaction
from facedown.engine.turn import Seat
from facedown.http.schemas import timestamp
from facedown.jsonl import Json
from facedown.puzzles.schema import own_mistakes, puzzles, searched_games
from facedown.tables.models import is_playable

MOST_PUZZLES = 50  # For each player. The oldest make room.
MOST_MISTAKES = 200
GAMES_SEARCHED = 20  # A player's latest.


class PuzzleRow(NamedTuple):
    id: str
    player_id: str
    game: str
    seat: Seat
    record: str
    created: float
    mistake_id: str | None = None
    is_right: bool | None = None
    move: str | None = None


class MistakeRow(NamedTuple):
    id: str
    player_id: str
    game: str
    rules: str
    seat: Seat
    record: str
    created: float
    due: float
    card: str | None = None
    table_id: str | None = None


def puzzle(connection: Connection, player_id: str, id: str) -> PuzzleRow | None:
    if not id.isprintable():  # Some databases answer a NUL in a query with an error.
        return None
    row = connection.execute(rows_of(puzzles, PuzzleRow, id=id, player_id=player_id)).first()
    return PuzzleRow._make(row) if row else None


def add_puzzle(tx: Transaction, row: PuzzleRow) -> None:
    # Another tab may have dropped the mistake meanwhile.
    mistake_id = select(own_mistakes.c.id).filter_by(id=row.mistake_id).scalar_subquery()
    tx.execute(insert(puzzles).values(row._asdict() | {"mistake_id": mistake_id}))
    _keep_latest(tx, puzzles, row.player_id, MOST_PUZZLES)


def save_attempt(tx: Transaction, row: PuzzleRow) -> bool:
    """Whether this was the first attempt. No other is stored."""
    unanswered = update(puzzles).filter_by(id=row.id, player_id=row.player_id, is_right=None)
    return bool(tx.execute(unanswered.values(is_right=row.is_right, move=row.move)).rowcount)


def add_mistakes(tx: Transaction, rows: Sequence[MistakeRow]) -> None:
    if rows:
        tx.execute(insert(own_mistakes), [row._asdict() for row in rows])
        _keep_latest(tx, own_mistakes, rows[0].player_id, MOST_MISTAKES)


def drop_mistake(tx: Transaction, id: str) -> None:
    tx.execute(delete(own_mistakes).filter_by(id=id))


def lock_if_due(tx: Transaction, id: str, now: float) -> MistakeRow | None:
    wanted = rows_of(own_mistakes, MistakeRow, id=id).where(own_mistakes.c.due <= now)
    row = tx.execute(wanted.with_for_update()).first()
    return MistakeRow._make(row) if row else None


def reschedule(tx: Transaction, id: str, card: str, due: float) -> None:
    tx.execute(update(own_mistakes).filter_by(id=id).values(card=card, due=due))


def due_mistakes(connection: Connection, player_id: str, now: float) -> list[MistakeRow]:
    """The one that has waited longest comes first."""
    wanted = rows_of(own_mistakes, MistakeRow, player_id=player_id)
    wanted = wanted.where(own_mistakes.c.due <= now, _can_be_shown(now))
    return [
        MistakeRow(*x) for x in connection.execute(wanted.order_by(*own_mistakes.c["due", "id"]))
    ]


def count_due(connection: Connection, player_id: str, now: float) -> tuple[int, float | None]:
    """How many are due, and when the first of the others is."""
    due = own_mistakes.c.due
    counted = select(func.count(case((due <= now, 1))), func.min(case((due > now, due))))
    counted = counted.where(own_mistakes.c.player_id == player_id, _can_be_shown(now))
    count, next_due = connection.execute(counted).one()
    return count, next_due


def _can_be_shown(now: float) -> ColumnElement[bool]:
    """Its rules are loaded, and its game is open. A teacher can close a game again."""
    mine = own_mistakes.c
    versions = {name: str(registry.spec(name).game.version) for name in _games_with_puzzles()}
    is_loaded = or_(*((mine.game == name) & (mine.rules == x) for name, x in versions.items()))
    return is_loaded & ~exists().where(tables.c.id == mine.table_id, tables.c.closed_until > now)


def _games_with_puzzles() -> list[str]:
    return [name for name in registry.names() if registry.has_puzzles(name)]


def unsearched(connection: Connection, player_id: str, now: float) -> list[TableSeat]:
    """A player's seats at open games that they played by themselves, the latest first."""
    latest = (
        select(*outcomes.c["table_id", "seat", "active"])
        .where(outcomes.c.player_id == player_id, outcomes.c.outcome.is_not(None))
        .where(outcomes.c.game.in_([x for x in _games_with_puzzles() if registry.has_coach(x)]))
        .order_by(outcomes.c.active.desc(), outcomes.c.table_id)
        .limit(GAMES_SEARCHED)
        .subquery()
    )
    same_seat = (searched_games.c[x] == latest.c[x] for x in TableSeat._fields)
    wanted = (
        select(*latest.c["table_id", "seat"])
        .join(tables, tables.c.id == latest.c.table_id)
        .where(is_playable(), func.coalesce(tables.c.closed_until, 0) <= now)
        .where(~exists().where(*same_seat))
        .order_by(latest.c.active.desc())
    )
    return [TableSeat(*row) for row in connection.execute(wanted)]


def mark_searched(tx: Transaction, place: TableSeat) -> str | None:
    """The player who gets what was found. None if another process was first, or they are gone."""
    key = place._asdict()
    # The lock makes a guest who signs in, or an erasure, wait until the mistakes are stored.
    holder = select(seats.c.player_id).filter_by(**key).with_for_update(read=True)
    player_id: str | None = tx.execute(holder).scalar()
    marking = tx.insert(searched_games).values(key).on_conflict_do_nothing()
    is_first = tx.execute(marking.returning(searched_games.c.seat)).first()
    is_present = tx.execute(select(_can_come_back(player_id))).scalar()
    return player_id if is_first and is_present else None


def pass_on(tx: Transaction, guest_id: str, player_id: str) -> None:
    for table, most in (puzzles, MOST_PUZZLES), (own_mistakes, MOST_MISTAKES):
        tx.execute(update(table).filter_by(player_id=guest_id).values(player_id=player_id))
        _keep_latest(tx, table, player_id, most)


async def remove_abandoned(database: Database) -> None:
    """Deletes what belongs to guests whose tokens have expired, and to removed accounts."""
    for table in puzzles, own_mistakes:
        await _remove_where(database, table, ~_can_come_back(table.c.player_id))


async def _remove_where(database: Database, table: Table, condition: ColumnElement[bool]) -> None:
    if await database.read(lambda db: db.execute(select(table.c.id).where(condition)).first()):
        await database.transaction(lambda tx: tx.execute(delete(table).where(condition)))


def _can_come_back(player_id: ColumnElement[str] | str | None) -> ColumnElement[bool]:
    return or_(*(exists().where(table.c.player_id == player_id) for table in (tokens, accounts)))


def exported(connection: Connection, player_id: str) -> Json:
    """A player's attempts and schedule. A record may hold a secret, so none is included."""

    def rows(table: Table, *columns: str) -> Sequence[Json]:
        wanted = select(*table.c[columns]).filter_by(player_id=player_id)
        return [
            {key: timestamp(x) if isinstance(x, float) else x for key, x in row._asdict().items()}
            for row in connection.execute(wanted.order_by(table.c.created, table.c.id))
        ]

    return {
        "puzzles": rows(puzzles, "game", "created", "move", "is_right"),
        "own_mistakes": rows(own_mistakes, "game", "created", "due"),
    }


def _keep_latest(tx: Transaction, table: Table, player_id: str, most: int) -> None:
    newest_first = select(table.c.id).filter_by(player_id=player_id)
    surplus = newest_first.order_by(table.c.created.desc(), table.c.id.desc()).offset(most)
    tx.execute(delete(table).where(table.c.id.in_(surplus)))
