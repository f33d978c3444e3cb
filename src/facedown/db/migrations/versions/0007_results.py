"""A result for every finished game, and whether it counts towards each seat's progress.

Only the rules can say who won, and a migration must still run after the code has changed. So
this one has its own SQL and reaches the rules in one way: it writes each game as a record in
format 1, which every later version has to read, and replays that record.
"""

import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, Connection, ForeignKey, Integer, Text, text
from sqlalchemy.exc import SQLAlchemyError

from facedown.engine.replay import replay
from facedown.registry import open_game

revision = "0007"
down_revision = "0006"

log = logging.getLogger("facedown.db.migrations")

_FINISHED = text("SELECT id, game, options, inherited FROM tables WHERE finished IS NOT NULL")
_LINES = text("SELECT line FROM entries WHERE table_id = :id ORDER BY number")
_HANDED_OVER = text("SELECT table_id, seat FROM seats WHERE stand_in IS NOT NULL")
_CACHED = text("SELECT table_id, winner, first_score, second_score, cut_short FROM results")
_LIST = text("SELECT content FROM rosters WHERE id = :id")


def upgrade() -> None:
    connection = op.get_bind()
    # Until now a result was only cached, when a player first asked for their progress.
    cached = {
        table_id: (winner, first, second, bool(cut_short))
        for table_id, winner, first, second, cut_short in connection.execute(_CACHED)
    }
    op.drop_table("results")
    results = op.create_table(
        "results",
        Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
        Column("winner", Integer),
        Column("first_score", Integer, nullable=False),
        Column("second_score", Integer, nullable=False),
        Column("cut_short", Boolean, nullable=False),
        Column("first_counts", Boolean, nullable=False),
        Column("second_counts", Boolean, nullable=False),
    )
    replayer = _Replayer(connection)
    handed_over = {tuple(row) for row in connection.execute(_HANDED_OVER)}
    for table_id, game, options, inherited in connection.execute(_FINISHED).all():
        lines = connection.scalars(_LINES, {"id": table_id}).all()
        try:
            result = replayer.result(game, options, lines)
        except SQLAlchemyError:
            raise
        except Exception as error:  # A damaged column may hold anything, of any type.
            log.error("Table %s is damaged: %s", table_id, error)
            if table_id not in cached:
                continue
            result = cached[table_id]
        counts = [
            not inherited and (table_id, seat) not in handed_over and _has_played(seat, lines)
            for seat in (0, 1)
        ]
        row = dict(zip(results.c.keys(), (table_id, *result, *counts), strict=True))
        connection.execute(results.insert(), row)


class _Replayer:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        # Opening a game can take a search, and most tables have the same few sets of options.
        self._open = lru_cache(maxsize=64)(self._open_with_lists)

    def result(self, game: str, options: str, lines: Sequence[str]) -> tuple[Any, ...]:
        """The winner, both scores, and whether the game was cut short."""
        header = json.dumps({"facedown": 1, "game": game, "options": json.loads(options)})
        record = "\n".join([header, *lines]).encode()
        match = replay(record, lambda name, _: self._open(name, options), source="entries")
        if match.result is None:
            raise ValueError("Its last moves are missing.")
        last = json.loads(lines[-1])
        is_cut_short = "end" in last or last.get("move") == "resign"
        return match.result.winner, *match.result.scores, is_cut_short

    def _open_with_lists(self, game: str, stored: str) -> Any:
        """A table names an uploaded list by its id, where a record holds the rows."""
        options = json.loads(stored)
        if game == "arena" and "bestiary" in options:  # The only list option at this revision.
            wanted = options["bestiary"]
            if isinstance(wanted, str) and wanted.isalnum():
                options["bestiary"] = json.loads(self._connection.scalar(_LIST, {"id": wanted}))
        return open_game(game, options)


def _has_played(seat: int, lines: Sequence[str]) -> bool:
    """Whether the seat's player did more than resign, and no stand-in moved for them."""
    moves = []
    for line in lines:
        with suppress(ValueError, TypeError, KeyError, RecursionError):  # Not a move, or damaged.
            entry = json.loads(line)
            if entry["seat"] == seat:
                moves.append((entry["move"], entry.get("stand_in")))
    return any(move != "resign" for move, _ in moves) and not any(agent for _, agent in moves)
