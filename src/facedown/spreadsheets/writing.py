"""Sheets for people to open, in which text stays text and reads back as it was."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# In many countries Excel splits at semicolons, so a cell may also start after one.
_FORMULA_START = re.compile(r"""(?:^|(?<=;))(?=[ "]*[-=+@])""")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

Value = str | float | None


def as_csv(rows: Iterable[Sequence[Value]]) -> bytes:
    """With a byte order mark, without which Excel does not take it for UTF-8."""
    out = io.StringIO()
    cells = ([defused(x) if isinstance(x, str) else x for x in row] for row in rows)
    csv.writer(out).writerows(cells)
    return out.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Iterable[Sequence[Value]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, str):
                cell = sheet.cell(number, column, _NOT_XML.sub("\ufffd", value))
                cell.data_type, cell.number_format = "s", "@"
            elif value is not None:
                sheet.cell(number, column, value)
    for column, heading in enumerate(sheet[1], 1):
        sheet.column_dimensions[get_column_letter(column)].width = 24
        heading.alignment = Alignment(wrap_text=True, vertical="top")
    sheet.freeze_panes = "A2"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def defused(text: str) -> str:
    """The text with a mark that keeps a spreadsheet from running it as a formula."""
    return _FORMULA_START.sub("'", text)
