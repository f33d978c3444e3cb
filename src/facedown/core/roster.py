"""A kind of option that is a whole list, read from a spreadsheet.

A roster may be long, and a secret. So a game's `options` hold only its id, which anyone may see,
and the rows go only where a game must be rebuilt from nothing.
"""

import hashlib
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeGuard, TypeVar

from facedown.core import jsonl
from facedown.core.causes import system_cause
from facedown.core.errors import BadInput, BadOptions
from facedown.core.jsonl import Json
from facedown.core.language import _
from facedown.core.text import printable, quote

LARGEST_ROSTER = 3 * 2**20  # Bytes of JSON, so that a record with one can still be uploaded.
_ID_DIGITS = 32
_ID = re.compile(f"[0-9a-f]{{{_ID_DIGITS}}}")

Contents = TypeVar("Contents")


@dataclass(frozen=True)
class Roster(Generic[Contents]):
    id: str  # A digest of the rows, so the same list has it in any file and on any machine.
    text: str = field(compare=False, repr=False)  # The rows as JSON.
    contents: Contents = field(compare=False, repr=False)  # The rows as the game uses them.

    def rows(self) -> list[Json]:
        rows: list[Json] = json.loads(self.text)
        return rows


AnyRoster = Roster[Any]


def is_roster_id(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and _ID.fullmatch(value) is not None


@dataclass(frozen=True)
class RosterOption(ABC, Generic[Contents]):
    """When it is not given, it is left out of the options, and the game uses a list of its own."""

    kind: ClassVar[str] = "sheet"
    default: ClassVar[None] = None
    name: str
    label: str

    @abstractmethod
    def parse_sheet(self, content: bytes, encoding: str | None, largest: int | None) -> Contents:
        """Raises BadInput, naming the row."""

    @abstractmethod
    def parse_rows(self, rows: Sequence[object]) -> Contents:
        """The reverse of `write_rows`. Raises BadInput, naming the row."""

    @abstractmethod
    def write_rows(self, contents: Contents) -> list[Json]: ...

    @abstractmethod
    def remarks(self, contents: Contents) -> list[str]:
        """What to tell whoever chose this list. It gives no row away."""

    @abstractmethod
    def titles(self) -> list[str]:
        """Those of the columns that a sheet must have, in the current language."""

    def from_sheet(
        self, content: bytes, encoding: str | None = None, largest: int | None = None
    ) -> Roster[Contents]:
        return self._seal(self.parse_sheet(content, encoding, largest))

    def from_rows(self, rows: Sequence[object]) -> Roster[Contents]:
        try:
            return self._seal(self.parse_rows(rows))
        except BadInput as error:
            raise BadOptions(f"{self.name}: {error}") from None

    def from_file(self, file: Path, encoding: str | None = None) -> Roster[Contents]:
        from facedown.core.sheets import LARGEST_FILE  # Most games start without any sheet.

        try:
            with file.open("rb") as stream:
                return self.from_sheet(stream.read(LARGEST_FILE + 1), encoding)
        except OSError as error:
            message, cause = _("{file} cannot be read: {cause}."), system_cause(error)
            raise BadOptions(message.format(file=printable(str(file)), cause=cause)) from None
        except BadInput as error:
            raise BadOptions(f"{printable(str(file))}: {error}") from None

    def read(self, value: object) -> str | None:
        """The id, from a roster, from its rows, or from the id itself."""
        if isinstance(value, list | tuple):
            value = self.from_rows(value)
        if isinstance(value, Roster):
            return value.id
        if value is None or is_roster_id(value):
            return value
        message = _("{option} must be a list of rows, or the id of an upload, not {value}.")
        raise BadOptions(message.format(option=self.name, value=quote(value)))

    def limits(self) -> Json:
        return {"columns": self.titles()}

    def _seal(self, contents: Contents) -> Roster[Contents]:
        text = jsonl.dump(self.write_rows(contents))
        if len(written := text.encode()) > LARGEST_ROSTER:
            message = _("The list takes more than {size} MB to write down. Shorten its names.")
            raise BadInput(message.format(size=LARGEST_ROSTER // 2**20))
        return Roster(hashlib.sha256(written).hexdigest()[:_ID_DIGITS], text, contents)


def missing_roster(option: str) -> BadOptions:
    message = _("The list for {option} is not here, only its id. Give its file again.")
    return BadOptions(message.format(option=option))
