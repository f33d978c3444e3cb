"""Spreadsheets as people really save them: CSV or a workbook, told apart by what is in the file."""

from collections.abc import Sequence

from facedown.errors import BadInput
from facedown.i18n import _
from facedown.spreadsheets.delimited import delimited_table, first_lines, read_untitled
from facedown.spreadsheets.grid import LETTERS, Column, NeedsFlag, NoHeader, Row, Table
from facedown.spreadsheets.workbook import (
    OLD_OFFICE,
    ZIP,
    first_rows,
    read_workbook,
    workbook_table,
)
from facedown.spreadsheets.writing import Value, as_csv, as_xlsx, defused

__all__ = [
    "LARGEST_FILE",
    "LETTERS",
    "WORKBOOKS",
    "Column",
    "NeedsFlag",
    "NoHeader",
    "Row",
    "Table",
    "Value",
    "as_csv",
    "as_xlsx",
    "defused",
    "read_sheet",
    "read_table",
    "top_of_sheet",
]

LARGEST_FILE = 10 * 2**20
WORKBOOKS = (ZIP, OLD_OFFICE)  # How their files start.
_UNPACKS_TO = 10  # Times the largest file.
_OTHER_KINDS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf", b"SQLite format")


def read_sheet(
    content: bytes,
    columns: Sequence[Column],
    encoding: str | None = None,
    upload_limit: int | None = None,
    has_header: bool = True,
) -> list[Row]:
    """The rows under the header that have something in one of the columns. Raises BadInput.

    `upload_limit` is the largest size of a file that a stranger sent, and None for the user's own.
    Without a header, the columns' titles are `LETTERS`.
    """
    largest_unpacked = _check(content, upload_limit)
    if content.startswith(WORKBOOKS):
        return read_workbook(content, columns, largest_unpacked, has_header)
    if has_header:
        return delimited_table(content, columns, encoding).rows()
    return read_untitled(content, columns, encoding)


def read_table(content: bytes, columns: Sequence[Column], encoding: str | None = None) -> Table:
    """All the columns of the user's own file, whose header has these. Raises BadInput."""
    largest_unpacked = _check(content, None)
    if content.startswith(WORKBOOKS):
        return workbook_table(content, columns, largest_unpacked)
    return delimited_table(content, columns, encoding)


def top_of_sheet(content: bytes, encoding: str | None, upload_limit: int) -> list[list[str]]:
    """The first rows that are not blank, from which to choose columns. Raises BadInput."""
    largest_unpacked = _check(content, upload_limit)
    if content.startswith(WORKBOOKS):
        return list(filter(any, first_rows(content, largest_unpacked)))
    return list(filter(any, first_lines(content, encoding)))


def _check(content: bytes, upload_limit: int | None) -> int:
    """Refuses what is no spreadsheet, and returns the most bytes that it may unpack to."""
    largest = upload_limit or LARGEST_FILE
    if len(content) > largest:
        message = _("A spreadsheet may have at most {size} MB.")
        raise BadInput(message.format(size=largest // 2**20))
    if not content.strip():
        raise BadInput(_("The file is empty."))
    if upload_limit and content.startswith(OLD_OFFICE):  # A forged one makes xlrd loop for ever.
        raise BadInput(
            _("This is an old .xls file, or one with a password. Save it as plain .xlsx or CSV.")
        )
    if content.startswith(_OTHER_KINDS) or content.lstrip().startswith((b"<?xml", b"<html", b"<!")):
        raise BadInput(_("This is not a CSV or .xlsx file. Save it as one of those."))
    return largest * _UNPACKS_TO
