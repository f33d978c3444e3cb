"""Opens a database from its URL: checks that it is Facedown's and writable, and migrates it."""

import os
import sqlite3
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import (
    URL,
    Connection,
    Engine,
    StaticPool,
    column,
    create_engine,
    event,
    func,
    inspect,
    make_url,
    select,
    table,
    text,
    update,
)
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from facedown.db import watchdog
from facedown.db.errors import cause_of
from facedown.errors import BadInput
from facedown.files import system_cause
from facedown.i18n import _
from facedown.system import data_folder
from facedown.text import printable, quote

# Not Alembic's usual name, so that another program's database is never taken for ours.
VERSION_TABLE = "facedown_version"
_VERSION = table(VERSION_TABLE, column("version_num"))
_BACKENDS = ("sqlite", "postgresql")
_SECONDS_TO_CONNECT = 5
# The prepared statements that each SQLite connection caches. The bound keeps memory small.
_STATEMENTS = 32
_MIGRATION_LOCK = 0xFACED0
_SECONDS_BETWEEN_TRIES = 0.05
_SECONDS_TO_UPGRADE = 600  # For one statement, which may rewrite a large table.
_OF_EXTENSIONS = text(
    "SELECT relname FROM pg_class JOIN pg_depend ON classid = pg_class.tableoid AND objid = oid"
    " WHERE deptype = 'e' AND pg_table_is_visible(oid)"
)


def open_engine(address: str | None) -> Engine:
    """With no address, a SQLite file in the user's data folder. Raises BadInput."""
    url = locate(address)
    engine = _create_engine(url)
    try:
        _prepare(engine, url)
    except BaseException:
        engine.dispose()
        raise
    return engine


def locate(address: str | None) -> URL:
    """Where the database is, without opening it. Raises BadInput."""
    return _default_url() if address is None else _read_url(address)


def sqlite_file(url: URL) -> Path | None:
    """The real path of a SQLite database, however the URL spells it. None if it has no file."""
    name = url.database or ""
    if "uri" in url.query and name.startswith("file:"):
        name = url2pathname(urlsplit(name).path)
    in_memory = name in ("", ":memory:") or url.query.get("mode") == "memory"
    if url.get_backend_name() != "sqlite" or in_memory:
        return None
    return Path(os.path.realpath(name))  # Path.resolve raises for a loop of links.


def schema_versions(connection: Connection) -> list[str]:
    return list(connection.scalars(select(_VERSION.c.version_num)))


def _default_url() -> URL:
    folder = data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        message = _("The data folder {folder} cannot be made: {cause}.")
        raise BadInput(
            message.format(folder=printable(str(folder)), cause=system_cause(error))
        ) from None
    return URL.create("sqlite", database=str(folder / "facedown.db"))


def _read_url(address: str) -> URL:
    # An address that cannot be read is not repeated, as any part of it may be a password.
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise BadInput(
            _("The database URL cannot be read. For a file, write it as sqlite:///games.db.")
        ) from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")  # Listening is written for this driver.
    if url.get_backend_name() not in _BACKENDS:
        message = _("The database must be sqlite or postgresql, not {kind}.")
        raise BadInput(message.format(kind=quote(url.get_backend_name())))
    if url.get_backend_name() == "sqlite" and (url.host or url.username or url.password):
        raise BadInput(_("A SQLite URL has three slashes before the file: sqlite:///games.db."))
    if url.password and "@" in f"{url.host}{url.database}":
        raise BadInput(_("An @ in the database's password must be written as %40."))
    return url


def _create_engine(url: URL) -> Engine:
    settings: dict[str, Any] = {}
    if url.get_backend_name() == "sqlite":
        settings["connect_args"] = {"check_same_thread": False, "cached_statements": _STATEMENTS}
        if sqlite_file(url) is None:
            settings["poolclass"] = StaticPool  # Each connection would be its own database.
    else:
        # By default the driver takes the database's encoding, and could not even ask what that is.
        settings["connect_args"] = {"client_encoding": "UTF8"}
        if "connect_timeout" not in url.query:
            settings["connect_args"]["connect_timeout"] = _SECONDS_TO_CONNECT
    try:
        engine = create_engine(url, hide_parameters=True, **settings)
    except ImportError as error:
        message = _("The database needs the driver {driver}, which is not installed.")
        if url.get_backend_name() == "postgresql":
            message = _("PostgreSQL needs the driver {driver}: install Facedown's postgres extra.")
        raise BadInput(message.format(driver=quote(error.name or url.drivername))) from None
    except (SQLAlchemyError, ValueError, TypeError) as error:
        raise cannot_open(url, cause_of(error)) from None
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _set_up_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
    else:
        watchdog.watch(engine)
    return engine


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # By default the driver keeps reads and schema changes out of transactions.
    connection.isolation_level = None
    # Broken bytes then spoil only the game that they are in, and not the query that meets them.
    connection.text_factory = lambda content: content.decode(errors="replace")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA cache_size = -512")  # KiB. The system caches the file as well.
    connection.execute("PRAGMA secure_delete = ON")  # An erased name is not left in the file.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute(
        "PRAGMA fullfsync = ON"
    )  # On macOS, a plain fsync does not flush the drive's cache.


def _begin_sqlite(connection: Connection) -> None:
    # SQLite cannot wait for the write lock once a transaction has read, so a writer takes it first.
    is_writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if is_writing else "BEGIN")


def _prepare(engine: Engine, url: URL) -> None:
    config = Config()
    scripts = Path(__file__).parent / "migrations"
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    directory = ScriptDirectory.from_config(config)
    known = {script.revision for script in directory.walk_revisions()}
    try:
        # Nothing is written until the database is known to be empty or ours.
        with engine.connect() as connection:
            versions = _require_ours(connection, url, known)
            if engine.dialect.name == "postgresql":
                _require_utf8(connection, url)
        with engine.execution_options(writing=True).begin() as connection:
            if engine.dialect.name == "postgresql":
                _take_migration_lock(connection)
            if versions != directory.get_heads():
                if engine.dialect.name == "postgresql":
                    watchdog.allow(connection, _SECONDS_TO_UPGRADE)
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
            # A database that can only be read should fail now, and not at the first move.
            connection.execute(update(_VERSION).values(version_num=_VERSION.c.version_num))
        if engine.dialect.name == "sqlite":
            with engine.connect() as connection:
                connection.connection.cursor().execute("PRAGMA journal_mode = WAL")
    except (SQLAlchemyError, sqlite3.Error, ValueError) as error:
        raise cannot_open(url, cause_of(error)) from None


def _take_migration_lock(connection: Connection) -> None:
    """Several processes may start at once. It polls, as the watchdog would end one long wait."""
    while not connection.scalar(select(func.pg_try_advisory_xact_lock(_MIGRATION_LOCK))):
        time.sleep(_SECONDS_BETWEEN_TRIES)


def _require_utf8(connection: Connection, url: URL) -> None:
    encoding = connection.scalar(text("SHOW server_encoding"))
    if encoding != "UTF8":
        message = _(
            "The database {name} has the encoding {encoding}, and players' names need UTF8. "
            "Make another with: {command}"
        )
        advice = "createdb --encoding=UTF8 --locale=C --template=template0 NAME"
        raise BadInput(message.format(name=_name_of(url), encoding=encoding, command=advice))


def _require_ours(connection: Connection, url: URL, known: set[str]) -> list[str]:
    """Returns the schema's versions, which are none if the database is empty."""
    inspector = inspect(connection)
    found = {*inspector.get_table_names(), *inspector.get_view_names()}
    if connection.dialect.name == "postgresql":
        found.difference_update(connection.scalars(_OF_EXTENSIONS))
    if VERSION_TABLE in found:
        if not known.issuperset(versions := schema_versions(connection)):
            message = _("The database {name} is from a newer Facedown. Update Facedown to open it.")
            raise BadInput(message.format(name=_name_of(url)))
        return versions
    if found or _holds_stray_bytes(url):
        message = _("The database {name} holds something other than Facedown's games.")
        raise BadInput(message.format(name=_name_of(url)))
    return []


def _holds_stray_bytes(url: URL) -> bool:
    """SQLite takes a file of one byte for an empty database, and would write over it."""
    file = sqlite_file(url)
    return file is not None and file.is_file() and file.stat().st_size == 1


def _name_of(url: URL) -> str:
    if url.get_backend_name() == "sqlite":
        return printable(url.database or ":memory:")
    return printable(
        url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
    )


def cannot_open(url: URL, cause: str) -> BadInput:
    for password in (url.password, *url.normalized_query.get("password", ())):
        if password:
            cause = cause.replace(password, "***")
    message = _("The database {name} cannot be opened: {cause}.")
    return BadInput(message.format(name=_name_of(url), cause=printable(cause)))
