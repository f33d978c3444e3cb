"""Canvas's and Moodle's exports, written back with grades."""

import pytest

from facedown.errors import BadInput
from facedown.grading.class_file import ClassRow, load_class_file
from facedown.grading.write_back import open_export
from facedown.spreadsheets import as_xlsx
from tests.grading.sites import (
    EXPORT_TIME,
    Person,
    as_rows,
    canvas_gradebook,
    class_file,
    moodle_gradebook,
    moodle_worksheet,
)

PEOPLE = [Person(1, "Nia", "Okafor"), Person(2, "Per", "Holm"), Person(3, "Анна", "Ёлкина")]
QUIZ = {"Quiz (11)": ["5.00", "4.00", "3.50", "EX"]}


def filled(file, column=None, points=None, grades=(85, 0, None), handed=(True, False, True)):
    rows = [
        ClassRow(x.student_id, x.name, x, object() if has_handed else None)
        for x, has_handed in zip(file.students, handed, strict=True)
    ]
    return open_export(file, column, points).filled(zip(rows, grades, strict=True))


def last_column(content, separator=","):
    return [row[-1] for row in as_rows(content, separator)]


def test_canvas_gets_its_students_and_one_assignment_scaled_to_its_points(tmp_path):
    file = class_file(tmp_path, canvas_gradebook(PEOPLE, QUIZ | {"Bot homework (12)": ["20.00"]}))
    content, notes = filled(file)
    assert content.decode().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Bot homework (12)",
        "    Points Possible,,,,,20.00",
        '"Okafor, Nia",50301,004801,u1x,CS1,17.00',
        '"Holm, Per",50302,004802,u2x,CS1,0.00',
        '"Ёлкина, Анна",50303,004803,u3x,CS1,',
    ]
    assert notes == ['canvas.csv has the grades in the column "Bot homework (12)", out of 20.']


@pytest.mark.parametrize(
    ("assignments", "column", "title"),
    [
        ({"Homework 3 (12)": ["20.00"]}, None, "Homework 3 (12)"),
        (QUIZ, None, "Facedown"),
        (QUIZ | {"Exam (12)": ["20.00"]}, None, "Facedown"),
        ({"Bot 1 (11)": ["5.00"], "Bot 2 (12)": ["5.00"]}, None, "Facedown"),
        ({"Bot (11)": ["5.00", "4.00"]}, None, "Facedown"),
        ({"Facedown (11)": ["5.00", "4.00"]}, None, "Facedown 2"),
        (QUIZ | {"Exam (12)": ["20.00"]}, "exam", "Exam (12)"),
        (QUIZ | {"Exam (12)": ["20.00"]}, "12", "Exam (12)"),
        (QUIZ, "Pig's Tail", "Pig's Tail"),
    ],
)
def test_an_assignment_is_filled_in_only_if_it_is_named_or_evident(
    tmp_path, assignments, column, title
):
    content, notes = filled(class_file(tmp_path, canvas_gradebook(PEOPLE, assignments)), column)
    is_new = title not in assignments
    assert last_column(content)[:3] == [
        title,
        *(["100.00", "85.00"] if is_new else ["20.00", "17.00"]),
    ]
    assert ("--column" in notes[0]) == is_new


@pytest.mark.parametrize(
    ("marks", "expected", "named"),
    [
        (
            ["EX", "N/A", "3.00"],
            ["EX", "N/A", "3.00"],
            "keep the mark that they had: Okafor, Nia, Holm",
        ),
        (["", "9.00", ""], ["17.00", "9.00", ""], "keep the mark that they had: Holm, Per."),
        (["2.00", "0.00", ""], ["17.00", "0.00", ""], "are replaced: Okafor, Nia."),
    ],
)
def test_only_a_graded_submission_replaces_a_mark_and_never_an_excuse(
    tmp_path, marks, expected, named
):
    file = class_file(tmp_path, canvas_gradebook(PEOPLE, {"Bot (12)": ["20.00", *marks]}))
    content, [_where, note] = filled(file, "Bot")
    assert (last_column(content)[2:], named in note) == (expected, True)


@pytest.mark.parametrize(
    ("separator", "possible", "written", "mark"),
    [
        (";", "12,50", ";", "10,62"),
        (";", "1.000,00", ";", "850,00"),
        ("\t", "1,000.00", ",", "850.00"),
    ],
)
def test_the_separator_and_decimal_mark_stay_if_canvas_reads_them(
    tmp_path, separator, possible, written, mark
):
    file = class_file(tmp_path, canvas_gradebook(PEOPLE, {"Bot (12)": [possible]}), separator)
    assert last_column(filled(file)[0], written)[1:3] == [possible, mark]


def test_canvas_may_have_two_columns_of_names(tmp_path):
    export = [["LastName", "FirstName", "ID", "SIS Login ID", "Section", "Notes", "Bot (12)"]]
    export += [["    Points Possible", "", "", "", "", "", "10.00"]]
    export += [[x.surname, x.given, x.canvas_id, x.login, "CS1", "shy", ""] for x in PEOPLE]
    assert as_rows(filled(class_file(tmp_path, export))[0])[1:3] == [
        ["    Points Possible", "", "", "", "", "10.00"],
        ["Okafor", "Nia", "50301", "u1x", "CS1", "8.50"],
    ]


@pytest.mark.parametrize(
    ("maximum", "marks"), [("20.00", ["17.00", "0.00", ""]), ("10,00", ["8,50", "0,00", ""])]
)
def test_moodles_worksheet_changes_only_in_its_grades(tmp_path, maximum, marks):
    export = moodle_worksheet(PEOPLE, maximum)
    content, _notes = filled(class_file(tmp_path, export, ";"))
    for row, mark in zip(export[1:], marks, strict=True):
        row[5] = mark
    assert as_rows(content) == export


def test_moodles_gradebook_gets_a_new_column_as_it_tells_no_maximum(tmp_path):
    export = moodle_gradebook(PEOPLE)
    content, _notes = filled(class_file(tmp_path, export, "\t"))
    for row, mark in zip(export, ["Facedown", "85.00", "0.00", "-"], strict=True):
        row.insert(-1, mark)
    assert as_rows(content, "\t") == export


@pytest.mark.parametrize("column", [None, "Bot", "Assignment: Bot", "Assignment: Bot (Real)"])
def test_an_item_of_moodles_gradebook_is_filled_in_when_its_points_are_given(tmp_path, column):
    items = ("Quiz: Sets (Real)", "Assignment: Bot (Real)", "Assignment: Bot (Percentage)")
    (tmp_path / "class.xlsx").write_bytes(as_xlsx(moodle_gradebook(PEOPLE, items)))
    content, _notes = filled(load_class_file(tmp_path / "class.xlsx"), column, 10)
    assert [row[5:] for row in as_rows(content)[1:]] == [
        ["7.50", mark, "-", EXPORT_TIME] for mark in ("8.50", "0.00", "-")
    ]


def test_moodles_gradebook_is_known_without_its_last_column(tmp_path):
    export = [row[:-1] for row in moodle_gradebook(PEOPLE)]
    content, _notes = filled(class_file(tmp_path, export), "Bot", 10)
    assert last_column(content) == ["Assignment: Bot (Real)", "8.50", "0.00", "-"]


def test_moodles_gradebook_is_known_in_any_language_and_a_plain_list_is_no_export(tmp_path):
    export = moodle_gradebook(PEOPLE)
    export[0] = [
        "名",
        "姓",
        "IDナンバー",
        "所属組織",
        "メールアドレス",
        "小テスト: 集合 (実データ)",
        "課題: ボット (実データ)",
        "最終ダウンロード日時",
    ]
    assert (
        open_export(class_file(tmp_path, export), None, 10).assignment.title
        == "課題: ボット (実データ)"
    )
    plain = [["name", "student id"], *([x.full_name, 2026000000 + x.number] for x in PEOPLE)]
    assert open_export(class_file(tmp_path, plain), None, None) is None


@pytest.mark.parametrize(
    ("export", "column", "points", "message"),
    [
        (moodle_gradebook(PEOPLE), "Bot", None, "Give that with --points"),
        (moodle_worksheet(PEOPLE), None, 10, "is out of 20 in the export"),
        (canvas_gradebook(PEOPLE, {"Bot (1)": ["0.00"]}), "Bot", None, "Give that with --points"),
        (
            canvas_gradebook(PEOPLE, {"Bot (1)": ["5"], "Bot (2)": ["5"]}),
            "Bot",
            None,
            r"Bot \(1\), Bot \(2\)",
        ),
        (
            [
                ["Identifier", "Full name", "Grade", "Scale"],
                ["Participant 1", "Ada", "", "Bad\nGood"],
            ],
            None,
            None,
            "scale",
        ),
    ],
)
def test_what_would_need_a_guess_is_refused_with_its_cure(
    tmp_path, export, column, points, message
):
    with pytest.raises(BadInput, match=message):
        open_export(class_file(tmp_path, export), column, points)
