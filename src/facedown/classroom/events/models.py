"""The SQL for live events.

Every round advances the event's version, and is saved only at the version that it was decided
from. So two processes cannot both seat a student.
"""

from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Select,
    bindparam,
    case,
    func,
    insert,
    select,
    update,
)

from facedown import jsonl
from facedown.classroom.events.attendance import present_since
from facedown.classroom.events.rounds import Round
from facedown.classroom.events.schema import entrants, event_games, events
from facedown.classroom.events.scoring import Game, Verdict
from facedown.classroom.events.state import Entrant, EventRow, Pause, State, Tally
from facedown.classroom.schema import members
from facedown.classroom.students import Student, students_of
from facedown.coaching.models import is_pending
from facedown.db.database import rows_of
from facedown.db.events import Event
from facedown.db.outcomes import mistakes
from facedown.db.schema import entries, losses, results, seats, tables
from facedown.db.writer import Transaction
from facedown.engine.record import ending_in, entry_from_json
from facedown.errors import BadInput

EVENT_CHANGED = "event"  # Its id is the class's.

_counts = event_games.c.verdict.in_([Verdict.COUNTS, Verdict.QUICK])
_played = event_games.join(seats, seats.c.table_id == event_games.c.table_id)


def events_of(connection: Connection, class_id: str) -> list[EventRow]:
    return [EventRow(*row) for row in connection.execute(_latest_first(class_id))]


def find(connection: Connection, class_id: str, event_id: str | None = None) -> EventRow | None:
    """By default, the class's latest event."""
    wanted = _latest_first(class_id)
    if event_id is not None:
        wanted = wanted.filter_by(id=event_id)
    row = connection.execute(wanted.limit(1)).first()
    return EventRow(*row) if row else None


def _latest_first(class_id: str) -> Select[*tuple[Any, ...]]:
    order = events.c.running_in.is_(None), events.c.started.desc(), events.c.id.desc()
    return rows_of(events, EventRow, class_id=class_id).order_by(*order)


def running_classes(connection: Connection) -> list[str]:
    wanted = select(events.c.running_in).where(events.c.running_in.is_not(None))
    return list(connection.scalars(wanted))


def running_for(connection: Connection, player_id: str) -> list[EventRow]:
    """The events that are going on in a student's classes."""
    own = select(members.c.class_id).filter_by(player_id=player_id)
    wanted = rows_of(events, EventRow).where(events.c.running_in.in_(own))
    return [EventRow(*row) for row in connection.execute(wanted.order_by(events.c.started))]


def sizes(connection: Connection, event_id: str) -> tuple[int, int]:
    """How many students have taken part, and how many games are in play."""
    count = select(func.count())
    students = (
        count.select_from(entrants.join(events))
        .join(members, members.c.class_id == events.c.class_id)
        .where(entrants.c.event_id == event_id, members.c.player_id == entrants.c.player_id)
    )
    games = count.select_from(event_games).filter_by(event_id=event_id, verdict=None)
    return connection.execute(students).scalar_one(), connection.execute(games).scalar_one()


def state_of(connection: Connection, event: EventRow, now: float) -> State:
    """The event's row must have been read first, so that its version is never the newer."""
    theirs = (seats.c.table_id == entrants.c.last_table) & (
        seats.c.player_id != entrants.c.player_id
    )
    wanted = (
        select(*entrants.c["player_id", "pause", "ready", "last_table"], seats.c.player_id)
        .outerjoin(seats, theirs)
        .where(entrants.c.event_id == event.id)
    )
    rows = {player: rest for player, *rest in connection.execute(wanted).all()}
    tallies = _tallies(connection, event)
    is_open = event.phase(now) == "running"
    present = present_since(connection, event.class_id, now) if is_open else {}
    students = students_of(connection, event.class_id)
    barred = _barred(connection, event, students)
    taking_part = []
    for student in students:
        if student.id in rows or student.id in present:
            pause, ready, table, opponent = rows.get(student.id, [None] * 4)
            tally, since = tallies.get(student.id, Tally()), present.get(student.id)
            taking_part.append(
                Entrant(student, tally, pause, ready, since, table, opponent, student.id in barred)
            )
    games = _open_games(connection, event.id)
    quick_wins = _quick_wins(connection, event.id) if any(x.ending for x in games) else set()
    return State(event, taking_part, games, quick_wins, now)


def _barred(connection: Connection, event: EventRow, students: list[Student]) -> set[str]:
    """The guests who joined after the start, as a student could make one to see the luck first.

    A class of guests alone has no other way in, so it bars nobody.
    """
    guests = {student.id for student in students if student.student_id is None}
    if event.kind != "shared" or len(guests) in (0, len(students)):
        return set()
    joined = select(members.c.player_id).filter_by(class_id=event.class_id)
    return guests.intersection(connection.scalars(joined.where(members.c.created > event.started)))


def _tallies(connection: Connection, event: EventRow) -> dict[str, Tally]:
    def count(outcome: ColumnElement[bool]) -> ColumnElement[int]:
        return func.count(case((_counts & outcome, 1)))

    wanted: Select[*tuple[Any, ...]] = (
        select(
            seats.c.player_id,
            func.count(),
            func.sum(1 - 2 * seats.c.seat),
            count(results.c.winner == seats.c.seat),
            count(results.c.winner.is_(None)),
            count(results.c.winner != seats.c.seat),
        )
        .select_from(_played.outerjoin(results, results.c.table_id == event_games.c.table_id))
        .where(event_games.c.event_id == event.id)
        .group_by(seats.c.player_id)
    )
    if event.kind == "shared":
        # A guest who signs in may bring a second game. It comes first here, and is overwritten.
        reviewed = _counts & (losses.c.table_id == seats.c.table_id)
        wanted = (
            wanted.add_columns(count(results.c.cut_short) > 0, func.max(losses.c.mean))
            .outerjoin(losses, reviewed & (losses.c.seat == seats.c.seat))
            .group_by(seats.c.table_id, seats.c.created)
            .order_by(seats.c.created.desc())
        )
    return {player: Tally(*sums) for player, *sums in connection.execute(wanted).all()}


def _with_players(*columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    first, second = seats.alias(), seats.alias()
    return (
        select(first.c.player_id, second.c.player_id, *columns)
        .select_from(event_games.join(tables).outerjoin(results))
        .join(first, (first.c.table_id == tables.c.id) & (first.c.seat == 0))
        .join(second, (second.c.table_id == tables.c.id) & (second.c.seat == 1))
    )


def _open_games(connection: Connection, event_id: str) -> list[Game]:
    last_line = (
        select(entries.c.line)
        .where(entries.c.table_id == tables.c.id)
        .order_by(entries.c.number.desc())
        .limit(1)
        .scalar_subquery()
    )
    wanted = _with_players(
        *tables.c["id", "created", "finished"],
        *results.c["first_counts", "second_counts"],
        case((results.c.cut_short, last_line)),
    ).where(event_games.c.event_id == event_id, event_games.c.verdict.is_(None))
    return [_game(row) for row in connection.execute(wanted).all()]


def _game(row: Row[*tuple[Any, ...]]) -> Game:
    first, second, table_id, began, finished, *counts, line = row
    game = Game(table_id, (first, second), began, finished, None, None)
    try:
        ending = ending_in(entry_from_json(jsonl.load(line))) if line else None
    except BadInput:  # One damaged table must not stop the event.
        return game
    return game if None in counts else game._replace(moved=(counts[0], counts[1]), ending=ending)


def _quick_wins(connection: Connection, event_id: str) -> set[tuple[str | None, str | None]]:
    wanted = _with_players(results.c.winner).where(
        event_games.c.event_id == event_id, event_games.c.verdict == Verdict.QUICK
    )
    return {(two[winner], two[1 - winner]) for *two, winner in connection.execute(wanted).all()}


def add(transaction: Transaction, event: EventRow) -> None:
    """Raises Conflict if the class has an event already."""
    transaction.execute(insert(events).values(event._asdict()))
    transaction.publish(Event(EVENT_CHANGED, event.class_id))


def change(
    transaction: Transaction, event: EventRow, *only_if: ColumnElement[bool], **values: object
) -> bool:
    """Advances the version, which also locks the event. Returns whether the conditions held."""
    changing = update(events).where(events.c.id == event.id, *only_if)
    if not transaction.execute(changing.values(version=events.c.version + 1, **values)).rowcount:
        return False
    transaction.publish(Event(EVENT_CHANGED, event.class_id))
    return True


def shorten(transaction: Transaction, event: EventRow, ends: float, closes: float) -> None:
    """It never moves a time later, so a repeat is harmless."""
    is_running = events.c.running_in.is_not(None)
    change(transaction, event, is_running, events.c.ends > ends, ends=ends)
    change(transaction, event, is_running, events.c.closes > closes, closes=closes)


def set_pause(
    transaction: Transaction, event: EventRow, player_id: str, pause: Pause | None, now: float
) -> None:
    """It leaves the version alone, or one student's taps could make every round fail."""
    setting = transaction.insert(entrants).on_conflict_do_update(
        index_elements=list(entrants.primary_key),
        set_={"pause": pause, "ready": now},
        where=entrants.c.pause.is_distinct_from(pause),
    )
    row = {"event_id": event.id, "player_id": player_id, "pause": pause, "ready": now}
    transaction.execute(setting, row)


def claim_round(transaction: Transaction, event: EventRow, *, is_last: bool) -> bool:
    """False if the event has changed since it was read."""
    running_in = None if is_last else event.class_id
    return change(transaction, event, events.c.version == event.version, running_in=running_in)


def save_round(
    transaction: Transaction, event_id: str, round: Round, table_ids: list[str], now: float
) -> None:
    """`table_ids` has the table of each of the round's pairs."""
    game = update(event_games).where(event_games.c.table_id == bindparam("at_table"))
    entrant = update(entrants).filter_by(event_id=event_id, player_id=bindparam("who"))
    newcomers = [{"event_id": event_id, "player_id": x, "ready": now} for x in round.newcomers]
    seated = [
        {"who": player, "last_table": table_id}
        for table_id, pair in zip(table_ids, round.pairs, strict=True)
        for player in pair
        if player
    ]
    for statement, rows in (
        (transaction.insert(entrants).on_conflict_do_nothing(), newcomers),
        (game, [{"at_table": x, "verdict": verdict} for x, verdict in round.verdicts.items()]),
        (entrant, [{"who": x.player_id, "ready": x.ready} for x in round.returns]),
        (entrant, [{"who": x.player_id, "pause": "away"} for x in round.returns if x.is_away]),
        (insert(event_games), [{"table_id": x, "event_id": event_id} for x in table_ids]),
        (entrant, seated),
    ):
        if rows:
            transaction.execute(statement, rows)


def is_worth_showing(connection: Connection, event_id: str, table_id: str, since: float) -> bool:
    """Whether a table is the event's, and is in play or has finished since a moment."""
    wanted = (
        select(tables.c.id)
        .join(event_games)
        .where(event_games.c.event_id == event_id, tables.c.id == table_id)
        .where(tables.c.finished.is_(None) | (tables.c.finished > since))
    )
    return connection.execute(wanted).first() is not None


def awaiting_review(connection: Connection, event: EventRow) -> int:
    wanted = (
        select(func.count(seats.c.table_id.distinct()))
        .select_from(_played.join(members, members.c.player_id == seats.c.player_id))
        .where(event_games.c.event_id == event.id, members.c.class_id == event.class_id)
        .where(_counts, is_pending(seats.c.table_id, seats.c.seat))
    )
    return connection.execute(wanted).scalar_one()


class Mistake(NamedTuple):
    kind: str
    times: int
    students: int
    table_id: str
    step: int


def costliest_mistake(connection: Connection, event: EventRow) -> Mistake | None:
    """The kind whose losses add up to the most, so that it is both common and costly."""
    made = (
        select()
        .select_from(mistakes)
        .join(event_games, event_games.c.table_id == mistakes.c.table_id)
        .join(members, members.c.player_id == mistakes.c.player_id)
        .where(event_games.c.event_id == event.id, members.c.class_id == event.class_id)
    )
    students = func.count(mistakes.c.player_id.distinct())
    kinds = made.add_columns(mistakes.c.kind, func.sum(mistakes.c.times), students)
    kinds = kinds.group_by(mistakes.c.kind).order_by(func.sum(mistakes.c.loss).desc(), "kind")
    if (worst := connection.execute(kinds.limit(1)).first()) is None:
        return None
    examples = made.add_columns(*mistakes.c["table_id", "step"]).where(mistakes.c.kind == worst[0])
    examples = examples.order_by(mistakes.c.loss.desc(), *mistakes.c["table_id", "seat"])
    example = connection.execute(examples.limit(1)).first()
    return Mistake(*worst, *example) if example else None
