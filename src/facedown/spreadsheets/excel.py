"""Excel's files. A cell is read as it is shown, so that 7 in the format 000 is `007`."""

import datetime
import io
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from decimal import Decimal
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from facedown.i18n import N_
from facedown.spreadsheets.grid import MOST_COLUMNS, Cell, Line, Sheet

_EXACT_BELOW = 10**15  # Excel keeps 15 digits of a number.
_PADDED = re.compile(r"0[0\- ]*0")
_SCIENTIFIC = re.compile(r"0\.(0+)E\+0+", re.IGNORECASE)
_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL_NAMESPACE = rb"http://schemas.openxmlformats.org/\1/2006/"


def xlsx_sheets(archive: ZipFile) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    content = _simplified(archive)
    # Among the values alone, a formula that was never calculated looks like an empty cell.
    with (
        closing(load_workbook(io.BytesIO(content), read_only=True, data_only=True)) as values,
        closing(load_workbook(io.BytesIO(content), read_only=True)) as formulas,
    ):
        for shown, typed in zip(values.worksheets, formulas.worksheets, strict=True):
            if shown.sheet_state == "visible":
                yield shown.title, _xlsx_lines(shown, typed)


def xls_sheets(content: bytes) -> Iterator[Sheet]:
    import xlrd

    log = io.StringIO()  # Otherwise xlrd prints its remarks.
    book = xlrd.open_workbook(
        file_contents=content, logfile=log, formatting_info=True, ragged_rows=True
    )
    for sheet in book.sheets():
        if not sheet.visibility:
            lines = ([_xls_cell(book, cell) for cell in row] for row in sheet.get_rows())
            yield sheet.name, enumerate(lines, 1)


def date_cell(text: str) -> Cell:
    fault = N_("{text} was turned into a date. Format the column as text and type it again.")
    return Cell(text.removesuffix(" 00:00:00"), fault)


def number_cell(value: float, style: str) -> Cell:
    """One that may have lost digits is written as 1.02E+11, so that nobody takes it for exact."""
    if value != int(value):
        return Cell(f"{value:.15g}")
    digits = str(int(value))
    scientific = _SCIENTIFIC.fullmatch(style)
    if abs(value) >= _EXACT_BELOW or (
        scientific and len(digits.rstrip("0")) <= len(scientific[1]) + 1 < len(digits)
    ):
        return Cell(f"{Decimal(digits).normalize():E}")
    style = re.sub(r'_.|[\\"]', "", style.partition(";")[0])
    if value >= 0 and _PADDED.fullmatch(style) and len(digits) <= style.count("0"):
        return Cell(style.replace("0", "{}").format(*digits.zfill(style.count("0"))))
    return Cell(digits)


def _simplified(archive: ZipFile) -> bytes:
    """The workbook as openpyxl can read it: not in Strict Open XML, and with plain styles."""
    out = io.BytesIO()
    with ZipFile(out, "w") as copy:
        for name in set(archive.namelist()):
            part = _STRICT_NAMESPACE.sub(_USUAL_NAMESPACE, archive.read(name))
            copy.writestr(name, _number_formats_only(part) if name == "xl/styles.xml" else part)
    return out.getvalue()


def _number_formats_only(styles: bytes) -> bytes:
    """openpyxl refuses a whole workbook for a fill, a font or a colour that Excel accepts."""
    given, kept = ElementTree.fromstring(styles), ElementTree.Element("styleSheet")
    kept.extend(given.findall("{*}numFmts"))
    cell_styles = ElementTree.SubElement(kept, "cellXfs")
    for style in given.iterfind("{*}cellXfs/{*}xf"):
        ElementTree.SubElement(cell_styles, "xf", numFmtId=style.get("numFmtId", "0"))
    content: bytes = ElementTree.tostring(kept)
    return content


def _xlsx_lines(shown: Any, typed: Any) -> Iterator[Line]:
    for sheet in (shown, typed):
        sheet.reset_dimensions()  # Some programs state a size that is too small.
    for number, (values, formulas) in enumerate(zip(shown.rows, typed.rows, strict=True), 1):
        if number > 2**20:
            raise ValueError("Excel has no such row.")
        yield number, list(map(_xlsx_cell, values[:MOST_COLUMNS], formulas))


def _xlsx_cell(shown: Any, typed: Any) -> Cell:
    value = shown.value
    if value is None and typed.data_type == "f" and shown.data_type != "str":
        formula = str(typed.value)
        if re.fullmatch(r'="[^"]*"', formula):
            return Cell(formula)
        return Cell(formula, N_("The formula {text} has no saved value. Save the file in Excel."))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return date_cell(str(value))
    if isinstance(value, bool):
        return Cell(str(value).upper())
    if isinstance(value, int | float):
        return number_cell(value, shown.number_format or "")
    return Cell("" if value is None else str(value))


def _xls_cell(book: Any, cell: Any) -> Cell:
    import xlrd

    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
            return number_cell(cell.value, (style and style.format_str) or "")
        case xlrd.XL_CELL_DATE:
            with suppress(OverflowError):
                return date_cell(str(xlrd.xldate_as_datetime(cell.value, book.datemode)))
            return date_cell(f"{cell.value:.15g}")
        case xlrd.XL_CELL_BOOLEAN:
            return Cell(str(bool(cell.value)).upper())
        case xlrd.XL_CELL_ERROR:
            return Cell(xlrd.error_text_from_code[cell.value])
    return Cell(cell.value)
