"""The SQL for uploaded lists and their owners. A list is stored once, under its digest.

In the database a list is called a roster.
"""

from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, func, literal, select, update

from facedown.db.database import Database, rows_of
from facedown.db.schema import entries, rosters, tables, uploads
from facedown.db.writer import Transaction


class ListRow(NamedTuple):
    id: str
    game: str
    option: str
    size: int
    expires: float
    content: str


class UploadRow(NamedTuple):
    player_id: str
    roster_id: str
    file: str
    created: float


class Upload(NamedTuple):
    id: str
    file: str
    expires: float


class Expired(NamedTuple):
    id: str
    game: str
    option: str
    expires: float


class Usage(NamedTuple):
    own: int
    everyones: int


async def content(database: Database, list_id: str) -> str | None:
    wanted = select(rosters.c.content).filter_by(id=list_id)
    found: str | None = await database.read(lambda connection: connection.scalar(wanted))
    return found


async def is_owner(database: Database, player_id: str, list_id: str) -> bool:
    wanted = select(uploads.c.roster_id).filter_by(player_id=player_id, roster_id=list_id)
    return await database.read(lambda connection: connection.scalar(wanted) is not None)


async def uploads_of(
    database: Database, player_id: str, game: str, option: str, now: float
) -> list[Upload]:
    """Those that have not expired, the latest first."""
    wanted = (
        select(rosters.c.id, uploads.c.file, rosters.c.expires)
        .join(uploads)
        .where(uploads.c.player_id == player_id, rosters.c.expires > now)
        .where(rosters.c.game == game, rosters.c.option == option)
        .order_by(uploads.c.created.desc(), rosters.c.id)
    )
    return await database.read(lambda connection: [Upload(*x) for x in connection.execute(wanted)])


async def usage(database: Database, player_id: str, besides: str, now: float) -> Usage:
    """The bytes that all lists but one take. An expired list does not count against its owner."""
    total = func.coalesce(func.sum(rosters.c.size), 0)
    everyones = select(total).where(rosters.c.id != besides)
    own = everyones.join(uploads).where(uploads.c.player_id == player_id, rosters.c.expires > now)
    return await database.read(
        lambda connection: Usage(*(connection.execute(x).scalar_one() for x in (own, everyones)))
    )


async def save(database: Database, row: ListRow, owner: UploadRow | None) -> None:
    """Stores a list. An id is a digest, so a repeat only renews it or completes its excerpt."""

    def write(transaction: Transaction) -> None:
        new = transaction.insert(rosters).values(row._asdict())
        again = {name: new.excluded[name] for name in ("size", "expires", "content")}
        transaction.execute(new.on_conflict_do_update(index_elements=["id"], set_=again))
        if owner:
            given = transaction.insert(uploads).values(owner._asdict())
            transaction.execute(
                given.on_conflict_do_update(
                    index_elements=["player_id", "roster_id"],
                    set_={"file": owner.file or uploads.c.file, "created": owner.created},
                )
            )

    await database.transaction(write)


async def renew(database: Database, list_id: str, now: float, until: float, slack: float) -> bool:
    """False if it has expired. An update copies the whole row, so one within `slack` is skipped."""
    alive = (rosters.c.id == list_id) & (rosters.c.expires > now)
    wanted = select(rosters.c.expires).where(alive)
    expires: float | None = await database.read(lambda connection: connection.scalar(wanted))
    if expires is None or expires > until - slack:
        return expires is not None
    later = update(rosters).where(alive).values(expires=until)
    return await database.transaction(lambda tx: tx.execute(later).rowcount) > 0


async def disown(database: Database, player_id: str, list_id: str, now: float) -> bool:
    """False if it was not theirs. A list expires when its last owner deletes it."""

    def write(transaction: Transaction) -> bool:
        theirs = delete(uploads).filter_by(player_id=player_id, roster_id=list_id)
        if not transaction.execute(theirs).rowcount:
            return False
        has_owner = exists().where(uploads.c.roster_id == list_id)
        orphan = update(rosters).where(rosters.c.id == list_id, rosters.c.expires > now)
        transaction.execute(orphan.where(~has_owner).values(expires=now))
        return True

    return await database.transaction(write)


async def pass_on(database: Database, player_id: str, to_id: str) -> None:
    def write(transaction: Transaction) -> None:
        theirs = select(literal(to_id), uploads.c.roster_id, uploads.c.file, uploads.c.created)
        copies = transaction.insert(uploads).from_select(
            UploadRow._fields, theirs.where(uploads.c.player_id == player_id)
        )
        transaction.execute(copies.on_conflict_do_nothing())
        transaction.execute(delete(uploads).filter_by(player_id=player_id))

    await database.transaction(write)


async def expired(database: Database, before: float) -> list[Expired]:
    """The lists that expired before this time, and that no game in play needs."""
    due = rows_of(rosters, Expired).where(rosters.c.expires < before)
    playing = select(tables.c.options).where(tables.c.finished.is_(None)).distinct()

    def query(connection: Connection) -> list[Expired]:
        found = [Expired(*row) for row in connection.execute(due)]
        in_play = "".join(connection.scalars(playing)) if found else ""
        return [row for row in found if row.id not in in_play]

    return await database.read(query)


async def lines_played(database: Database, list_id: str) -> list[str] | None:
    """Each different line in the records of a list's tables, or None if it has no table."""
    its_tables = select(tables.c.id).where(tables.c.options.contains(list_id))
    lines = select(entries.c.line).where(entries.c.table_id.in_(its_tables)).distinct()

    def query(connection: Connection) -> list[str] | None:
        if connection.scalar(its_tables.limit(1)) is None:
            return None
        return list(connection.scalars(lines))

    return await database.read(query)


async def retire(database: Database, row: Expired, excerpt: str | None) -> None:
    """Keep only the excerpt, or with None nothing, unless the list was uploaded again meanwhile."""
    unchanged = (rosters.c.id == row.id) & (rosters.c.expires == row.expires)

    def write(transaction: Transaction) -> None:
        cut = update(rosters).where(unchanged).values(size=0, expires=None, content=excerpt or "")
        if transaction.execute(cut).rowcount:
            transaction.execute(delete(uploads).filter_by(roster_id=row.id))
            if excerpt is None:
                transaction.execute(delete(rosters).filter_by(id=row.id))

    await database.transaction(write)
