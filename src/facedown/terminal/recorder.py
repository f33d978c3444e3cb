"""Keeps a record file up to date after every move, so that no way of leaving loses it."""

from itertools import count
from pathlib import Path

from facedown.core.causes import system_cause
from facedown.core.errors import BadInput
from facedown.core.language import _
from facedown.core.record import Record
from facedown.core.text import printable


class Recorder:
    def __init__(self, path: Path, record: Record) -> None:
        self.path = path
        self._written = ""
        self.save(record)

    def save(self, record: Record) -> None:
        text = record.text()
        if text == self._written:
            return
        try:
            with self.path.open("ab" if self._written else "wb") as file:
                file.write(text.removeprefix(self._written).encode())
        except OSError as error:
            raise self._failure(error) from None
        self._written = text

    def start_again(self, record: Record) -> Path | None:
        """Move the last game aside, as `game-1.jsonl`, and say where. The file gets the new one."""
        kept = None
        if self.path.is_file() and not self.path.is_symlink():
            numbered = (self.path.with_stem(f"{self.path.stem}-{n}") for n in count(1))
            kept = next(path for path in numbered if not path.exists())
            try:
                self.path.rename(kept)
            except OSError as error:
                raise self._failure(error) from None
        self._written = ""
        self.save(record)
        return kept

    def _failure(self, error: OSError) -> BadInput:
        message = _("The record cannot be written to {file}: {cause}.")
        return BadInput(message.format(file=printable(str(self.path)), cause=system_cause(error)))
