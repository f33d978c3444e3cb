"""Excel workbooks. A cell is read as it is shown, so that 7 in the format 000 is `007`."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from decimal import Decimal
from itertools import islice
from typing import Any

from facedown.core.errors import BadInput
from facedown.core.language import N_, _
from facedown.core.sheets import grid
from facedown.core.sheets.grid import Cell, Column, Line, Row

_MOST_COLUMNS = 256
_EXACT_BELOW = 10**15  # Excel keeps 15 digits of a number.
_PADDED = re.compile(r"0[0\- ]*0")
_SCIENTIFIC = re.compile(r"0\.(0+)E\+0+", re.IGNORECASE)


def read_workbook(content: bytes, columns: Sequence[Column], largest_unpacked: int) -> list[Row]:
    """The rows of every visible sheet that has the header."""
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles, which we skip.
            found = {
                title: rows
                for title, lines in _sheets(content, largest_unpacked)
                if (rows := _rows(lines, columns)) is not None
            }
    except BadInput:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        raise BadInput(
            _("This is not an .xlsx workbook, or it is damaged. Save it as .xlsx or CSV.")
        ) from None
    if not found:
        raise grid.no_header(columns)
    return [
        row._replace(sheet=title) if len(found) > 1 else row
        for title, rows in found.items()
        for row in rows
    ]


def _rows(lines: Iterator[Line], columns: Sequence[Column]) -> list[Row] | None:
    for _number, cells in islice(lines, grid.HEADER_WITHIN):
        titles = [cell.text for cell in cells]
        if header := grid.read_header(titles, columns):
            return list(grid.rows_under(header, titles, lines))
    return None


def _sheets(content: bytes, largest_unpacked: int) -> Iterator[tuple[str, Iterator[Line]]]:
    from openpyxl import load_workbook

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > largest_unpacked:
            message = _("A workbook may unpack to at most {size} MB.")
            raise BadInput(message.format(size=largest_unpacked // 2**20))
    # Among the values alone, a formula that was never calculated looks like an empty cell.
    with (
        closing(load_workbook(io.BytesIO(content), read_only=True, data_only=True)) as values,
        closing(load_workbook(io.BytesIO(content), read_only=True)) as formulas,
    ):
        for shown, typed in zip(values.worksheets, formulas.worksheets, strict=True):
            if shown.sheet_state == "visible":
                yield shown.title, _lines(shown, typed)


def _lines(shown: Any, typed: Any) -> Iterator[Line]:
    for sheet in (shown, typed):
        sheet.reset_dimensions()  # Some programs state a size that is too small.
    for number, (values, formulas) in enumerate(zip(shown.rows, typed.rows, strict=True), 1):
        if number > 2**20:
            raise ValueError("Excel has no such row.")
        yield number, list(map(_cell, values[:_MOST_COLUMNS], formulas))


def _cell(shown: Any, typed: Any) -> Cell:
    value = shown.value
    if value is None and typed.data_type == "f" and shown.data_type != "str":
        formula = str(typed.value)
        if re.fullmatch(r'="[^"]*"', formula):
            return Cell(formula)
        return Cell(formula, N_("The formula {text} has no saved value. Save the file in Excel."))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        fault = N_("{text} was turned into a date. Format the column as text and type it again.")
        return Cell(str(value).removesuffix(" 00:00:00"), fault)
    if isinstance(value, bool):
        return Cell(str(value).upper())
    if isinstance(value, int | float):
        return Cell(_number(value, shown.number_format or ""))
    return Cell("" if value is None else str(value))


def _number(value: float, style: str) -> str:
    """One that may have lost digits is written as 1.02E+11, so that nobody takes it for exact."""
    if value != int(value):
        return f"{value:.15g}"
    digits = str(int(value))
    scientific = _SCIENTIFIC.fullmatch(style)
    if abs(value) >= _EXACT_BELOW or (
        scientific and len(digits.rstrip("0")) <= len(scientific[1]) + 1 < len(digits)
    ):
        return f"{Decimal(digits).normalize():E}"
    style = re.sub(r'_.|[\\"]', "", style.partition(";")[0])
    if value >= 0 and _PADDED.fullmatch(style) and len(digits) <= style.count("0"):
        return style.replace("0", "{}").format(*digits.zfill(style.count("0")))
    return digits
