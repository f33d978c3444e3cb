"""Which student of the class list each submission goes to."""

import unicodedata

import pytest

from facedown.errors import BadInput
from tests.grading.sites import (
    Person,
    canvas_gradebook,
    class_file,
    matched,
    moodle_gradebook,
    moodle_worksheet,
)

NIA, PER = Person(1, "Nia", "Okafor"), Person(2, "Per", "Holm")
WEI, OTHER_WEI = Person(3, "Wei", "Li"), Person(4, "Wei", "Li")
JOSÉ, JOSE = Person(5, "José", "García"), Person(6, "Jose", "Garcia")
CLASS = [
    *(NIA, PER, WEI, OTHER_WEI, JOSÉ, JOSE),
    Person(7, "Núria", "Solà i Puig"),
    Person(8, "Seán", "O'Brien"),
    Person(9, "Анна", "Ёлкина"),
    Person(10, "明", "李"),
    Person(11, "राम", "कुमार"),
    Person(12, "रमा", "कुमार"),
]
PLAIN = [["row", "student_id", "name", "email"]]
PLAIN += [[x.number, x.student_id, x.sortable_name, x.mail] for x in CLASS]


def authors(rows):
    return {x.submission.source.split("/")[0]: x.student_id for x in rows if x.submission}


def doubted(rows):
    return [x.student_id for x in rows if x.doubt and x.student]


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("004801.py", 1),
        ("4801.py", 1),
        ("００４８０１.py", 1),
        ("hw2_004801_final.py", 1),
        ("wei_li_004804.py", 4),
        ("U2X.py", 2),
        ("u2x@example.edu/bot.py", 2),
        ("Okafor, Nia.py", 1),
        ("nia_okafor_bot_v2.py", 1),
        ("NiaOkafor.py", 1),
        ("José García.py", 5),
        (unicodedata.normalize("NFD", "José García.py"), 5),
        ("nuria-sola-i-puig.py", 7),
        ("Seán OBrien_7008_assignsubmission_file/bot.py", 8),
        ("Елкина Анна.py", 9),
        ("李明.py", 10),
        ("明 李_7010_assignsubmission_file/bot.py", 10),
        ("रमा कुमार.py", 12),
        ("okafornia_50301_900_bot.py", 1),
        ("HW 1_u4x_attempt_2026-03-01-10-00-00_bot.py", 4),
    ],
)
def test_a_submission_goes_to_the_one_student_whom_its_name_can_mean(tmp_path, name, number):
    rows = matched(tmp_path, class_file(tmp_path, PLAIN), [name])
    assert [x.student_id for x in rows if x.submission] == [CLASS[number - 1].student_id]
    assert (len(rows), doubted(rows)) == (len(CLASS), [])


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("Wei Li.py", [3, 4]),
        ("Li Wei_7003_assignsubmission_file/bot.py", [3, 4]),
        ("Jose Garcia.py", [5, 6]),
        ("nia.py", [1]),
        ("Núria Solà.py", [7]),
        ("Nia Okafor Smith.py", [1]),
        ("nia_okafor_004805.py", [1, 5]),
        ("HW 1_niaokafor_attempt_2026-03-01-10-00-00_bot.py", [1]),
    ],
)
def test_a_name_that_settles_nothing_gets_its_own_row_and_a_cure(tmp_path, name, numbers):
    *students, own = matched(tmp_path, class_file(tmp_path, PLAIN), [name, "004802.py"])
    ids = [CLASS[number - 1].student_id for number in numbers]
    assert [x.student_id for x in students if x.submission] == [PER.student_id]
    assert (own.student, own.student_id, doubted(students)) == (None, "", ids)
    assert all(text in own.doubt for text in (name.split("/")[0], *ids, "their student id"))


@pytest.mark.parametrize("name", ["bot_1.py", "Nia Smith_7001_assignsubmission_file/bot.py"])
def test_nobody_gets_a_zero_while_a_bot_may_be_theirs_under_another_name(tmp_path, name):
    file = class_file(tmp_path, moodle_gradebook([NIA, PER, WEI]))
    rows = matched(tmp_path, file, [name, PER.moodle_file()])
    assert doubted(rows) == [NIA.student_id, WEI.student_id]
    assert f"{name.split('/')[0]} is by nobody on the class list" in rows[0].doubt


def test_a_stray_file_that_is_no_bot_holds_up_no_grade(tmp_path):
    rows = matched(tmp_path, class_file(tmp_path, PLAIN), ["notes.pdf", "004802.py"])
    assert (doubted(rows), rows[-1].name) == ([], "notes")


def test_a_year_in_a_file_name_is_no_student_id(tmp_path):
    file = class_file(tmp_path, [["id", "name"], ["2025", "Ada Byron"], ["2026", "Bo Chen"]])
    rows = matched(tmp_path, file, ["2025.py", "homework_2026.py"])
    assert authors(rows) == {"2025.py": "2025", "homework_2026.py": ""}


def test_a_student_with_two_submissions_gets_neither_until_the_teacher_chooses(tmp_path):
    rows = matched(tmp_path, class_file(tmp_path, PLAIN), ["004801.py", "Nia Okafor.py"])
    assert (authors(rows), doubted(rows)) == ({"004801.py": "", "Nia Okafor.py": ""}, ["004801"])
    assert "004801.py, Nia Okafor.py. Take out" in rows[0].doubt


@pytest.mark.parametrize("site", ["canvas", "moodle"])
def test_a_sites_own_ids_tell_namesakes_apart_even_from_one_who_has_left(tmp_path, site):
    people = [NIA, WEI, OTHER_WEI]
    export = canvas_gradebook(people, {}) if site == "canvas" else moodle_worksheet(people)
    name = Person.canvas_file if site == "canvas" else Person.moodle_file
    rows = matched(
        tmp_path, class_file(tmp_path, export), map(name, [OTHER_WEI, NIA._replace(number=9)])
    )
    found = [(x.student_id, x.submission is not None, x.doubt is not None) for x in rows]
    assert found == [
        ("004801", False, False),
        ("004803", False, False),
        ("004804", True, False),
        ("", True, True),
    ]


def test_namesakes_in_moodles_gradebook_are_sent_to_the_worksheet(tmp_path):
    file = class_file(tmp_path, moodle_gradebook([NIA, WEI, OTHER_WEI]))
    rows = matched(tmp_path, file, [NIA.moodle_file(), WEI.moodle_file()])
    assert doubted(rows) == ["004803", "004804"]
    assert "grading worksheet" in rows[-1].doubt


def test_a_student_without_the_usual_id_has_their_next_best(tmp_path):
    export = canvas_gradebook([NIA, PER], {})
    export[4][2] = ""
    rows = matched(tmp_path, class_file(tmp_path, export), [PER.canvas_file()])
    assert [x.student_id for x in rows] == [NIA.student_id, PER.login]


@pytest.mark.parametrize(
    ("titles", "participant", "status"),
    [
        ("Identifier,Full name,Email address,Status", "Participant ", "Submitted - 1 day late"),
        (
            "Identificador,Nom complet,Adreça electrònica,Estat",
            "Participant",
            "Tramesa - 1 dia tard",
        ),
        (
            "Идентификатор,Полное имя,Адрес электронной почты,Статус",
            "Участник",
            "Ответы для оценки - Срок выполнения закончился 1 дн. назад",
        ),
        ("ID,フルネーム,メールアドレス,ステータス", "参加者", "提出済み - 1 日 遅く提出"),
        ("标识符,全名,电子邮件地址,状态", "参与人", "已提交请评分 - 迟1 天"),
    ],
)
def test_a_worksheet_tells_who_was_late_in_each_language(tmp_path, titles, participant, status):
    lines = [titles.split(",")]
    for person, said in ((WEI, status), (OTHER_WEI, status.partition(" - ")[0])):
        lines.append([participant + person.participant, person.full_name, person.mail, said])
    rows = matched(
        tmp_path, class_file(tmp_path, lines), [WEI.moodle_file(), OTHER_WEI.moodle_file()]
    )
    assert [(x.student_id, x.submission.late) for x in rows] == [
        (WEI.mail, True),
        (OTHER_WEI.mail, False),
    ]


def test_the_list_of_another_class_is_refused_before_everyone_gets_a_zero(tmp_path):
    with pytest.raises(BadInput, match="No submission is by a student in"):
        matched(tmp_path, class_file(tmp_path, moodle_worksheet([PER])), [NIA.moodle_file()])


def test_a_sites_id_in_two_rows_is_refused(tmp_path):
    export = canvas_gradebook([NIA, PER], {})
    export[4][1] = NIA.canvas_id
    with pytest.raises(BadInput, match="both row 4 and row 5"):
        matched(tmp_path, class_file(tmp_path, export), [NIA.canvas_file()])
