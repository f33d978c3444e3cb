"""CSV, whatever its separator: the right one is the one that splits out a header."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from facedown.errors import BadInput
from facedown.i18n import _
from facedown.spreadsheets import grid
from facedown.spreadsheets.encodings import sheet_encoding
from facedown.spreadsheets.grid import Cell, Column, Line, Row, Table
from facedown.text import quote

_SEPARATORS = ",;\t|"


def delimited_table(content: bytes, columns: Sequence[Column], encoding: str | None) -> Table:
    used = encoding or sheet_encoding(content)
    text = _decode(content, used)
    stated = text.lstrip('"')[:5]
    named = stated[4:] if stated.lower().startswith("sep=") else ""
    for separator in named.strip('"\r\n ') + _SEPARATORS:
        stream = io.StringIO(text, newline=None)
        reader = csv.reader(stream, delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            for number, titles in enumerate(islice(reader, grid.HEADER_WITHIN), 1):
                if header := grid.read_header(titles, columns):
                    lines = _lines(stream.read(), separator, number, len(titles))
                    return Table(header, titles, lines, separator)
    first_line = text.strip().partition("\n")[0].strip()
    if first_line.isascii() or used.startswith("utf"):
        raise grid.NoHeader(columns)
    hint = _("The file begins with {text}. If that is garbled, name its encoding with --encoding.")
    raise grid.NoHeader(columns, hint.format(text=quote(first_line)))


def read_untitled(content: bytes, columns: Sequence[Column], encoding: str | None) -> list[Row]:
    text = _decode(content, encoding or sheet_encoding(content))
    body = io.StringIO(text, newline=None).read()
    lines = _lines(body, _likeliest_separator(text), 0, grid.MOST_COLUMNS)
    return grid.rows_by_letter(lines, columns)


def first_lines(content: bytes, encoding: str | None) -> list[list[str]]:
    text = _decode(content, encoding or sheet_encoding(content))
    lines = _first_lines(text, _likeliest_separator(text))
    return [grid.tidy_texts([*map(Cell, line)]) for line in lines]


def _likeliest_separator(text: str) -> str:
    """With no header to go by, the one that splits most lines. A comma may be part of a name."""
    return max("\t;|,", key=lambda mark: sum(len(x) > 1 for x in _first_lines(text, mark)))


def _first_lines(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        yield from islice(reader, grid.HEADER_WITHIN)


def _decode(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding).removeprefix("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError as error:
        before = content[: error.start].decode(encoding, errors="replace")
        message = _("Line {number} is not {encoding} text.")
        raise BadInput(message.format(number=before.count("\n") + 1, encoding=encoding)) from None
    except (LookupError, ValueError):
        message = _("{name} is not an encoding. Try utf-8, gbk or windows-1251.")
        raise BadInput(message.format(name=quote(encoding))) from None


def _lines(body: str, separator: str, header_row: int, width: int) -> Iterator[Line]:
    padding = re.compile(f'(?<=") +(?={re.escape(separator)}|$)', re.MULTILINE)
    lines = io.StringIO(padding.sub("", body))
    # Strict, as a quote that is never closed would swallow every row after it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = header_row
    try:
        for number, texts in enumerate(reader, header_row + 1):
            if any(text.strip() for text in texts[width:]):
                cause = _("It has more cells than the header. Quote a value that holds {mark}.")
                raise grid.refusal(grid.place_of(number), cause.format(mark=repr(separator)))
            yield number, [Cell(text) for text in texts]
    except csv.Error:
        cause = _("A quote is misplaced or never closed.")
        raise grid.refusal(grid.place_of(number + 1), cause) from None
