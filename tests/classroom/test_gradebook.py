import csv
import io

import pytest
from openpyxl import load_workbook

from facedown.i18n import _, use_language
from tests.classroom.assigning import BEAT, DEAL, assign, start, store_loss, win
from tests.classroom.assigning import no_reviews as no_reviews
from tests.server.site import SHORT_GAMES, play_on
from tests.tables.clustered.cluster import eventually

FORMULA = '=HYPERLINK("x")<b>'


@pytest.fixture
def book(school, teacher):
    class_id = school.new_class(teacher, "Класс")
    school.site.sql("update classes set name = ?", '../"Класс"; 1')
    ada = school.student("Ada", class_id, "007")
    school.student(FORMULA, class_id, "1e5")
    school.guest("Ada", class_id)
    for task in (BEAT, DEAL):
        win(ada, start(ada, assign(teacher, class_id, task, title="+SUM(A1)")), loss=0.125)
    return f"/classes/{class_id}/gradebook"


def test_a_workbook_has_ids_and_names_as_text_and_marks_as_numbers(teacher, book):
    sheet = load_workbook(io.BytesIO(teacher.get(f"{book}.xlsx").content)).active
    header, *rows = sheet.values
    titles = ("+SUM(A1): Done", "+SUM(A1) (2): Result", "+SUM(A1) (2): Loss a move")
    assert header == ("Student id", "Name", "Guest", *titles)
    assert sorted(rows, key=str) == [
        ("007", "Ada", None, 1, 1, 0.125),
        ("1e5", FORMULA, None, 0, None, None),
        (None, "Ada", "yes", 0, None, None),
    ]
    assert {cell.data_type for row in sheet.iter_rows() for cell in row} == {"s", "n"}


def test_a_csv_file_has_no_formula_a_safe_name_and_the_teachers_language(site, teacher, book):
    reply = site.client.get(f"/api{book}.csv", headers=teacher.headers | {"Accept-Language": "ru"})
    header, *rows = csv.reader(io.StringIO(reply.content.decode("utf-8-sig")))
    with use_language("ru"):
        assert header[0] == _("Student id") != "Student id"
    assert ["007", "Ada", "", "1", "1", "0.125"] in rows
    assert not [cell for row in (header, *rows) for cell in row if cell.startswith(("=", "+"))]
    assert teacher.see(book)["file_name"] == "Gradebook-Класс-1"
    assert reply.headers["Content-Disposition"].endswith("%D1%81-1.csv")


def test_a_loss_is_in_the_unit_that_reviews_show(site, school, teacher, class_id):
    ada = school.student("Ada", class_id)
    task = assign(teacher, class_id, DEAL, game="seabattle", options=SHORT_GAMES["seabattle"])
    play_on(table := start(ada, task), ada)
    store_loss(site, table, 0.0125)
    book = teacher.see(f"/classes/{class_id}/gradebook")
    assert book["columns"][1]["heading"] == "Homework: Loss a move (%)"
    assert book["students"][0]["marks"][1] == 1.25


def test_an_event_has_points_and_a_place_for_those_who_played(site, school, teacher, class_id):
    ada, _absent = school.student("Ada", class_id), school.student("Bob", class_id)
    events = f"/classes/{class_id}/events"
    with ada.socket(events):
        teacher.post(events, game="hitblow", minutes=5, kind="shared")
        eventually(lambda: site.sql("select * from entries"))
        table = win(ada, f"/tables/{site.sql('select id from tables')[0][0]}")
        eventually(lambda: site.sql("select * from event_games where verdict is not null"))
    early = teacher.see(f"/classes/{class_id}/gradebook")
    assert (early["students"][0]["marks"], early["pending"]) == ([2, None, None], 1)
    store_loss(site, table, 0.5)
    book = teacher.see(f"/classes/{class_id}/gradebook")
    assert book["columns"][0]["heading"] == "Live event 2027-01-15: Points"
    assert [x["marks"] for x in book["students"]] == [[2, 1, 0.5], [None] * 3]


def test_a_student_whose_only_game_was_stopped_has_no_place(site, school, teacher, class_id):
    events = f"/classes/{class_id}/events"
    with school.student("Ada", class_id).socket(events):
        teacher.post(events, game="hitblow", minutes=5, kind="shared")
        eventually(lambda: site.sql("select * from entries"))
        site.sql("update events set ends = 0, closes = 0")
        eventually(lambda: site.sql("select * from event_games where verdict is not null"))
    book = teacher.see(f"/classes/{class_id}/gradebook")
    assert book["students"][0]["marks"] == [0, None, None]
