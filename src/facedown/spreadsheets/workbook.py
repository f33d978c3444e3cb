"""Workbooks of any kind: .xlsx, .xls and .ods."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from zipfile import ZipFile

from facedown.errors import BadInput
from facedown.i18n import _
from facedown.spreadsheets import grid
from facedown.spreadsheets.excel import xls_sheets, xlsx_sheets
from facedown.spreadsheets.grid import Column, Line, Row, Sheet, Table
from facedown.spreadsheets.opendocument import ods_sheets

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_workbook(
    content: bytes, columns: Sequence[Column], largest_unpacked: int, has_header: bool = True
) -> list[Row]:
    """The rows of every visible sheet that has the header."""
    read = _rows if has_header else grid.rows_by_letter
    with _reading():
        found = [
            (title, rows)
            for title, lines in _sheets(content, largest_unpacked)
            if (rows := read(lines, columns)) is not None
        ]
    if not found:
        raise grid.NoHeader(columns)
    return [
        row._replace(sheet=title) if len(found) > 1 else row
        for title, rows in found
        for row in rows
    ]


def workbook_table(content: bytes, columns: Sequence[Column], largest_unpacked: int) -> Table:
    """Of the first visible sheet that has the header."""
    with _reading():
        for _title, lines in _sheets(content, largest_unpacked):
            if table := _table(lines, columns):
                return table._replace(lines=list(table.lines))  # While the file is open.
    raise grid.NoHeader(columns)


def first_rows(content: bytes, largest_unpacked: int) -> list[list[str]]:
    with _reading():
        return [
            grid.tidy_texts(cells)
            for _title, lines in _sheets(content, largest_unpacked)
            for _number, cells in islice(lines, grid.HEADER_WITHIN)
        ]


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles, which we skip.
            yield
    except BadInput:
        raise
    except Exception:  # The libraries let through whatever their zip and XML readers raise.
        raise BadInput(
            _("This workbook is damaged, has a password or is of a rare kind. Save it as .xlsx.")
        ) from None


def _rows(lines: Iterator[Line], columns: Sequence[Column]) -> list[Row] | None:
    table = _table(lines, columns)
    return table.rows() if table else None


def _table(lines: Iterator[Line], columns: Sequence[Column]) -> Table | None:
    for _number, cells in islice(lines, grid.HEADER_WITHIN):
        titles = [cell.text for cell in cells]
        if header := grid.read_header(titles, columns):
            return Table(header, titles, lines)
    return None


def _sheets(content: bytes, largest_unpacked: int) -> Iterator[Sheet]:
    if content.startswith(OLD_OFFICE):
        yield from xls_sheets(content)
        return
    with ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > largest_unpacked:
            message = _("A workbook may unpack to at most {size} MB.")
            raise BadInput(message.format(size=largest_unpacked // 2**20))
        yield from (ods_sheets if "content.xml" in archive.namelist() else xlsx_sheets)(archive)
