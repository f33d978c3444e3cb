"""A tournament's folder: its settings, its records and logs, and which games are finished.

A batch counts as finished once it is in `games.db`, and its records are written before that, so
a kill at any moment leaves nothing half counted. SQLite's lock keeps a second run out, and is
released when its process ends.
"""

import json
import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from facedown import jsonl
from facedown.bots.sandbox import SandboxSupport
from facedown.errors import BadInput
from facedown.files import system_cause, write_output
from facedown.i18n import _
from facedown.jsonl import Json, is_whole
from facedown.tournaments import batches
from facedown.tournaments.batches import Batch, BatchResult, seated
from facedown.tournaments.results import Fault, Outcome

FORMAT = 1
_SETTINGS, _GAMES = "tournament.json", "games.db"
_OURS = ("records", "logs", "replays", "standings.csv", "index.html")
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
    COMMIT;
"""


class Finished(NamedTuple):
    outcomes: list[Outcome]
    support: SandboxSupport | None


class Folder:
    """Reads and writes an open tournament folder. The table `units` has a row for each batch."""

    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path = path
        self._database = database

    def settings(self) -> Json | None:
        """None for a new tournament."""
        file = self.path / _SETTINGS
        if not file.exists():
            return None
        try:
            found = json.loads(file.read_bytes())
        except (ValueError, RecursionError):
            raise damaged(file) from None
        if not (
            isinstance(found, dict) and all(is_whole(found.get(x)) for x in ("format", "seed"))
        ):
            raise damaged(file)
        if found.pop("format") > FORMAT:
            message = _("{file} was made by a newer Facedown. Update Facedown to open it.")
            raise BadInput(message.format(file=file))
        return found

    def begin(self, settings: Json) -> None:
        with self._database:  # Games whose settings are lost must not count under others.
            self._database.execute("DELETE FROM units")
            self._database.execute("DELETE FROM bots")
        text = json.dumps({"format": FORMAT, **settings}, indent=2) + "\n"
        write_output(self.path / _SETTINGS, text.encode())

    def digests(self) -> dict[str, str]:
        return dict(self._database.execute("SELECT name, digest FROM bots"))

    def enter(self, name: str, digest: str) -> None:
        """Enter a new bot or a new version. The old version's games and log are deleted."""
        (self.path / _log(name)).unlink(missing_ok=True)
        with self._database:
            self._database.execute("DELETE FROM units WHERE ? IN (first, second)", (name,))
            self._database.execute("REPLACE INTO bots VALUES (?, ?, NULL)", (name, digest))

    def trials(self) -> dict[str, bool]:
        """Whether it was benched, for each bot that has had its trial."""
        rows = self._database.execute("SELECT name, benched FROM bots WHERE benched IS NOT NULL")
        return {name: bool(benched) for name, benched in rows}

    def save_trial(self, name: str, *, benched: bool) -> None:
        with self._database:
            self._database.execute("UPDATE bots SET benched = ? WHERE name = ?", (benched, name))

    def save(self, result: BatchResult) -> None:
        pair = result.batch.pair
        (self.path / _record(pair, 0)).parent.mkdir(parents=True, exist_ok=True)
        for game in result.games:
            (self.path / _record(pair, game.number)).write_bytes(game.record.encode())
        games = jsonl.dump([(x.number, x.winner, x.forfeit) for x in result.games])
        support = result.support and jsonl.dump(asdict(result.support))
        row = (*pair, result.batch.numbers[0], games, support)
        with self._database:
            self._database.execute("REPLACE INTO units VALUES (?, ?, ?, ?, ?)", row)

    def save_logs(self, result: BatchResult, headings: Mapping[str, str]) -> None:
        pair = result.batch.pair
        losers = {seated(pair, x.number)[x.forfeit.seat] for x in result.games if x.forfeit}
        for name, heading in headings.items():
            output = result.logs.get(name, b"")
            batches.append_log(self.path / _log(name), heading, output, forfeited=name in losers)

    def finished(self, batch: Batch) -> Finished | None:
        """A batch's stored games, or None if it is unplayed or one of its records is missing."""
        query = "SELECT games, protection FROM units WHERE (first, second, start) = (?, ?, ?)"
        row = self._database.execute(query, (*batch.pair, batch.numbers[0])).fetchone()
        if row is None:
            return None
        pair = batch.pair
        outcomes = [
            Outcome(seated(pair, n), n, winner, forfeit and Fault(*forfeit), _record(pair, n))
            for n, winner, forfeit in json.loads(row[0])
        ]
        if not all(self._has(outcome.record) for outcome in outcomes):
            return None
        return Finished(outcomes, row[1] and SandboxSupport(**json.loads(row[1])))

    def log_of(self, name: str) -> str | None:
        return _log(name) if self._has(_log(name)) else None

    def _has(self, file: str) -> bool:
        try:
            return (self.path / file).stat().st_size > 0  # A power cut can leave one empty.
        except FileNotFoundError:
            return False


@contextmanager
def opened(path: Path) -> Iterator[Folder]:
    """The folder, for this process alone. Any failure to use it comes out as BadInput."""
    try:
        if not (path / _SETTINGS).exists() and any((path / name).exists() for name in _OURS):
            message = _("{folder} holds files that would be overwritten. Choose another --out.")
            raise BadInput(message.format(folder=path))
        path.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path / _GAMES, timeout=0.5)) as database:
            database.executescript(_SET_UP)
            yield Folder(path, database)
    except OSError as error:
        message = _("{file} cannot be written: {cause}.")
        cause = system_cause(error)
        raise BadInput(message.format(file=error.filename or path, cause=cause)) from None
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            message = _("Another tournament is running in {folder}.")
            raise BadInput(message.format(folder=path)) from None
        message = _("{file} cannot be written: {cause}.")
        raise BadInput(message.format(file=path / _GAMES, cause=error)) from None
    except sqlite3.DatabaseError:
        raise damaged(path / _GAMES) from None


def damaged(file: Path) -> BadInput:
    message = _("{file} is damaged. Choose another --out to start again.")
    return BadInput(message.format(file=file))


def _record(pair: tuple[str, str], number: int) -> str:
    return f"records/{_file_name(min(pair))}/{_file_name(max(pair))}/{number + 1}.jsonl"


def _log(name: str) -> str:
    return f"logs/{_file_name(name)}.txt"


@cache
def _file_name(name: str) -> str:
    """The name itself if every system allows it, or else a safe form with a hash added."""
    plain = re.sub(r"[^\w-]", "_", name)[:_LONGEST_NAME]
    if plain == name and not re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name):
        return name
    return f"{plain}~{sha256(name.encode()).hexdigest()[:8]}"
