"""All that can be written, as plain values.

A field is named as the column that it fills. One that only finds the row has a name of its own.
"""

from typing import NamedTuple

from facedown.db.events import Event


class PlayerRow(NamedTuple):
    id: str
    name: str
    created: float


class Rename(NamedTuple):
    whose: str
    name: str


class AccountRow(NamedTuple):
    student_id: str
    player_id: str
    password: str
    created: float


class NewPassword(NamedTuple):
    whose: str
    password: str


class DropAccount(NamedTuple):
    """The player stays, as their seats are part of other people's games."""

    whose: str


class TokenRow(NamedTuple):
    digest: str
    player_id: str
    created: float
    renewed: float | None = None


class RenewToken(NamedTuple):
    which: str
    renewed: float


class DropToken(NamedTuple):
    which: str


class DropTokensOf(NamedTuple):
    whose: str


class DropTokensUnusedSince(NamedTuple):
    moment: float


class TableRow(NamedTuple):
    id: str
    game: str
    options: str
    private: bool
    previous_id: str | None
    created: float
    clock: float | None = None
    invited_id: str | None = None
    offered_by: int | None = None
    inherited: int | None = None
    version: int = 0
    hints: bool | None = None


class Advance(NamedTuple):
    """Makes its whole change a Conflict unless the table is still at this version."""

    table_id: str
    expected: int


class Detach(NamedTuple):
    """A rematch that nobody took makes way for another."""

    table_id: str


class SeatRow(NamedTuple):
    table_id: str
    seat: int
    name: str
    player_id: str | None
    agent: str | None
    created: float
    stand_in: str | None = None
    paused: float | None = None
    resumed: float | None = None


class StandIn(NamedTuple):
    at_table: str
    in_seat: int
    stand_in: str | None


class PauseClock(NamedTuple):
    at_table: str
    in_seat: int
    paused: float
    resumed: float | None


class Attended(NamedTuple):
    at_table: str
    in_seat: int
    attended: float


class PassSeat(NamedTuple):
    """A guest's seat goes to the account that they have signed in to."""

    at_table: str
    in_seat: int
    player_id: str
    name: str


class EntryRow(NamedTuple):
    table_id: str
    number: int
    line: str
    created: float


class DiscoveryRow(NamedTuple):
    player_id: str
    game: str
    name: str
    created: float


class Finish(NamedTuple):
    table_id: str
    finished: float


class UptimeRow(NamedTuple):
    began: float
    ended: float


Write = (
    (PlayerRow | Rename | AccountRow | NewPassword | DropAccount | DiscoveryRow)
    | (TokenRow | RenewToken | DropToken | DropTokensOf | DropTokensUnusedSince)
    | (TableRow | SeatRow | StandIn | PauseClock | PassSeat | EntryRow | Finish)
    | (Advance | Detach | Attended | UptimeRow)
    | Event
)


class SavedTable(NamedTuple):
    table: TableRow
    seats: list[SeatRow]
    entries: list[EntryRow]
    next_id: str | None
    next_offered_by: int | None


class UnfinishedTable(NamedTuple):
    id: str
    people: int
    computers: int  # In seats of their own.
    needs_tending: bool  # It has a clock or a computer, so it may change with nobody there.
    changed: float
    attended: float
