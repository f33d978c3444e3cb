"""Set tables: those that the server opens for an occasion, with both seats filled.

These functions are plain SQL, so that a feature can call them in a transaction of its own.
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import bindparam, insert, select, update

from facedown import jsonl
from facedown.db.events import Event
from facedown.db.schema import players, seats, tables
from facedown.db.writer import Transaction
from facedown.engine.game import AnyGame
from facedown.engine.list_game import named_preset
from facedown.engine.record import stored_rules
from facedown.tables.models import SEATS_CHANGED, TABLE_SET
from facedown.tables.rows import SeatRow, TableRow


@dataclass(frozen=True)
class Terms:
    """What all the tables of one occasion have in common."""

    occasion: str  # The id of the assignment, the event or the daily challenge.
    back: str  # The path of its page.
    hints: bool = False  # Unlike at other tables, this also holds against the computer.
    clock: int | None = None  # Seconds for each move.
    seed: str | None = field(default=None, repr=False)  # For shared luck. It is never sent.
    closed_until: float | None = None  # Until then, no secret is revealed when a game ends.


class Side(NamedTuple):
    """Who is to take a seat: a person or a built-in agent."""

    player_id: str | None = None
    agent: str | None = None


def new_seed() -> str:
    return secrets.token_hex(32)


def stored_options(game: AnyGame) -> str:
    """A game's options and preset, as the JSON text that a table stores."""
    return jsonl.dump(named_preset(game) | game.options)


def insert_set_tables(
    transaction: Transaction,
    game: AnyGame,
    terms: Terms,
    sides: Mapping[str, tuple[Side, Side]],
    now: float,
) -> None:
    """Adds a table for each id in `sides`. After the commit, this process starts their games."""
    if not sides:
        return
    people = {side.player_id for pair in sides.values() for side in pair if side.player_id}
    named = select(players.c.id, players.c.name).where(players.c.id.in_(people))
    names = {row.id: row.name for row in transaction.execute(named)}
    common = TableRow(
        id="",
        game=game.name,
        options=stored_options(game),
        # Whoever watched one of these games would learn the luck of their own.
        private=terms.seed is not None or terms.closed_until is not None,
        previous_id=None,
        created=now,
        clock=terms.clock,
        inherited=0,
        hints=terms.hints,
        rules=stored_rules(game),
        occasion=terms.occasion,
        back=terms.back,
        seed=terms.seed,
        closed_until=terms.closed_until,
    )
    taken = [
        SeatRow(table_id, seat, agent or names[player_id], player_id, agent, now)
        for table_id, pair in sides.items()
        for seat, (player_id, agent) in enumerate(pair)
    ]
    transaction.execute(insert(tables), [common._replace(id=id)._asdict() for id in sides])
    transaction.execute(insert(seats), [row._asdict() for row in taken])
    transaction.for_here += [Event(TABLE_SET, id) for id in sides]


def move_opening(transaction: Transaction, occasion: str, closed_until: float) -> None:
    """Changes when an occasion's games open, also in the rooms of every process."""
    ids = sorted(transaction.execute(select(tables.c.id).filter_by(occasion=occasion)).scalars())
    if not ids:
        return
    # Rows are locked in the same order as by the group commit, so the two cannot deadlock.
    one = update(tables).where(tables.c.id == bindparam("table_id"))
    moved = one.values(closed_until=closed_until, version=tables.c.version + 1)
    transaction.execute(moved, [{"table_id": id} for id in ids])
    transaction.publish(*(Event(SEATS_CHANGED, id) for id in ids))


def terms_in(row: TableRow) -> Terms | None:
    if row.occasion is None or row.back is None:
        return None
    clock = None if row.clock is None else int(row.clock)
    closed_until = None if row.closed_until is None else float(row.closed_until)
    return Terms(row.occasion, row.back, bool(row.hints), clock, row.seed, closed_until)
