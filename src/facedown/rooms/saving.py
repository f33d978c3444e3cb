"""Tables to rows and back. Only moves and luck are kept: the rules rebuild the position."""

import asyncio
import logging
from collections.abc import Iterator
from random import Random

from facedown import catalog
from facedown.core import jsonl
from facedown.core.errors import BadRecord
from facedown.core.language import _
from facedown.core.match import Match
from facedown.core.record import entry_from_json, entry_to_json
from facedown.core.turn import SEATS, Seat
from facedown.rooms.errors import DamagedTable
from facedown.rooms.players import Player, Players
from facedown.rooms.table import Occupant, Table
from facedown.store.rows import (
    DiscoveryRow,
    EntryRow,
    Finish,
    SavedTable,
    SeatRow,
    TableRow,
    Write,
)

log = logging.getLogger(__name__)


def writes(old: Table | None, new: Table, now: float) -> Iterator[Write]:
    """What must be on disk before `new` may take the place of `old`."""
    game = new.match.game
    if old is None:
        options = game.options if game.preset is None else {"preset": game.preset, **game.options}
        yield TableRow(new.id, game.name, jsonl.dump(options), new.private, new.previous_id, now)
    for seat, (name, player, agent) in new.occupants.items():
        if old is None or seat not in old.occupants:
            yield SeatRow(new.id, seat, name, player.id if player else None, agent, now)
    known = len(old.entries) if old else 0
    for number, entry in enumerate(new.entries[known:], known):
        yield EntryRow(new.id, number, jsonl.dump(entry_to_json(entry)), now)
    if new.is_over and not (old and old.is_over):
        yield Finish(new.id, now)
    for player, name in discoveries(new):
        yield DiscoveryRow(player.id, game.name, name, now)


def discoveries(table: Table) -> Iterator[tuple[Player, str]]:
    """What the people at a table can see there, and have not met before."""
    for seat, occupant in table.occupants.items():
        if player := occupant.player:
            for name in sorted(table.listing.screen.discoveries(table.view(seat))):
                if name not in player.discovered(table.match.game.name):
                    yield player, name


async def restore(saved: SavedTable, players: Players, luck: Random) -> Table:
    occupants = {
        row.seat: Occupant(
            row.name, await players.find(row.player_id) if row.player_id else None, row.agent
        )
        for row in saved.seats
    }
    try:
        return await asyncio.to_thread(_replay, saved, occupants, luck)
    except Exception as error:  # A damaged column may hold anything, of any type.
        log.error("Table %s is damaged: %s", saved.table.id, error)
        # The cause stays in the log, as it may quote a secret move.
        raise DamagedTable(_("This game's saved moves are damaged, so it cannot go on.")) from None


def _replay(saved: SavedTable, occupants: dict[Seat, Occupant], luck: Random) -> Table:
    row = saved.table
    game = catalog.open_game(row.game, jsonl.load(row.options))
    for seat, occupant in occupants.items():
        if seat not in SEATS or not isinstance(occupant.name, str):
            raise BadRecord(f"Seat {seat} is malformed.")
        if occupant.player is None:
            catalog.agent(row.game, occupant.agent or "")
    match = Match(game, luck=luck)
    for number, entry in enumerate(saved.entries):
        if entry.number != number:
            raise BadRecord(f"Entry {number} is missing.")
        match.replay(entry_from_json(jsonl.load(entry.line)))
    times = [row.created, *(x.created for x in saved.seats), *(x.created for x in saved.entries)]
    return Table(
        id=row.id,
        listing=catalog.listing(row.game),
        private=row.private,
        match=Match(game),
        occupants=occupants,
        previous_id=row.previous_id,
        next_id=saved.next_id,
        updated=max(times),
    ).holding(match)
