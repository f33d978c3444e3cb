"""CSV, whatever its separator: the right one is the one that splits out a header."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from facedown.core.errors import BadInput
from facedown.core.language import _
from facedown.core.sheets import grid
from facedown.core.sheets.grid import Cell, Column, Header, Line, Row

_SEPARATORS = ",;\t|"


class Layout(NamedTuple):
    separator: str
    header: Header
    titles: list[str]
    number: int  # Of the header's row.
    body: str

    def rows(self) -> list[Row]:
        return list(grid.rows_under(self.header, self.titles, self._lines()))

    def _lines(self) -> Iterator[Line]:
        padding = re.compile(f'(?<=") +(?={re.escape(self.separator)}|$)', re.MULTILINE)
        lines = io.StringIO(padding.sub("", self.body))
        # Strict, as a quote that is never closed would swallow every row after it.
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        number = self.number
        try:
            for number, texts in enumerate(reader, self.number + 1):
                if any(text.strip() for text in texts[len(self.titles) :]):
                    cause = _("It has more cells than the header. Quote a value that holds {mark}.")
                    raise Row(number, {}).refusal(cause.format(mark=repr(self.separator)))
                yield number, [Cell(text) for text in texts]
        except csv.Error:
            raise Row(number + 1, {}).refusal(_("A quote is misplaced or never closed.")) from None


def find_layout(text: str, columns: Sequence[Column]) -> Layout | None:
    text = text.removeprefix("\ufeff").rstrip("\x1a")
    stated = text.lstrip('"')[:5]
    named = stated[4:] if stated.lower().startswith("sep=") else ""
    for separator in named.strip('"\r\n ') + _SEPARATORS:
        stream = io.StringIO(text, newline=None)
        reader = csv.reader(stream, delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            for number, titles in enumerate(islice(reader, grid.HEADER_WITHIN), 1):
                if header := grid.read_header(titles, columns):
                    return Layout(separator, header, titles, number, stream.read())
    return None


def read_delimited(text: str, columns: Sequence[Column]) -> list[Row]:
    layout = find_layout(text, columns)
    if layout is None:
        raise grid.no_header(columns)
    return layout.rows()


def undecodable(content: bytes, error: UnicodeDecodeError, encoding: str) -> BadInput:
    before = content[: error.start].decode(encoding, errors="replace")
    message = _("Line {number} is not {encoding} text.")
    return BadInput(message.format(number=before.count("\n") + 1, encoding=encoding))
