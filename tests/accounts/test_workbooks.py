"""Workbooks other than the .xlsx that Excel usually writes."""

import io
import re
from zipfile import ZipFile

import pytest
import xlwt

from facedown.errors import BadInput
from facedown.spreadsheets import Column, read_sheet
from tests.accounts.test_class_lists import read, workbook

STUDENTS = [("00004821", "Jörg Müller"), ("102000000001", "张伟")]
ROWS = [["student_id", "name"], [(4821, "00000000"), "Jörg Müller"], [102000000001, "张伟"]]


def zipped(parts):
    out = io.BytesIO()
    with ZipFile(out, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def edited(content, *changes):
    with ZipFile(io.BytesIO(content)) as archive:
        before = {name: archive.read(name).decode() for name in archive.namelist()}
    after = before
    for old, new in changes:
        after = {name: re.sub(old, new, text) for name, text in after.items()}
    assert after != before
    return zipped(after)


def xls(rows):
    book, out = xlwt.Workbook(), io.BytesIO()
    sheet, hidden = book.add_sheet("Class"), book.add_sheet("Last year")
    hidden.visibility = 1
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            value, style = cell if isinstance(cell, tuple) else (cell, "General")
            for each in (sheet, hidden):
                each.write(number, column, value, xlwt.easyxf(num_format_str=style))
    book.save(out)
    return out.getvalue()


def ods(*rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    blank = '<table:table-cell table:number-columns-repeated="16000"/>'
    table = "".join(f"<table:table-row>{''.join(row)}{blank}</table:table-row>" for row in rows)
    table += f'<table:table-row table:number-rows-repeated="1048000">{blank}</table:table-row>'
    content = f"""<office:document-content {spaces}>
      <office:automatic-styles>
        <style:style style:name="ta2"><style:table-properties table:display="false"/></style:style>
      </office:automatic-styles>
      <office:body><office:spreadsheet>
        <table:table table:name="Class">{table}</table:table>
        <table:table table:name="Last year" table:style-name="ta2">{table}</table:table>
      </office:spreadsheet></office:body>
    </office:document-content>"""
    return zipped({"content.xml": content})


def cell(shown, kind="string", value=""):
    stored = f'office:value-type="{kind}" office:value="{value}"'
    return f"<table:table-cell {stored}><text:p>{shown}</text:p></table:table-cell>"


HEADER = [cell("student_id"), cell("name")]


def test_an_xls_file_gives_ids_as_it_shows_them():
    assert read(xls(ROWS)) == STUDENTS


def test_an_ods_file_gives_ids_as_it_shows_them():
    first = [cell("00004821", "float", 4821), cell("Jörg<text:s/><text:span>Müller</text:span>")]
    second = [cell("102,000,000,001", "float", 102000000001), cell("张伟")]
    assert read(ods(HEADER, first, second)) == STUDENTS


def test_strict_open_xml_is_read():
    usual = r"http://schemas\.openxmlformats\.org/(spreadsheetml|officeDocument)/2006/"
    assert read(edited(workbook(ROWS), (usual, r"http://purl.oclc.org/ooxml/\1/"))) == STUDENTS


def test_an_empty_fill_spoils_nothing():
    assert read(edited(workbook(ROWS), ("<fill>.*?</fill>", "<fill/>"))) == STUDENTS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (xls([ROWS[0], [(44256, "yyyy-mm-dd"), "Ada"]]), "row 2: .*turned into a date"),
        (xls([ROWS[0], [123456789012345678, "Ada"]]), "row 2: .*rounded"),
        (xls(ROWS)[:700], "damaged"),
        (ods(HEADER, [cell("01.03.21", "date"), cell("Ada")]), "row 2: .*turned into a date"),
        (ods(HEADER, [cell("1.02E+11", "float", 1.02e11), cell("Ada")]), "row 2: .*rounded"),
        (zipped({"content.xml": "<cut"}), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_spoilt_workbook_is_refused_with_its_cause(content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content)


def test_a_strangers_xls_file_is_not_opened():
    with pytest.raises(BadInput, match=r"old \.xls"):
        read_sheet(xls(ROWS), [Column("name", ("name",))], upload_limit=2**20)
