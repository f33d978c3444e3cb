"""Writes files at paths that users give: whole or not at all, and never over other work.

`replaces` matches the start of a command's own earlier output. Such a file may be replaced, and so
may an empty one. Without `replaces`, the name must be unused. Every failure is a BadInput.
"""

import errno
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from facedown.errors import BadInput
from facedown.i18n import N_, _
from facedown.text import printable

Signature = re.Pattern[bytes]

ANY_CONTENT: Signature = re.compile(b"")  # For a folder that is known to be the command's own.
_SIGNATURE_BYTES = 4096
_CAUSES = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EPERM: N_("Permission denied"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.EEXIST: N_("File exists"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EROFS: N_("Read-only file system"),
    errno.ENAMETOOLONG: N_("File name too long"),
    errno.ENOEXEC: N_("Exec format error"),
    errno.EADDRNOTAVAIL: N_("Cannot assign requested address"),
}


def system_cause(error: OSError) -> str:
    """The cause in the reader's language, with no full stop. A rare one stays in English."""
    known = _CAUSES.get(error.errno or 0)
    return _(known) if known else error.strerror or str(error)


def check_output(path: Path, *, replaces: Signature | None = None) -> None:
    """Refuse now, before long work, what `write_output` would refuse after it."""
    with reporting_failure(path):
        if not is_stream(path):
            _require_free(path, replaces)
            _new_draft(path, private=True).unlink()


def write_output(
    path: Path, content: bytes, *, replaces: Signature | None = None, private: bool = False
) -> None:
    """Only its owner can read a `private` file."""
    with reporting_failure(path):
        if is_stream(path):
            path.write_bytes(content)
            return
    with drafting(path, replaces=replaces, private=private) as draft:
        draft.write_bytes(content)


def append_output(path: Path, content: bytes) -> None:
    """Add to a file that the command began. A full disk leaves the file as it was."""
    with reporting_failure(path):
        size = path.stat().st_size
        try:
            with path.open("ab") as file:
                file.write(content)
        except OSError:
            if not is_stream(path):
                os.truncate(path, size)
            raise


@contextmanager
def drafting(
    path: Path, *, replaces: Signature | None = None, private: bool = False
) -> Iterator[Path]:
    """An empty file to fill. It takes the place of `path` if the block ends without an error."""
    with reporting_failure(path):
        _require_free(path, replaces)
        draft = _new_draft(path, private=private)
        try:
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            _require_free(path, replaces)  # A file may have appeared in the meantime.
            if path.exists() and not private:
                shutil.copymode(path, draft)
            draft.replace(os.path.realpath(path))
        finally:
            draft.unlink(missing_ok=True)


def set_aside(path: Path, *, unless: Signature | None = None) -> Path | None:
    """Move a file to the next unused number, and say where. None if there is nothing to keep."""
    with reporting_failure(path):
        start = _start(path) if path.is_file() else b""
        if not start or (unless and unless.match(start)):
            return None
        return path.rename(next(x for x in numbered(path) if not os.path.lexists(x)))


def numbered(path: Path) -> Iterator[Path]:
    """`game-1.jsonl`, `game-2.jsonl` and so on."""
    return (path.with_name(f"{path.stem}-{number}{path.suffix}") for number in count(1))


def is_stream(path: Path) -> bool:
    """A pipe or a device, such as /dev/stdout, has no content to lose."""
    return path.is_fifo() or path.is_char_device()


@contextmanager
def reporting_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = _("{file} cannot be written: {cause}.")
        cause = system_cause(error)
        raise BadInput(message.format(file=printable(str(path)), cause=cause)) from None


def _require_free(path: Path, replaces: Signature | None) -> None:
    if path.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not os.path.lexists(path):
        return
    if replaces is None:
        message = _("{file} already exists. Choose another name.")
        raise BadInput(message.format(file=printable(str(path))))
    try:
        start = _start(path)
    except FileNotFoundError:  # A link to a file that is still to be made.
        return
    if start and not replaces.match(start):
        message = _("{file} already exists and holds something else. Choose another name.")
        raise BadInput(message.format(file=printable(str(path))))


def _start(path: Path) -> bytes:
    with path.open("r+b") as file:  # For writing too, so that a read-only file is refused.
        return file.read(_SIGNATURE_BYTES)


def _new_draft(path: Path, *, private: bool) -> Path:
    # Beside the file itself, as a rename is atomic only within one file system.
    draft = Path(os.path.realpath(path)).with_name(f".facedown-{secrets.token_hex(8)}.tmp")
    draft.touch(0o600 if private else 0o666, exist_ok=False)
    return draft
