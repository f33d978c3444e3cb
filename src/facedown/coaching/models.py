"""The SQL for progress and stored reviews. Both go by seat, so they follow a guest's games."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Select,
    case,
    delete,
    exists,
    false,
    literal,
    select,
    union,
    update,
)

from facedown import registry
from facedown.coach.grades import FAULTS
from facedown.coach.review import SkillAndLuck, skill_and_luck
from facedown.coach.schemas import GradedMove, Review
from facedown.db.database import Database
from facedown.db.events import Event
from facedown.db.outcomes import mistakes, outcomes, review_claims
from facedown.db.schema import losses, players, results, seats, tables
from facedown.db.writer import Transaction
from facedown.engine.turn import Seat
from facedown.tables.models import is_playable

GAME_REVIEWED = "game_reviewed"  # A seat's review was stored or given up. The id is the table's.


class Played(NamedTuple):
    """A finished game from one player's side."""

    table_id: str
    game: str
    rules: str | None  # Their version.
    options: str
    finished: float
    seat: int
    opponent: str | None  # A built-in agent.
    winner: int | None
    first_score: int
    second_score: int
    cut_short: bool
    is_pending: bool
    loss: float | None


async def played(
    database: Database, player_id: str, *, against: tuple[str, str] | None = None
) -> list[Played]:
    """The games that count towards a player's progress, the latest first.

    `against` is a game and a built-in agent.
    """
    mine, theirs = seats.alias(), seats.alias()
    wanted = (
        select(*tables.c["id", "game", "rules", "options", "finished"], mine.c.seat, theirs.c.agent)
        .add_columns(*results.c["winner", "first_score", "second_score", "cut_short"])
        .add_columns(is_pending(tables.c.id, mine.c.seat), losses.c.mean)
        .select_from(tables.join(results))
        .join(mine, (mine.c.table_id == tables.c.id) & (mine.c.player_id == player_id))
        .join(theirs, (theirs.c.table_id == tables.c.id) & (theirs.c.seat != mine.c.seat))
        .outerjoin(losses, (losses.c.table_id == tables.c.id) & (losses.c.seat == mine.c.seat))
        .where(case({0: results.c.first_counts, 1: results.c.second_counts}, value=mine.c.seat))
        .where(tables.c.finished.is_not(None))
        .order_by(tables.c.finished.desc(), tables.c.id.desc())
    )
    if against is not None:
        wanted = wanted.where(tables.c.game == against[0], theirs.c.agent == against[1])
    return await database.read(lambda connection: [Played(*x) for x in connection.execute(wanted)])


class TableSeat(NamedTuple):
    table_id: str
    seat: Seat


class Findings(NamedTuple):
    """What is stored of one seat's review."""

    weight: int = 0  # How many moves the judged ones count as.
    loss: float = 0  # The sum over those moves.
    faults: Sequence[GradedMove] = ()
    brief: SkillAndLuck = SkillAndLuck()


def findings(review: Review, seat: Seat) -> Findings:
    faults = [x for x in review["moves"] if x["seat"] == seat and x["grade"] in FAULTS]
    summary = review["seats"][seat]
    return Findings(summary["weight"], summary["loss"], faults, skill_and_luck(review, seat))


def coached_games() -> list[str]:
    return [name for name in registry.names() if registry.has_coach(name)]


def is_pending(table_id: ColumnElement[Any], seat: ColumnElement[Any]) -> ColumnElement[bool]:
    """Whether a person's seat at a finished game has no loss yet, and can still get one."""
    stored, waiting = losses.alias(), outcomes.alias()
    has_loss = exists().where(stored.c.table_id == table_id, stored.c.seat == seat)
    can_get_one = exists().where(
        waiting.c.table_id == table_id, waiting.c.seat == seat, waiting.c.game.in_(coached_games())
    )
    return can_get_one & ~has_loss & ~_has_claim(table_id, seat, review_claims.c.failed)


def unreviewed(whose: Select[str] | Collection[str]) -> Select[str, int]:
    """These players' seats whose review is still to come."""
    return (
        select(*outcomes.c["table_id", "seat"])
        .join(tables, tables.c.id == outcomes.c.table_id)
        .where(outcomes.c.player_id.in_(whose), outcomes.c.judged.is_(None))
        .where(outcomes.c.game.in_(coached_games()), is_playable())
        .where(~_has_claim(outcomes.c.table_id, outcomes.c.seat, review_claims.c.failed))
    )


def _has_claim(
    table_id: ColumnElement[Any], seat: ColumnElement[Any], condition: ColumnElement[bool]
) -> ColumnElement[bool]:
    claims = review_claims.c
    claimed = exists().where(claims.table_id == table_id, claims.seat == seat, condition)
    return claimed.correlate_except(review_claims)


async def unclaimed(
    database: Database, everybody: Select[str], asking: Collection[str], now: float, limit: int
) -> list[TableSeat]:
    """The next seats to review: the games that a teacher set, then those of players who ask."""
    whose = union(everybody, select(players.c.id).where(players.c.id.in_(asking))).subquery()
    wanted = (
        unreviewed(select(*whose.c))
        .where(~_has_claim(outcomes.c.table_id, outcomes.c.seat, review_claims.c.expires > now))
        .order_by(tables.c.occasion.is_(None), outcomes.c.player_id.not_in(asking))
        .order_by(tables.c.finished.desc())
        .limit(limit)
    )
    return await database.read(lambda db: [TableSeat(*row) for row in db.execute(wanted)])


async def claim(database: Database, place: TableSeat, now: float, expires: float) -> bool:
    """Whether this process may review the seat. Not if another is doing so, or has finished."""
    waiting = select(*outcomes.c["table_id", "seat"], literal(expires), false()).filter_by(
        **place._asdict(), judged=None
    )

    def write(tx: Transaction) -> bool:
        taking = tx.insert(review_claims).from_select(review_claims.c.keys(), waiting)
        taking = taking.on_conflict_do_update(
            index_elements=TableSeat._fields,
            set_={"expires": expires},
            where=(review_claims.c.expires <= now) & ~review_claims.c.failed,
        )
        return tx.execute(taking.returning(review_claims.c.seat)).first() is not None

    return await database.transaction(write)


async def give_up(database: Database, place: TableSeat) -> None:
    def write(tx: Transaction) -> None:
        tx.execute(update(review_claims).filter_by(**place._asdict()).values(failed=True))
        tx.publish(Event(GAME_REVIEWED, place.table_id))

    await database.transaction(write)


async def drop_claims(database: Database) -> None:
    """For a process that starts: it retries what failed, and what a killed process had begun."""
    if await database.read(lambda db: db.execute(select(review_claims).limit(1)).first()):
        await database.transaction(lambda tx: tx.execute(delete(review_claims)))


async def save_findings(database: Database, table_id: str, found: Mapping[Seat, Findings]) -> None:
    """Stores each seat's findings, unless an earlier review has stored them."""

    def write(tx: Transaction) -> None:
        for seat in sorted(found):  # Processes that lock rows in one order cannot deadlock.
            _save(tx, TableSeat(table_id, seat), found[seat])
        tx.publish(Event(GAME_REVIEWED, table_id))

    await database.transaction(write)


def _save(tx: Transaction, place: TableSeat, found: Findings) -> None:
    key = place._asdict()
    # The lock keeps a guest's seat from passing to an account meanwhile.
    holder = select(seats.c.player_id).filter_by(**key).with_for_update(read=True)
    player_id = tx.execute(holder).scalar()
    mean = found.loss / found.weight if found.weight else None
    _loss, luck, exact, grades = found.brief
    adding = tx.insert(losses).values(**key, mean=mean, luck=luck, exact=exact, grades=grades)
    tx.execute(adding.on_conflict_do_nothing())
    first = tx.execute(
        update(outcomes)
        .filter_by(**key, judged=None)
        .values(judged=found.weight, loss=found.loss)
        .returning(*outcomes.c["game", "occasion", "outcome"])
    ).first()
    tx.execute(delete(review_claims).filter_by(**key))
    if first and first.outcome and found.faults:
        owner = {**key, "player_id": player_id, "game": first.game, "occasion": first.occasion}
        tx.execute(tx.insert(mistakes), [owner | row for row in _by_kind(found.faults)])


def _by_kind(faults: Sequence[GradedMove]) -> list[dict[str, Any]]:
    """How often each kind was made, and its worst move."""
    rows: dict[str | None, dict[str, Any]] = {}
    for move in sorted(faults, key=lambda move: -(move["loss"] or 0)):
        worst = {"kind": move["kind"], "step": move["step"], "loss": move["loss"], "times": 0}
        rows.setdefault(move["kind"], worst)["times"] += 1
    return list(rows.values())
