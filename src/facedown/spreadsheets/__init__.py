"""Spreadsheets as people really save them: CSV or a workbook, told apart by what is in the file."""

from collections.abc import Sequence

from facedown.errors import BadInput
from facedown.i18n import _
from facedown.spreadsheets.delimited import read_delimited
from facedown.spreadsheets.grid import Column, NoHeader, Row
from facedown.spreadsheets.workbook import OLD_OFFICE, ZIP, read_workbook
from facedown.spreadsheets.writing import as_csv, as_xlsx

__all__ = [
    "LARGEST_FILE",
    "WORKBOOKS",
    "Column",
    "NoHeader",
    "Row",
    "as_csv",
    "as_xlsx",
    "read_sheet",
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
) -> list[Row]:
    """The rows under the header that have something in one of the columns. Raises BadInput.

    `upload_limit` is the largest size of a file that a stranger sent, and None for the user's own.
    """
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
    if content.startswith(WORKBOOKS):
        return read_workbook(content, columns, largest * _UNPACKS_TO)
    if content.startswith(_OTHER_KINDS) or content.lstrip().startswith((b"<?xml", b"<html", b"<!")):
        raise BadInput(_("This is not a CSV or .xlsx file. Save it as one of those."))
    return read_delimited(content, columns, encoding)
