"""Tables to rows. Only moves and luck are kept: the rules rebuild the position."""

from collections.abc import Iterator

from facedown.core import jsonl
from facedown.core.record import entry_to_json
from facedown.core.turn import Seat
from facedown.rooms.players import Player
from facedown.rooms.table import Table
from facedown.store.rows import (
    Detach,
    EntryRow,
    Finish,
    PauseClock,
    SeatRow,
    StandIn,
    TableRow,
    Write,
)


def writes(
    old: Table | None, new: Table, now: float, offered_by: Seat | None = None
) -> list[Write]:
    """What must be on disk before `new` may take the place of `old`."""
    change: list[Write] = [] if old else [_table_row(new, now, offered_by)]
    if old is None or new.occupants is not old.occupants:
        for seat, (name, player, agent, stand_in) in new.occupants.items():
            if old is None or seat not in old.occupants:
                change.append(
                    SeatRow(new.id, seat, name, player.id if player else None, agent, now)
                )
            elif stand_in != old.occupants[seat].stand_in:
                change.append(StandIn(new.id, seat, stand_in))
    for seat, pause in new.pauses.items():
        if old is None or pause != old.pauses.get(seat):
            change.append(PauseClock(new.id, seat, *pause))
    known = len(old.entries) if old else 0
    for number, entry in enumerate(new.entries[known:], known):
        change.append(EntryRow(new.id, number, jsonl.dump(entry_to_json(entry)), now))
    if new.is_over and not (old and old.is_over):
        change.append(Finish(new.id, now))
    if old and old.next_id and new.next_id != old.next_id:
        change.append(Detach(old.next_id))
    if withdraws_rematch(old, new):
        change.append(Detach(new.id))
    return change


def withdraws_rematch(old: Table | None, new: Table) -> bool:
    """Whether a table that was offered at another has just ended with nobody taking it."""
    return bool(old and not old.is_over and new.is_over and new.previous_id and new.free_seats)


def discoveries(table: Table) -> Iterator[tuple[Player, str]]:
    """What the people at a table can see there, and have not met before."""
    for seat, occupant in table.occupants.items():
        if player := occupant.player:
            for name in sorted(table.listing.screen.discoveries(table.view(seat))):
                if name not in player.discovered(table.match.game.discovery_key):
                    yield player, name


def changes_lobby(old: Table | None, new: Table) -> bool:
    if old and (old.is_over, len(old.occupants)) == (new.is_over, len(new.occupants)):
        return False
    return not new.private and new.is_between_people


def _table_row(table: Table, now: float, offered_by: Seat | None) -> TableRow:
    game = table.match.game
    options = game.options if game.preset is None else {"preset": game.preset, **game.options}
    return TableRow(
        id=table.id,
        game=game.name,
        options=jsonl.dump(options),
        private=table.private,
        previous_id=table.previous_id,
        created=now,
        clock=table.clock.seconds if table.clock else None,
        invited_id=table.invited_id,
        offered_by=offered_by,
        inherited=table.inherited,
        hints=table.hints,
    )
