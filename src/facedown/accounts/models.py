"""Queries about players."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from facedown.db.database import Database, rows_of
from facedown.db.rows import DiscoveryRow
from facedown.db.schema import accounts, discoveries, players, seats, tokens


class Profile(NamedTuple):
    name: str
    student_id: str | None
    discoveries: list[DiscoveryRow]


class Account(NamedTuple):
    student_id: str
    player_id: str
    name: str
    password: str  # An argon2 hash.


class SavedToken(NamedTuple):
    player_id: str
    renewed: float
    profile: Profile


class HeldSeat(NamedTuple):
    table_id: str
    seat: int
    name: str


_ACCOUNTS = select(
    accounts.c.student_id, accounts.c.player_id, players.c.name, accounts.c.password
).join(players)


async def profile(database: Database, player_id: str) -> Profile:
    return await database.read(lambda connection: _profile(connection, player_id))


async def token(database: Database, digest: str) -> SavedToken | None:
    def query(connection: Connection) -> SavedToken | None:
        renewed = func.coalesce(tokens.c.renewed, tokens.c.created)
        wanted = select(tokens.c.player_id, renewed).where(tokens.c.digest == digest)
        row = connection.execute(wanted).first()
        return None if row is None else SavedToken(row[0], row[1], _profile(connection, row[0]))

    return await database.read(query)


async def token_owner(database: Database, digest: str) -> str | None:
    saved = await token(database, digest)
    return None if saved is None else saved.player_id


async def account(database: Database, student_id: str) -> Account | None:
    """Letter case is ignored, as a phone capitalises what is typed, unless it tells two apart."""

    def query(connection: Connection) -> Account | None:
        row = connection.execute(_ACCOUNTS.where(accounts.c.student_id == student_id)).first()
        if row is None:
            # Compared here, as SQL's lower() differs by database and by locale.
            ids = connection.scalars(select(accounts.c.student_id)).all()
            alike = [stored for stored in ids if stored.lower() == student_id.lower()]
            if len(alike) == 1:
                row = connection.execute(_ACCOUNTS.where(accounts.c.student_id == alike[0])).first()
        return None if row is None else Account(*row)

    return await database.read(query)


async def all_accounts(database: Database) -> list[Account]:
    ordered = _ACCOUNTS.order_by(accounts.c.student_id)
    return await database.read(
        lambda connection: [Account(*x) for x in connection.execute(ordered)]
    )


async def seats_of(database: Database, player_id: str) -> list[HeldSeat]:
    held = rows_of(seats, HeldSeat, player_id=player_id)
    return await database.read(lambda connection: [HeldSeat(*x) for x in connection.execute(held)])


def _profile(connection: Connection, player_id: str) -> Profile:
    who = select(players.c.name, accounts.c.student_id).select_from(players.outerjoin(accounts))
    name, student_id = connection.execute(who.where(players.c.id == player_id)).one()
    met = rows_of(discoveries, DiscoveryRow, player_id=player_id)
    met = met.order_by(discoveries.c.created, discoveries.c.name)
    return Profile(name, student_id, [DiscoveryRow(*row) for row in connection.execute(met)])
