"""Sheets for people to open, in which text stays text and reads back as it was."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# In many countries Excel splits at semicolons, so a cell may also start after one.
_FORMULA_START = re.compile(r"""(?:^|(?<=;))(?=[ "]*[-=+@])""")


def as_csv(rows: Iterable[Sequence[str | int]]) -> bytes:
    """With a byte order mark, without which Excel does not take it for UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_defused, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Iterable[Sequence[str]]) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    sheet = book.worksheets[0]
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(number, column, text)
            cell.data_type, cell.number_format = "s", "@"
            sheet.column_dimensions[cell.column_letter].width = 24
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _defused(cell: str | int) -> str | int:
    return _FORMULA_START.sub("'", cell) if isinstance(cell, str) else cell
