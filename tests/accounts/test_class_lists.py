import datetime
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from facedown.core.errors import BadInput
from facedown.core.sheets import Column, as_csv, as_xlsx, read_sheet
from facedown.rooms.accounts.class_list import read_class_list

CHINESE = ["张伟", "李娜", "王芳芳", "陈鑫"]
RUSSIAN = ["Иван Петров", "Анна Ёлкина", "Римский-Корсаков Н. А."]


def read(content, encoding=None):
    content = content.encode() if isinstance(content, str) else content
    return [(x.student_id, x.name) for x in read_class_list(content, encoding)]


def listing(names, header="student_id,name"):
    return "\r\n".join([header, *(f"00{n},{name}" for n, name in enumerate(names))])


def workbook(*sheets):
    """A cell is a value, or a value and its format."""
    book, out = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(row, 1):
                value, style = cell if isinstance(cell, tuple) else (cell, None)
                written = sheet.cell(number, column, value)
                written.number_format = style or written.number_format
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "student_id,name\n007,Ada Byron",
        "Student ID;NAME\r007;Ada  Byron\r",
        'sep=;\r\nname;student_id\r\n"Ada Byron" ;="007"\r\n',
        "Class 3, spring\n\nID\tStudent no.\tFull name\tRoom\n\n1\t007\tAda Byron\t5\n\t\t\t\n",
        'student_id, name\n\'007, "Ada\nByron"\nstudent_id, name\nTotal,1\n',
        "序号,学 号,姓\u3000名（必填）\n1,００７,Ada\u00a0Byron\n",
        "№;Номер зачётки;Фамилия;Имя\n1;007;Ada;Byron\n",
        "学籍番号,氏名 / Name\n007.0,Ada Byron\n",
        "Número d’alumne;Nom;Cognoms\n007;Ada;Byron\n",
        "student_id,name,surname\n007,Ada Byron,Byron\n",
    ],
)
def test_a_list_is_read_however_it_is_laid_out(text):
    assert read(text) == [("007", "Ada Byron")]


@pytest.mark.parametrize(
    ("names", "header", "encoding"),
    [
        *(
            (CHINESE + RUSSIAN, "student_id,name", encoding)
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
        ),
        (["José", "Núria"], "student_id,name", "utf-8"),
        (["Ada"], "学号,姓名", "utf-16-le"),
        (CHINESE, "student_id,name", "gbk"),
        (["喆堃"], "学号,姓名", "gbk"),
        (RUSSIAN, "student_id,name", "cp1251"),
        ([name.upper() for name in RUSSIAN], "student_id,name", "cp1251"),
        (["ЯН"], "ID,ФИО", "cp1251"),
        (["Ada"], "Класс 7\nstudent_id,name", "cp1251"),
        (["山田 太郎", "佐藤 さくら"], "student_id,name", "cp932"),
        (["Núria Puig", "Adrià Martí"], "student_id,name", "cp1252"),
    ],
)
def test_the_encoding_is_told_from_the_header_or_the_names(names, header, encoding):
    assert [name for _, name in read(listing(names, header).encode(encoding))] == names


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["ИВАН"], "cp1251"),
        (["谢伟"], "gbk"),  # These bytes are also valid UTF-8.
        (RUSSIAN[:1], "koi8-r"),
        (RUSSIAN, "cp866"),
        (["김민준", "이서연"], "cp949"),
        (["陳怡君", "林志豪"], "big5"),
        (["Dvořák", "Kovač"], "cp1250"),
    ],
)
def test_doubt_about_the_encoding_is_a_question(names, encoding):
    content = listing(names).encode(encoding)
    with pytest.raises(BadInput, match="--encoding"):
        read(content)
    assert [name for _, name in read(content, encoding)] == names


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("cp1251", "row 2.*garbled"), ("ascii", "Line 2 is not ascii"), ("hex", "not an encoding")],
)
def test_a_wrong_encoding_is_refused_even_when_it_is_named(encoding, cause):
    with pytest.raises(BadInput, match=cause):
        read(listing(["Анна"]), encoding)


def test_a_workbook_gives_ids_as_it_shows_them():
    ids = [(7, "000000"), 8.0, 102000000001, "009", '="010"', (1234, r"00\-000")]
    content = workbook([["Class 3"], [], [None, "学号", "姓名"], *([1, x, "Ada"] for x in ids)])
    assert [x for x, _ in read(content)] == ["000007", "8", "102000000001", "009", "010", "01-234"]


def test_every_sheet_with_the_header_is_read():
    header = ["student_id", "name"]
    assert read(workbook([header, [1, "Ada"]], [header, [2, "Bob"]])) == [
        ("1", "Ada"),
        ("2", "Bob"),
    ]
    with pytest.raises(BadInput, match='row 2 of the sheet "Sheet1" and row 3 of the sheet'):
        read(workbook([header, [1, "Ada"]], [header, [], [1, "Bob"]]))


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (123456789012345678, "rounded"),
        ((102000000000, "0.00E+00"), "rounded"),
        (datetime.date(2021, 3, 1), "turned into a date"),
        ("=A1+1", "no saved value"),
        ("#N/A", "formula's error"),
    ],
)
def test_an_id_that_excel_spoilt_is_refused_with_its_row(cell, cause):
    with pytest.raises(BadInput, match=f"row 3: .*{cause}"):
        read(workbook([["student_id", "name"], [1, "Ada"], [cell, "Bob"]]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Class\nstudent_id,name\ns1,Ada\n\nS1,Bob", '"s1" is in both row 3 and row 5'),
        ("student_id;name\n1,02E+11;Ada", "row 2: .*rounded"),
        ("student_id,name\n1,Ada\n,Bob", "row 3: The student id is missing"),
        ("student_id,name\n1,", "row 2: The name is missing"),
        ("student_id,name\n1,??", "row 2: The name was lost"),
        ("student_id,name\n1,NÃºria", "row 2: .*garbled"),
        ("student_id,name\n1,A\0da", "row 2: .*control characters"),
        ("student_id,name\n1,Byron, Ada", "row 2: It has more cells"),
        ('student_id,name,note\n1,Ada,"late\n2,Bob,', "row 2: A quote"),
        ("student_id,name,student_id,name\n1,Ada,2,Bob", "twice"),
        ("student_id,name\n", "no students"),
        ("student_id,mark\n1,5", "columns: student_id, name"),
        ("\n", "empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old \.xls"),
        (b"%PDF-1.7", "not a CSV"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content)


def test_a_workbook_that_unpacks_too_far_is_not_opened(monkeypatch):
    monkeypatch.setattr("facedown.core.sheets.LARGEST_FILE", 2**17)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(2**21))
    with pytest.raises(BadInput, match="at most 1 MB"):
        read(out.getvalue())


@given(st.sampled_from([b"", b"\xff\xfe", b"student_id,name\n1,"]), st.binary(max_size=30))
def test_any_bytes_are_a_list_or_a_refusal(start, rest):
    try:
        students = read(start + rest)
    except BadInput:
        return
    assert all(student_id and name for student_id, name in students)


@pytest.mark.parametrize("write", [as_csv, as_xlsx])
def test_what_is_written_reads_back(write):
    texts = ["007", "=1+1", "-2", "@A1", "x;=1+1", "'t Hooft", 'a "b", c', "张伟"]
    rows = read_sheet(write([["word"], *([x] for x in texts)]), [Column("word", ("word",))])
    assert [row.text("word") for row in rows] == texts
