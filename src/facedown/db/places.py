"""Where a database lies on this machine, so that a sandbox can hide it."""

from pathlib import Path
from typing import Any

from sqlalchemy import Connection, text

from facedown.db.connect import sqlite_file

_BESIDE_SQLITE = ("", "-wal", "-shm", "-journal", "-lock", "-url")
# A user who may not read these settings gets no rows.
_FOLDERS = text(
    "SELECT setting FROM pg_settings WHERE name IN ('unix_socket_directories', 'data_directory')"
)


def places(connection: Connection) -> list[Path]:
    """Its files and its sockets."""
    if connection.dialect.name == "sqlite":
        file = sqlite_file(connection.engine.url)
        return [Path(f"{file}{ending}") for ending in _BESIDE_SQLITE] if file else []
    driver: Any = connection.connection.driver_connection
    listed = [driver.info.host, *(y for x in connection.scalars(_FOLDERS) for y in x.split(","))]
    folders = [Path(name.strip(' "')) for name in listed]
    # The socket too, since its folder may be one that a sandbox has to show.
    socket = f".s.PGSQL.{driver.info.port}"
    return [x for folder in folders if folder.is_absolute() for x in (folder, folder / socket)]
