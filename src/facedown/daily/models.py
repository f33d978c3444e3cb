"""The SQL of the daily challenge. It goes by seat, so an account takes over a guest's attempts."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, select, update

from facedown import jsonl, registry
from facedown.coaching.models import is_pending
from facedown.daily.performance import SEAT, Performance
from facedown.daily.schema import challenges, shown_names
from facedown.db.database import rows_of
from facedown.db.outcomes import outcomes
from facedown.db.schema import accounts, losses, players, results, seats, tables, tokens
from facedown.db.writer import Transaction

# After signing in, a player may hold two attempts at one challenge, and the first in this order
# counts. One that is still unfinished could be played on with the secret that the other has shown.
_FIRST_TO_END = tables.c.finished.asc().nulls_last(), tables.c.created, tables.c.id


class Challenge(NamedTuple):
    id: str
    day: str
    game: str
    rules: str
    options: str
    opponent: str
    seed: str
    expert: str | None = None

    @property
    def expert_performance(self) -> Performance | None:
        return None if self.expert is None else Performance(**jsonl.load(self.expert))


class Attempt(NamedTuple):
    """One of a player's daily games."""

    day: date
    game: str
    rules: str
    finished: float | None
    has_moved: bool  # False until the game is over.


class Entry(NamedTuple):
    """A player's finished attempt, for the day's table."""

    player_id: str
    table_id: str
    name: str | None  # None unless the player has chosen to show it.
    is_guest: bool
    finished: float
    is_pending: bool  # Whether the coach has yet to review it.
    performance: Performance


def current_rules(game: str) -> str:
    return str(registry.spec(game).game.version)


def find(connection: Connection, day: date, game: str) -> Challenge | None:
    key = {"day": day.isoformat(), "game": game, "rules": current_rules(game)}
    row = connection.execute(rows_of(challenges, Challenge, **key)).first()
    return None if row is None else Challenge(*row)


def find_or_add(transaction: Transaction, new: Challenge) -> Challenge:
    """Of two processes that add a day's challenge at once, both get the first one's."""
    adding = transaction.insert(challenges).values(new._asdict())
    transaction.execute(adding.on_conflict_do_nothing())
    found = find(transaction.connection, date.fromisoformat(new.day), new.game)
    assert found is not None
    return found


def lock(transaction: Transaction, challenge: Challenge) -> None:
    transaction.execute(select(challenges.c.id).filter_by(id=challenge.id).with_for_update())


def lacks_expert(connection: Connection, challenge_id: str) -> bool:
    return connection.scalar(select(challenges.c.expert).filter_by(id=challenge_id)) is None


def save_expert(transaction: Transaction, challenge_id: str, played: Performance) -> None:
    unplayed = update(challenges).filter_by(id=challenge_id, expert=None)
    transaction.execute(unplayed.values(expert=jsonl.dump(played._asdict())))


def attempts_of(connection: Connection, player_id: str) -> list[Attempt]:
    """Of two at one challenge, the one that counts comes first."""
    wanted = (
        select(*challenges.c["day", "game", "rules"], tables.c.finished)
        .add_columns(outcomes.c.outcome.is_not(None))
        .select_from(seats.join(tables).join(challenges, challenges.c.id == tables.c.occasion))
        .outerjoin(outcomes, outcomes.c.table_id == tables.c.id)
        .where(seats.c.player_id == player_id)
        .order_by(*_FIRST_TO_END)
    )
    return [Attempt(date.fromisoformat(day), *rest) for day, *rest in connection.execute(wanted)]


def first_attempt(connection: Connection, challenge_id: str, player_id: str) -> str | None:
    """The id of the table that counts."""
    wanted = select(tables.c.id).join(seats).order_by(*_FIRST_TO_END)
    wanted = wanted.where(tables.c.occasion == challenge_id, seats.c.player_id == player_id)
    table_id: str | None = connection.scalar(wanted.limit(1))
    return table_id


def entries(connection: Connection, challenge_id: str) -> list[Entry]:
    """Each player's attempt that counts, if it is over."""
    is_guest = ~exists().where(accounts.c.player_id == players.c.id)
    # Someone with neither an account nor a token could never hide their name again.
    can_return = ~is_guest | exists().where(tokens.c.player_id == players.c.id)
    is_named = exists().where(shown_names.c.player_id == players.c.id) & can_return
    wanted = (
        select(seats.c.player_id, seats.c.table_id, players.c.name, tables.c.finished)
        .add_columns(is_named.label("is_named"), is_guest.label("is_guest"))
        .add_columns(is_pending(seats.c.table_id, seats.c.seat).label("is_pending"))
        .add_columns(*results.c["winner", "first_score", "cut_short"])
        .add_columns(*losses.c["mean", "luck", "exact", "grades"])
        .select_from(tables.join(seats).join(players).join(results))
        .outerjoin(losses, (losses.c.table_id == tables.c.id) & (losses.c.seat == SEAT))
        .where(tables.c.occasion == challenge_id)
        .order_by(*_FIRST_TO_END)
    )
    firsts = {row.player_id: row for row in reversed(connection.execute(wanted).all())}
    return [
        Entry(
            row.player_id,
            row.table_id,
            row.name if row.is_named else None,
            row.is_guest,
            row.finished,
            row.is_pending,
            Performance(
                row.winner,
                row.first_score,
                row.cut_short,
                row.mean,
                row.luck,
                bool(row.exact),
                row.grades or "",
            ),
        )
        for row in firsts.values()
    ]


def shows_name(connection: Connection, player_id: str) -> bool:
    return connection.scalar(select(shown_names).filter_by(player_id=player_id)) is not None


def show_name(transaction: Transaction, player_id: str, is_shown: bool) -> None:
    if is_shown:
        adding = transaction.insert(shown_names).values(player_id=player_id)
        transaction.execute(adding.on_conflict_do_nothing())
    else:
        transaction.execute(delete(shown_names).filter_by(player_id=player_id))
