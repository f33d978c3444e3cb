"""Allows one server for each SQLite file, as a second would get no events about the first's moves.

It is an operating system's lock, so it is released however its process ends. It is on a file
beside the database, and only servers take it.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from facedown.db.connect import cannot_open, locate, sqlite_file
from facedown.errors import BadInput
from facedown.files import system_cause
from facedown.i18n import _
from facedown.text import printable

_SECONDS_A_TRY = 0.25
_TRIES = 120  # The other server may be starting or stopping.


class AlreadyServed(BadInput):
    def __init__(self, url: str) -> None:
        message = _(
            "Facedown is already at {url} with this database, so no second server was started. "
            "To start one, stop the first or choose another --db."
        )
        super().__init__(message.format(url=printable(url)))
        self.url = url


class Claim:
    """A held lock. It publishes the server's URL, so that a second server can point to it."""

    def __init__(self, url_file: Path | None) -> None:
        self._url_file = url_file

    def publish(self, url: str) -> None:
        if self._url_file:
            with suppress(OSError):  # The server must still start on a full disk.
                self._url_file.write_text(url, encoding="utf-8")

    def withdraw(self) -> None:
        if self._url_file:
            self._url_file.unlink(missing_ok=True)


@contextmanager
def claim_database(address: str | None) -> Iterator[Claim]:
    """Raises AlreadyServed, or another BadInput. Any number of servers may claim PostgreSQL."""
    location = locate(address)
    file = sqlite_file(location)
    if file is None:
        yield Claim(None)
        return
    lock, url_file = FileLock(f"{file}-lock"), Path(f"{file}-url")
    claim = Claim(url_file)
    try:
        file.parent.stat()  # Otherwise the lock would create a mistyped folder.
        _acquire(lock, url_file, file)
        claim.withdraw()  # A server that was killed leaves its URL behind.
    except OSError as error:
        raise cannot_open(location, system_cause(error)) from None
    try:
        yield claim
    finally:
        claim.withdraw()
        lock.release()


def _acquire(lock: FileLock, url_file: Path, file: Path) -> None:
    for _try in range(_TRIES):
        with suppress(Timeout):
            lock.acquire(timeout=_SECONDS_A_TRY)
            return
        with suppress(FileNotFoundError):
            if url := url_file.read_text(encoding="utf-8", errors="replace"):
                raise AlreadyServed(url)
    message = _("Another server is starting or stopping with the database {name}. Try again.")
    raise BadInput(message.format(name=printable(str(file))))
