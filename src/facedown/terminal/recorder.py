"""Keeps a record file up to date after every move, so that no way of leaving loses it."""

import os
import re
from itertools import chain
from pathlib import Path

from facedown.engine.record import Record
from facedown.files import (
    append_output,
    check_output,
    is_stream,
    numbered,
    reporting_failure,
    set_aside,
    write_output,
)

_RECORD = re.compile(rb'(\xef\xbb\xbf)?\{\s*"facedown"\s*:')  # Editors may add a byte order mark.


class Recorder:
    def __init__(self, path: Path) -> None:
        """Raises BadInput unless the path is unused or holds a record. Nothing is written yet."""
        check_output(path, replaces=_RECORD)
        # Renaming a link would leave the record behind it where it is.
        self._wanted = path.resolve() if path.is_symlink() and not is_stream(path) else path
        self.path = self._wanted
        self._written = b""

    def begin(self, record: Record) -> Path | None:
        """Give the file to a new game. An earlier one moves to the path that is returned."""
        self.path = self._wanted
        check_output(self.path, replaces=_RECORD)
        kept = set_aside(self.path)
        self._written = record.text().encode()
        write_output(self.path, self._written, replaces=_RECORD)
        return kept

    def save(self, record: Record) -> None:
        content = record.text().encode()
        with reporting_failure(self.path):
            # Another game with the same --record may have moved this one aside.
            places = chain([self.path], numbered(self._wanted))
            self.path = next(x for x in places if self._is_ours(x) or not os.path.lexists(x))
        if not self.path.exists():
            write_output(self.path, content)
        elif content != self._written:
            append_output(self.path, content.removeprefix(self._written))
        self._written = content

    def _is_ours(self, path: Path) -> bool:
        return is_stream(path) or (path.is_file() and path.read_bytes() == self._written)
