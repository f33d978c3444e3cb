"""LibreOffice's .ods files, which store each cell's text as it is shown."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from facedown.spreadsheets.excel import date_cell, number_cell
from facedown.spreadsheets.grid import MOST_COLUMNS, Cell, Line, Sheet

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_SPACES = (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break")


def ods_sheets(archive: ZipFile) -> Iterator[Sheet]:
    document = ElementTree.fromstring(archive.read("content.xml"))
    hidden = {
        style.get(f"{_STYLE}name")
        for style in document.iterfind(f"*/{_STYLE}style/*[@{_TABLE}display='false']/..")
    }
    for table in document.iterfind(f"*/{_OFFICE}spreadsheet/{_TABLE}table"):
        if table.get(f"{_TABLE}style-name") not in hidden:
            yield table.get(f"{_TABLE}name", ""), _lines(table)


def _lines(table: Element) -> Iterator[Line]:
    number = 1
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[Cell] = []
        for cell in row:
            times = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            cells += [_cell(cell)] * min(times, MOST_COLUMNS - len(cells))
        times = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        # A row may repeat a million times. It is then blank, or refused at its first repeat.
        for repeat in range(min(times, 2)):
            yield number + repeat, cells
        number += times


def _cell(cell: Element) -> Cell:
    shown = "\n".join(map(_text, cell.iterfind(f"{_TEXT}p")))
    match cell.get(f"{_OFFICE}value-type"):
        case "date" | "time":
            return date_cell(shown)
        case "float" | "currency" | "percentage":
            style = re.sub(r"\d", "0", shown).replace(",", ".")  # 00004821 is in 00000000.
            return number_cell(float(cell.attrib[f"{_OFFICE}value"]), style)
    return Cell(shown or cell.get(f"{_OFFICE}string-value", ""))


def _text(element: Element) -> str:
    if element.tag in _SPACES:
        return " "
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
