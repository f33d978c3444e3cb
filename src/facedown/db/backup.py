"""A copy of a SQLite database, taken while a server may be writing to it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from facedown.db.connect import VERSION_TABLE, locate
from facedown.db.errors import cause_of
from facedown.errors import BadInput
from facedown.files import drafting
from facedown.i18n import _
from facedown.text import printable


def back_up(address: str | None, out: Path) -> None:
    """`out` appears whole or not at all, and only its owner can read it. Raises BadInput."""
    source = _file_at(address)
    try:
        with drafting(out, private=True) as draft:
            _copy(source, draft)
    except sqlite3.Error as error:
        message = _("{name} cannot be copied to {file}: {cause}.")
        names = {"name": printable(str(source)), "file": printable(str(out))}
        raise BadInput(message.format(cause=cause_of(error), **names)) from None


def _file_at(address: str | None) -> Path:
    url = locate(address)
    if url.get_backend_name() != "sqlite":
        raise BadInput(_("This command copies SQLite databases. For PostgreSQL, use pg_dump."))
    file = Path(url.database or ":memory:")
    if not os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises for a name that is too long.)
        raise BadInput(_("There is no database at {name}.").format(name=printable(str(file))))
    return file


def _copy(source: Path, draft: Path) -> None:
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(draft)) as copy:
        ours = original.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [VERSION_TABLE])
        if not ours.fetchall():
            message = _("The database {name} holds something other than Facedown's games.")
            raise BadInput(message.format(name=printable(str(source))))
        original.backup(copy)  # One step gives a consistent snapshot, and blocks no writer.
        copy.execute("PRAGMA journal_mode = DELETE")  # One file, with no log beside it.
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            message = _("The database {name} is damaged, so no backup was made.")
            raise BadInput(message.format(name=printable(str(source))))
