"""Rebuilds a table from its saved rows, by replaying its moves and chance outcomes."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from random import Random

from facedown import jsonl, registry
from facedown.engine.list_option import AnyOptionList
from facedown.engine.luck import SharedLuck
from facedown.engine.match import Match
from facedown.engine.record import ChanceOutcome, Entry, Move, entry_from_json, require_rules
from facedown.engine.turn import SEATS, Seat
from facedown.errors import BadRecord, DamagedTable, OtherRules, SuspendedTable, UnknownGame
from facedown.i18n import _
from facedown.tables.clock import Clock, Pause
from facedown.tables.rows import TableRow
from facedown.tables.saved import SavedTable
from facedown.tables.set_tables import terms_in
from facedown.tables.table import Occupant, Table
from facedown.tables.uptime import Uptime

log = logging.getLogger(__name__)

Occupants = Mapping[Seat, Occupant]
_Timed = tuple[Entry, float]


def restore(
    saved: SavedTable,
    occupants: Occupants,
    luck: Random,
    uptime: Uptime,
    option_lists: Mapping[str, AnyOptionList],
) -> Table:
    """The whole table. Raises DamagedTable if its rows cannot be replayed."""
    row = saved.table
    _require_rules(row)
    with _as_damage(row.id):
        game = registry.open_game(row.game, {**jsonl.load(row.options), **option_lists})
        match = Match(game, luck=luck if row.seed is None else SharedLuck(row.seed))
        clock = None if row.clock is None else Clock(int(row.clock), uptime)
        bare = Table(
            id=row.id,
            spec=registry.spec(row.game),
            private=row.private,
            hints=bool(row.hints),
            match=match,
            occupants={},
            previous_id=row.previous_id,
            invited_id=row.invited_id,
            inherited=row.inherited or 0,
            clock=clock.after(match.to_move, (), row.created) if clock else None,
            now=uptime.now,
            updated=row.created,
        )
        return _replay(_reseat(bare, saved, occupants), list(_read(saved, 0)))


def catch_up(table: Table, saved: SavedTable, occupants: Occupants) -> list[Table]:
    """The table after each move that it lacks, so that watchers miss none."""
    with _as_damage(table.id):
        steps: list[list[_Timed]] = []
        for entry, moment in _read(saved, len(table.entries)):
            if not steps or not isinstance(entry, ChanceOutcome):
                steps.append([])
            steps[-1].append((entry, moment))
        tables = [_reseat(table, saved, occupants)]
        for step in steps:
            tables.append(_replay(tables[-1], step))
        return tables[1:] or tables


def _require_rules(row: TableRow) -> None:
    try:
        require_rules(registry.spec(row.game).game, row.rules)
    except (UnknownGame, OtherRules) as error:
        message = _("{cause} This table is kept until the host loads its game again.")
        raise SuspendedTable(message.format(cause=error)) from None


@contextmanager
def _as_damage(table_id: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # A damaged column may hold anything, of any type.
        log.error("Table %s is damaged: %s", table_id, error)
        # The cause stays in the log, as it may quote a secret move.
        raise DamagedTable(_("This game's saved moves are damaged, so it cannot go on.")) from None


def _read(saved: SavedTable, first: int) -> Iterator[_Timed]:
    for number, row in enumerate(saved.entries, first):
        if row.number != number:
            raise BadRecord(f"Entry {number} is missing.")
        yield entry_from_json(jsonl.load(row.line)), row.created


def _reseat(table: Table, saved: SavedTable, occupants: Occupants) -> Table:
    for seat, occupant in occupants.items():
        if seat not in SEATS or not isinstance(occupant.name, str):
            raise BadRecord(f"Seat {seat} is malformed.")
        if (occupant.player is None and not occupant.bot_id) or occupant.stand_in is not None:
            registry.agent(saved.table.game, occupant.agent or occupant.stand_in or "")
    seated = max(seat.created for seat in saved.seats)
    pauses = {x.seat: Pause(x.paused, x.resumed) for x in saved.seats if x.paused is not None}
    return replace(
        table,
        occupants=occupants,
        terms=terms_in(saved.table),
        next_id=saved.next_id,
        rematch=saved.next_offered_by,
        clock=table.clock.not_before(seated)._replace(pauses=pauses) if table.clock else None,
        updated=max(table.updated, seated),
        version=int(saved.table.version),
    )


def _replay(table: Table, entries: Sequence[_Timed]) -> Table:
    match, clock, updated = table.match.fork(), table.clock, table.updated
    moved: list[Seat] = []
    for entry, moment in entries:
        match.replay(entry)
        updated = max(updated, moment)
        if isinstance(entry, Move):
            moved += SEATS if clock and table.has_expert_in(entry.seat) else [entry.seat]
        if clock and match.to_move:
            clock, moved = clock.after(match.to_move, moved, updated), []
    return replace(table.with_match(match), clock=clock, updated=updated)
