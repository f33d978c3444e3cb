"""The folder of a tournament or a grading: its settings, and a database of the work that is done.

Each result is committed as it arrives, so a kill at any moment leaves nothing half counted.
SQLite's lock keeps a second run out, and is released when its process ends.
"""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import ClassVar, Self

from facedown.errors import BadInput
from facedown.files import system_cause, write_output
from facedown.i18n import _
from facedown.jsonl import Json, is_whole

FORMAT = 1
TOURNAMENT, GRADING = "tournament.json", "grading.json"  # The settings' file says which it is.
_DATABASE = "games.db"
_LONGEST_NAME = 40
_SET_UP = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS bots (name TEXT PRIMARY KEY, digest TEXT NOT NULL, benched INTEGER);
    CREATE TABLE IF NOT EXISTS units (
        first TEXT, second TEXT, start INTEGER, games TEXT NOT NULL, protection TEXT,
        PRIMARY KEY (first, second, start)
    );
    CREATE TABLE IF NOT EXISTS results (
        digest TEXT, topic TEXT, content BLOB NOT NULL, PRIMARY KEY (digest, topic)
    );
    COMMIT;
"""


class Folder:
    """An open folder. Each command has a subclass, with its files' names and its messages."""

    settings_file: ClassVar[str]
    outputs: ClassVar[tuple[str, ...]]  # Before the first run, these would be somebody else's.
    is_busy: ClassVar[str]
    has_other_settings: ClassVar[str]

    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path = path
        self._database = database

    @classmethod
    @contextmanager
    def opened(cls, path: Path) -> Iterator[Self]:
        """The folder, for this process alone. Any failure to use it comes out as BadInput."""
        try:
            cls._require_ours(path)
            path.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(path / _DATABASE, timeout=0.5)) as database:
                database.executescript(_SET_UP)
                yield cls(path, database)
        except OSError as error:
            message = _("{file} cannot be written: {cause}.")
            cause = system_cause(error)
            raise BadInput(message.format(file=error.filename or path, cause=cause)) from None
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise BadInput(_(cls.is_busy).format(folder=path)) from None
            message = _("{file} cannot be written: {cause}.")
            raise BadInput(message.format(file=path / _DATABASE, cause=error)) from None
        except sqlite3.DatabaseError:
            raise _damaged(path / _DATABASE) from None

    @classmethod
    def _require_ours(cls, path: Path) -> None:
        if (path / cls.settings_file).exists():
            return
        if (path / TOURNAMENT).exists():
            message = _("{folder} holds a tournament. Choose another --out.")
        elif (path / GRADING).exists():
            message = _("{folder} holds grades. Choose another --out.")
        elif any((path / name).exists() for name in cls.outputs):
            message = _("{folder} holds files that would be overwritten. Choose another --out.")
        else:
            return
        raise BadInput(message.format(folder=path))

    def settings(self) -> Json | None:
        """None for a new folder."""
        file = self.path / self.settings_file
        if not file.exists():
            return None
        try:
            found = json.loads(file.read_bytes())
        except (ValueError, RecursionError):
            raise _damaged(file) from None
        if not isinstance(found, dict) or not is_whole(found.get("format")):
            raise _damaged(file)
        if found.pop("format") > FORMAT:
            message = _("{file} was made by a newer Facedown. Update Facedown to open it.")
            raise BadInput(message.format(file=file))
        if not (is_whole(found.get("seed")) and is_whole(found.get("games"))):
            raise _damaged(file)
        return found

    def begin(self, settings: Json) -> None:
        with self._database:  # Games whose settings are lost must not count under others.
            self._database.execute("DELETE FROM units")
            self._database.execute("DELETE FROM results")
            self._database.execute("DELETE FROM bots")
        text = json.dumps({"format": FORMAT, **settings}, indent=2) + "\n"
        write_output(self.path / self.settings_file, text.encode())

    def digests(self) -> dict[str, str]:
        return dict(self._database.execute("SELECT name, digest FROM bots"))

    def enter(self, name: str, digest: str) -> None:
        """Enter a new bot or a new version."""
        with self._database:
            self._database.execute("REPLACE INTO bots VALUES (?, ?, NULL)", (name, digest))

    def trials(self) -> dict[str, bool]:
        """Whether it was benched, for each bot that has had its trial."""
        rows = self._database.execute("SELECT name, benched FROM bots WHERE benched IS NOT NULL")
        return {name: bool(benched) for name, benched in rows}

    def save_trial(self, name: str, *, benched: bool) -> None:
        with self._database:
            self._database.execute("UPDATE bots SET benched = ? WHERE name = ?", (benched, name))

    def save_log(self, name: str, heading: str, output: bytes, *, forfeited: bool) -> None:
        """Keep what a bot wrote, if this kind of folder has logs."""

    def stored(self, digest: str, topic: str) -> bytes | None:
        """A result that depends on a bot's files alone, so that it outlasts a change of name."""
        query = "SELECT content FROM results WHERE (digest, topic) = (?, ?)"
        row = self._database.execute(query, (digest, topic)).fetchone()
        return None if row is None else bytes(row[0])

    def store(self, digest: str, topic: str, content: bytes) -> None:
        row = (digest, topic, content)
        with self._database:
            self._database.execute("REPLACE INTO results VALUES (?, ?, ?)", row)


@cache
def file_name(name: str) -> str:
    """A bot's name itself if every system allows it, or else a safe form with a hash added."""
    plain = re.sub(r"[^\w-]", "_", name)[:_LONGEST_NAME]
    if plain == name and not re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name):
        return name
    return f"{plain}~{sha256(name.encode()).hexdigest()[:8]}"


def _damaged(file: Path) -> BadInput:
    message = _("{file} is damaged. Choose another --out to start again.")
    return BadInput(message.format(file=file))
