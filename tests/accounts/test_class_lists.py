import datetime
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from facedown.accounts.class_list import read_class_list
from facedown.errors import BadInput
from facedown.spreadsheets import Column, as_csv, as_xlsx, read_sheet

CHINESE = ["张伟", "李娜", "王芳芳", "陈鑫"]
RUSSIAN = ["Иван Петров", "Анна Ёлкина", "Римский-Корсаков Н. А."]


def read(content, *options, **titles):
    content = content.encode() if isinstance(content, str) else content
    return [(x.student_id, x.name) for x in read_class_list(content, *options, **titles).students]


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
    ("text", "name"),
    [
        ("id,last_name,first_name\n1,Martin,Martina", "Martin Martina"),
        ("id,name,surname\n1,Martina,Martin", "Martina Martin"),
        ("id,name,surname\n1,Lee,Lee", "Lee Lee"),
        ("id,Nom,Cognoms\n1,Joan Martí,Martí", "Joan Martí Martí"),
        ("id,Фамилия,Имя,Отчество\n1,Иван,Иванка,Иванова", "Иван Иванка Иванова"),
        ("id,姓,名\n1,林,林林", "林 林林"),
        ("id,姓名,姓\n1,张伟,张", "张伟"),
        ("id,Full name,Last name\n1,Ada Byron,BYRON", "Ada Byron"),
        ("id,Фамилия Имя,Фамилия,Отчество\n1,Ким Ян,Ким,Ильич", "Ким Ян Ильич"),
    ],
)
def test_a_surname_is_left_out_only_where_a_full_name_has_it(text, name):
    assert read(text) == [("1", name)]


CANVAS = f"""Student,ID,SIS User ID,SIS Login ID,Section,Bot (8812)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Okafor, Nia",50311,00482113,nokafor,CS1-A,
"Student, Test",50399,,{"5e" * 20},CS1-A,
"""


@pytest.mark.parametrize(
    ("text", "student"),
    [
        (CANVAS, ("00482113", "Okafor, Nia")),
        (CANVAS.replace("Student, Test", "de prova, Alumne"), ("00482113", "Okafor, Nia")),
        (CANVAS.replace("00482113", ""), ("nokafor", "Okafor, Nia")),
        ("Last Name,First Name,Username,Student ID\nOkafor,Nia,noka,", ("noka", "Okafor Nia")),
        ("First name,ID number,Email address\nNia,,n@example.edu", ("n@example.edu", "Nia")),
        ("Identifier,Full name,Email address\nParticipant 5,Nia,n@x.edu", ("n@x.edu", "Nia")),
        ("identifier,github_username,github_id,name\n0048,nia-ok,7710,Nia", ("0048", "Nia")),
        ("identifier,github_username,github_id,name\n0048,,,", ("0048", "0048")),
        ("id,name\nt1,Test Student", ("t1", "Test Student")),
    ],
)
def test_a_course_sites_export_gives_its_students_under_their_own_ids(text, student):
    assert read(text) == [student]


def test_a_student_without_the_id_that_the_others_have_is_not_left_out():
    with pytest.raises(BadInput, match=r'row 6: .*column "SIS User ID".*--id-column'):
        read(CANVAS + '"Holm, Per",50312,,pholm,CS1-A,')


def test_columns_can_be_chosen_by_their_titles():
    assert read(CANVAS, id_title="sis login id") == [("nokafor", "Okafor, Nia")]
    text = "Nachname;Vorname;Kennung;ID\nMüller;Jörg;jm;1"
    assert read(text, None, "Kennung", ["Vorname", "Nachname"]) == [("jm", "Jörg Müller")]
    with pytest.raises(BadInput, match="columns: Kürzel, Vorname"):
        read(text, None, "Kürzel", ["Vorname"])


@pytest.mark.parametrize(
    ("text", "encoding", "blames_encoding"),
    [("Kennung,Wer\n1,Jörg", "utf-8", False), ("Логин;ФИО\n1;Иван Петров", "koi8-r", True)],
)
def test_a_missing_header_is_put_down_to_the_encoding_only_if_it_may_be(
    text, encoding, blames_encoding
):
    with pytest.raises(BadInput, match="--id-column") as refusal:
        read(text.encode(encoding))
    assert ("--encoding" in str(refusal.value)) == blames_encoding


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
        (["Ян"], "ID,ФИО", "cp1251"),
        (["Ada"], "Класс 7\nstudent_id,name", "cp1251"),
        (["山田 太郎", "佐藤 さくら"], "student_id,name", "cp932"),
        (["Núria Puig", "Adrià Martí"], "student_id,name", "cp1252"),
        (["Jörg Müller", "Françoise Côté", "Per Åkesson"], "student_id,name", "cp1252"),
        (["Nia Okafor"] * 300 + CHINESE, "student_id,name", "gbk"),
        (["Ra\u00adt"], "student_id,name", "utf-8"),
    ],
)
def test_the_encodings_of_our_languages_are_told_apart(names, header, encoding):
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
def test_any_encoding_is_read_when_it_is_named(names, encoding):
    assert [name for _, name in read(listing(names).encode(encoding), encoding)] == names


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
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "damaged"),
        (b"%PDF-1.7", "not a CSV"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content)


def test_a_workbook_that_unpacks_too_far_is_not_opened(monkeypatch):
    monkeypatch.setattr("facedown.spreadsheets.LARGEST_FILE", 2**17)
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
