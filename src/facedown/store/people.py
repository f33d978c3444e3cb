"""Queries about players."""

from sqlalchemy import Connection, select

from facedown.store.database import Database
from facedown.store.rows import DiscoveryRow, PlayerRow, SavedPlayer
from facedown.store.schema import discoveries, players, tokens
from facedown.store.selecting import rows_of


async def player(database: Database, player_id: str) -> SavedPlayer:
    def query(connection: Connection) -> SavedPlayer:
        met = rows_of(discoveries, DiscoveryRow, player_id=player_id)
        met = met.order_by(discoveries.c.created, discoveries.c.name)
        return SavedPlayer(
            PlayerRow(*connection.execute(rows_of(players, PlayerRow, id=player_id)).one()),
            [DiscoveryRow(*row) for row in connection.execute(met)],
        )

    return await database.read(query)


async def token_owner(database: Database, digest: str) -> str | None:
    owner = select(tokens.c.player_id).filter_by(digest=digest)
    player_id: str | None = await database.read(lambda connection: connection.scalar(owner))
    return player_id
