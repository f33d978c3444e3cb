"""A kind of option that is a whole list, read from a spreadsheet.

Such a list may be long, and a secret. So a game's `options` hold only its id, which anyone may see,
and the rows go only where a game must be rebuilt from nothing. Anyone but the list's owner gets
an excerpt: the rows that they have met, with the id and the length of the whole list.
"""

import hashlib
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeGuard, TypeVar

from facedown import jsonl
from facedown.engine import schemas
from facedown.errors import BadInput, BadOptions
from facedown.files import system_cause
from facedown.i18n import _
from facedown.jsonl import Json, is_whole
from facedown.text import printable, quote

LARGEST_LIST = 3 * 2**20  # Bytes of JSON, so that a record with one can still be uploaded.
_ID_DIGITS = 32
_ID = re.compile(f"[0-9a-f]{{{_ID_DIGITS}}}")

Contents = TypeVar("Contents")


@dataclass(frozen=True)
class OptionList(Generic[Contents]):
    """The value of a `ListOption`: all its rows, or an excerpt."""

    id: str  # A digest of the rows, so the same list has it in any file and on any machine.
    text: str = field(compare=False, repr=False)  # The rows as JSON.
    contents: Contents = field(compare=False, repr=False)  # The rows as the game uses them.
    withheld: int = 0  # How many rows an excerpt leaves out. Its id is the whole list's.

    def rows(self) -> list[Json]:
        rows: list[Json] = json.loads(self.text)
        return rows

    def to_json(self) -> list[Json] | Json:
        rows = self.rows()
        if not self.withheld:
            return rows
        return {"id": self.id, "total": len(rows) + self.withheld, "rows": rows}


AnyOptionList = OptionList[Any]


def is_list_id(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and _ID.fullmatch(value) is not None


@dataclass(frozen=True)
class ListOption(ABC, Generic[Contents]):
    """An option whose value is a list. If it is not given, the game uses a list of its own."""

    kind: ClassVar[schemas.OptionKind] = "sheet"
    default: ClassVar[None] = None
    name: str
    label: str

    @abstractmethod
    def parse_sheet(
        self, content: bytes, encoding: str | None, upload_limit: int | None
    ) -> Contents:
        """Raises BadInput, naming the row."""

    @abstractmethod
    def parse_rows(self, rows: Sequence[object], withheld: int) -> Contents:
        """The reverse of `write_rows`. Raises BadInput, naming the row."""

    @abstractmethod
    def write_rows(self, contents: Contents) -> list[Json]: ...

    @abstractmethod
    def select(self, contents: Contents, names: Collection[str]) -> tuple[Contents, int]:
        """Only the rows that these typed names call, and how many of the whole list that omits."""

    @abstractmethod
    def names_in(self, events: Iterable[str]) -> set[str]:
        """The rows that these moves and chance events bring into play."""

    @abstractmethod
    def remarks(self, contents: Contents) -> list[str]:
        """What to tell whoever gave this list."""

    @abstractmethod
    def titles(self) -> list[str]:
        """Those of the columns that a sheet must have, in the current language."""

    def from_sheet(
        self, content: bytes, encoding: str | None = None, upload_limit: int | None = None
    ) -> OptionList[Contents]:
        return self._with_id(self.parse_sheet(content, encoding, upload_limit))

    def from_json(self, value: object) -> OptionList[Contents]:
        """The reverse of `OptionList.to_json`. Nothing proves that an excerpt's id is its own."""
        try:
            match value:
                case [*rows]:
                    return self._with_id(self.parse_rows(rows, 0))
                case {"id": whole_id, "total": total, "rows": [*rows]} if (
                    is_list_id(whole_id) and is_whole(total) and total > len(rows)
                ):
                    withheld = total - len(rows)
                    return self._cut(whole_id, self.parse_rows(rows, withheld), withheld)
            raise BadInput(_('Part of a list needs its "id", its "rows" and a larger "total".'))
        except BadInput as error:
            raise BadOptions(f"{self.name}: {error}") from None

    def excerpt(
        self, option_list: OptionList[Contents], names: Collection[str]
    ) -> OptionList[Contents]:
        contents, withheld = self.select(option_list.contents, names)
        return (
            option_list
            if withheld == option_list.withheld
            else self._cut(option_list.id, contents, withheld)
        )

    def from_file(self, file: Path, encoding: str | None = None) -> OptionList[Contents]:
        from facedown.spreadsheets import LARGEST_FILE

        try:
            with file.open("rb") as stream:
                return self.from_sheet(stream.read(LARGEST_FILE + 1), encoding)
        except OSError as error:
            message, cause = _("{file} cannot be read: {cause}."), system_cause(error)
            raise BadOptions(message.format(file=printable(str(file)), cause=cause)) from None
        except BadInput as error:
            raise BadOptions(f"{printable(str(file))}: {error}") from None

    def read(self, value: object) -> str | None:
        """The id, from a list, from its JSON, or from the id itself."""
        if isinstance(value, list | tuple | dict):
            value = self.from_json(value)
        if isinstance(value, OptionList):
            return value.id
        if value is None or is_list_id(value):
            return value
        message = _("{option} must be a list of rows, or the id of an upload, not {value}.")
        raise BadOptions(message.format(option=self.name, value=quote(value)))

    def limits(self) -> schemas.Limits:
        return {"columns": self.titles()}

    def _cut(self, whole_id: str, contents: Contents, withheld: int) -> OptionList[Contents]:
        return OptionList(whole_id, jsonl.dump(self.write_rows(contents)), contents, withheld)

    def _with_id(self, contents: Contents) -> OptionList[Contents]:
        text = jsonl.dump(self.write_rows(contents))
        if len(written := text.encode()) > LARGEST_LIST:
            message = _("The list takes more than {size} MB to write down. Shorten its names.")
            raise BadInput(message.format(size=LARGEST_LIST // 2**20))
        return OptionList(hashlib.sha256(written).hexdigest()[:_ID_DIGITS], text, contents)


def missing_list(option: str) -> BadOptions:
    message = _("The list for {option} is not here, only its id. Give its file again.")
    return BadOptions(message.format(option=option))


def partial_list() -> BadOptions:
    return BadOptions(_("This game holds only part of its list, so it cannot be played on here."))
