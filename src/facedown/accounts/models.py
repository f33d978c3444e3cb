"""The SQL for players, accounts, slips and tokens.

A read takes the database. A write takes a transaction, so that several can commit together.
"""

import secrets
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, literal, select, update

from facedown.db.database import Database, rows_of
from facedown.db.events import Event
from facedown.db.schema import accounts, discoveries, players, slips, tokens
from facedown.db.writer import Transaction

TOPIC = "player"  # Its events name a player whose name, tokens or discoveries have changed.

_NO_PASSWORD = "!"  # No argon2 hash begins with it.
_ACCOUNTS = select(
    accounts.c.student_id, accounts.c.player_id, players.c.name, accounts.c.password
).join(players)
_LAST_USED = func.coalesce(tokens.c.renewed, tokens.c.created)


class Discovery(NamedTuple):
    """Something that a player has met in a game, such as one of Arena's adversaries."""

    game: str
    name: str


class Profile(NamedTuple):
    name: str
    student_id: str | None
    discoveries: list[Discovery]


class Account(NamedTuple):
    student_id: str
    player_id: str
    name: str
    password: str  # An argon2 hash, or what `no_password` returned.


class SavedToken(NamedTuple):
    player_id: str
    renewed: float
    profile: Profile


def no_password() -> str:
    """What is stored in place of a hash. It is random, as device cookies are made from it."""
    return _NO_PASSWORD + secrets.token_hex(16)


def has_password(stored: str) -> bool:
    return not stored.startswith(_NO_PASSWORD)


async def profile(database: Database, player_id: str) -> Profile:
    return await database.read(lambda connection: _profile(connection, player_id))


async def token(database: Database, digest: str) -> SavedToken | None:
    def query(connection: Connection) -> SavedToken | None:
        wanted = select(tokens.c.player_id, _LAST_USED).where(tokens.c.digest == digest)
        row = connection.execute(wanted).first()
        return None if row is None else SavedToken(row[0], row[1], _profile(connection, row[0]))

    return await database.read(query)


async def token_owner(database: Database, digest: str) -> str | None:
    saved = await token(database, digest)
    return None if saved is None else saved.player_id


async def account(database: Database, student_id: str) -> Account | None:
    """Phones capitalise what is typed, so case is ignored unless two ids differ only in it."""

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


async def slip_holder(database: Database, digest: str) -> Account | None:
    holder = select(slips.c.player_id).filter_by(digest=digest)
    wanted = _ACCOUNTS.where(accounts.c.player_id.in_(holder))
    row = await database.read(lambda connection: connection.execute(wanted).first())
    return None if row is None else Account(*row)


def has_slip(connection: Connection, player_id: str) -> bool:
    return connection.execute(select(slips).filter_by(player_id=player_id)).first() is not None


async def all_accounts(database: Database) -> list[Account]:
    return await database.read(accounts_in)


def accounts_in(connection: Connection) -> list[Account]:
    return [Account(*x) for x in connection.execute(_ACCOUNTS.order_by(accounts.c.student_id))]


def lock_accounts(transaction: Transaction, player_ids: Collection[str]) -> dict[str, str]:
    """Makes other writers of these accounts wait. Returns each one's password, by player."""
    wanted = select(accounts.c.player_id, accounts.c.password)
    # Locks are taken in one order, so that two transactions cannot deadlock.
    wanted = wanted.where(accounts.c.player_id.in_(player_ids)).order_by(accounts.c.player_id)
    return {x.player_id: x.password for x in transaction.execute(wanted.with_for_update())}


def add_guest(transaction: Transaction, player_id: str, name: str, now: float) -> None:
    transaction.execute(insert(players).values(id=player_id, name=name, created=now))


def add_accounts(transaction: Transaction, new: Sequence[Account], now: float) -> None:
    if not new:
        return
    transaction.execute(
        insert(players).values(created=now), [{"id": x.player_id, "name": x.name} for x in new]
    )
    transaction.execute(
        insert(accounts).values(created=now),
        [
            {"student_id": x.student_id, "player_id": x.player_id, "password": x.password}
            for x in new
        ],
    )


def remove_account(transaction: Transaction, player_id: str) -> None:
    """The player stays, as their seats are part of other people's games."""
    transaction.execute(delete(accounts).filter_by(player_id=player_id))
    _sign_out_everywhere(transaction, player_id)


def rename(transaction: Transaction, player_id: str, name: str) -> None:
    transaction.execute(update(players).filter_by(id=player_id).values(name=name))
    transaction.publish(Event(TOPIC, player_id))


def set_password(transaction: Transaction, player_id: str, hashed: str) -> None:
    """It also ends the account's slip, and signs the account out everywhere."""
    transaction.execute(update(accounts).filter_by(player_id=player_id).values(password=hashed))
    _sign_out_everywhere(transaction, player_id)


def set_slips(transaction: Transaction, digests: Mapping[str, str], now: float) -> None:
    """`digests` is by player. Each takes the place of an older slip, and nobody is signed out."""
    if digests:
        transaction.execute(delete(slips).where(slips.c.player_id.in_(digests.keys())))
        rows = [{"player_id": player_id, "digest": x} for player_id, x in digests.items()]
        transaction.execute(insert(slips).values(created=now), rows)


def copy_discoveries(transaction: Transaction, guest_id: str, player_id: str) -> None:
    met = select(literal(player_id), discoveries.c.game, discoveries.c.name, discoveries.c.created)
    copies = transaction.insert(discoveries).from_select(
        ["player_id", "game", "name", "created"], met.where(discoveries.c.player_id == guest_id)
    )
    transaction.execute(copies.on_conflict_do_nothing())
    transaction.publish(Event(TOPIC, player_id))


def add_token(transaction: Transaction, digest: str, player_id: str, now: float) -> None:
    transaction.execute(insert(tokens).values(digest=digest, player_id=player_id, created=now))


def renew_token(transaction: Transaction, digest: str, now: float) -> None:
    transaction.execute(update(tokens).filter_by(digest=digest).values(renewed=now))


def remove_token(transaction: Transaction, digest: str, player_id: str) -> None:
    transaction.execute(delete(tokens).filter_by(digest=digest))
    transaction.publish(Event(TOPIC, player_id))


def remove_tokens_unused_since(transaction: Transaction, moment: float) -> None:
    transaction.execute(delete(tokens).where(moment > _LAST_USED))


def _sign_out_everywhere(transaction: Transaction, player_id: str) -> None:
    # A slip and the tokens that it gave end together: where there is no slip, there are none.
    transaction.execute(delete(slips).filter_by(player_id=player_id))
    transaction.execute(delete(tokens).filter_by(player_id=player_id))
    transaction.publish(Event(TOPIC, player_id))


def _profile(connection: Connection, player_id: str) -> Profile:
    who = select(players.c.name, accounts.c.student_id).select_from(players.outerjoin(accounts))
    name, student_id = connection.execute(who.where(players.c.id == player_id)).one()
    met = rows_of(discoveries, Discovery, player_id=player_id)
    met = met.order_by(discoveries.c.created, discoveries.c.name)
    return Profile(name, student_id, [Discovery(*row) for row in connection.execute(met)])
