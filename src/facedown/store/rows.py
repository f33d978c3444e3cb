"""All that can be written, as plain values. Their fields are named as the columns are."""

from typing import NamedTuple


class PlayerRow(NamedTuple):
    id: str
    name: str
    created: float


class TokenRow(NamedTuple):
    digest: str
    player_id: str
    created: float


class TableRow(NamedTuple):
    id: str
    game: str
    options: str
    private: bool
    previous_id: str | None
    created: float


class SeatRow(NamedTuple):
    table_id: str
    seat: int
    name: str
    player_id: str | None
    agent: str | None
    created: float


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


Write = PlayerRow | TokenRow | TableRow | SeatRow | EntryRow | DiscoveryRow | Finish


class SavedTable(NamedTuple):
    table: TableRow
    seats: list[SeatRow]
    entries: list[EntryRow]
    next_id: str | None


class SavedPlayer(NamedTuple):
    player: PlayerRow
    discoveries: list[DiscoveryRow]
