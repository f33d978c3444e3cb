import pytest

from facedown.accounts import passwords
from facedown.classroom.classes.reading import LARGEST_LIST, Choices, read_list
from facedown.spreadsheets import as_xlsx

ANN_AND_BO = [("007", "Ann Lee"), ("012", "Bo Li")]
NAMES_ALONE = [("", "Ann Lee"), ("", "Bo Li")]


@pytest.fixture
def send(site, teacher, class_id):
    def send(content, step="", language="en", **choices):
        content = content.encode() if isinstance(content, str) else content
        headers = teacher.headers | {"Accept-Language": language}
        path = f"/api/classes/{class_id}/list{step}"
        return site.client.post(path, content=content, params=choices, headers=headers)

    return send


@pytest.fixture
def roster(teacher, class_id):
    return lambda: teacher.see(f"/classes/{class_id}/students")["students"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"Group 2\n\nSurname;First name;ID number\nAnn;Lee;007\nBo;Li;012\n", ANN_AND_BO),
        (b"Kuerzel;Person\n007;Ann Lee\n012;Bo Li\n", ANN_AND_BO),
        (b"007, Ann Lee\n\n012, Bo Li", ANN_AND_BO),
        (b"1\tAnn\tLee\t007\r\n2\tBo\tLi\t012\r\n", ANN_AND_BO),
        (as_xlsx(ANN_AND_BO), ANN_AND_BO),
        (as_xlsx([("Kuerzel", "Person"), *ANN_AND_BO]), ANN_AND_BO),
        (b"Ann Lee\nBo Li\n", NAMES_ALONE),
        (b"Ann, Lee\nBo Li\n", NAMES_ALONE),
        (b"No.,Name,Group\n1,Ann Lee,A1\n2,Bo Li,A1\n", NAMES_ALONE),
        (
            b"Ann Lee,1.5.2007,paid\nBo Li,2.6.2007,paid\nCy,3.7.2007,paid",
            [*NAMES_ALONE, ("", "Cy")],
        ),
        (b"Cher", [("", "Cher")]),
        (b"login,Pupil,password\nann,Ann Lee,first one\n", [("ann", "Ann Lee")]),
        (b"Name,Password\nAnn Lee,secret1\nBo Li,secret2\n", NAMES_ALONE),
        (b"Name,Score\nAnn Lee,7.5\nBo Li,9\n", NAMES_ALONE),
    ],
    ids=range(14),
)
def test_columns_are_guessed_with_or_without_titles_and_ids(content, expected):
    reading = read_list(content, Choices())
    assert reading.fault is None
    assert [(x.student_id, x.name) for x in reading.students] == expected


@pytest.mark.parametrize("last", ["", "a1"])
def test_a_missing_or_repeated_id_is_a_fault_even_in_a_guessed_column(last):
    content = f"Kuerzel,Person\na1,Ann\na2,Bo\n{last},Cy\n".encode()
    assert "row 4" in read_list(content, Choices()).fault


def test_a_preview_changes_nothing_and_its_columns_can_be_corrected(send, roster):
    content = "ID,Badge,Name,Known as\n1,b7,Ann Lee,Annie\n"
    preview = send(content, "/preview").json()
    assert [x["title"] for x in preview["columns"]] == ["ID", "Badge", "Name", "Known as"]
    assert (preview["id_column"], preview["name_columns"]) == ("ID", ["Name"])
    assert roster() == []
    assert send(content, id_column="Badge", name_column="Known as").status_code == 204
    assert [(x["student_id"], x["name"]) for x in roster()] == [("b7", "Annie")]


def test_a_fault_leaves_the_columns_to_choose_from_and_names_no_flag(send, roster):
    content = "ID,Badge,Name\n1,b7,Ann\n,b8,Bo\n"
    preview = send(content, "/preview").json()
    assert preview["fault"] == 'In row 3: The student id is missing from the column "ID".'
    assert len(preview["columns"]) == 3
    assert send(content).json()["detail"] == preview["fault"]
    assert "--" not in send(content, "/preview", id_column="Absent").json()["fault"]
    assert roster() == []


def test_the_encoding_can_be_corrected(send):
    content = "id,name\n7,Иван Петров\n".encode("cp866")
    assert (
        send(content, "/preview", encoding="cp866").json()["students"][0]["name"] == "Иван Петров"
    )


@pytest.mark.parametrize("content", [b"", b",,\n", b"%PDF-1.7", b"PK\x03\x04", b"a\x00b\nc"])
def test_what_is_no_list_is_refused(send, content):
    assert send(content).status_code == 422


def test_lists_past_the_limits_are_refused(send):
    assert send(b"x" * (LARGEST_LIST + 1)).status_code == 413
    assert "2000" in send("Ann\n" * 2001).json()["detail"]


def test_600_students_need_no_hashing_and_a_second_import_adds_nobody(send, roster, monkeypatch):
    monkeypatch.setattr(passwords, "hashed", None)
    content = "id,name\n" + "".join(f"s{n},Student {n}\n" for n in range(600))
    assert send(content).status_code == 204
    first = roster()
    assert len({x["nickname"] for x in first}) == 600
    assert send(content).status_code == 204
    assert roster() == first


def test_namesakes_without_ids_get_an_account_each_and_only_once(send, roster, school):
    outsider = school.student("Ann Lee")
    send("Ann Lee\nAnn Lee\n")
    send("ann lee\nAnn Lee\nBo Li\n")
    assert [x["name"] for x in roster()] == ["Ann Lee", "Ann Lee", "Bo Li"]
    assert outsider.see("/classes")["classes"] == []


def test_a_password_in_the_list_signs_in(send, site):
    send("id,name,password\n7,Ann,first one\n")
    reply = site.client.post("/api/sessions", json={"student_id": "7", "password": "first one"})
    assert reply.json()["name"] == "Ann"


@pytest.mark.parametrize(
    ("choice", "in_class", "name"),
    [
        ({}, False, "Ann"),
        ({"other_name": "keep"}, True, "Ann"),
        ({"other_name": "rename"}, True, "Eve"),
    ],
)
def test_an_account_of_another_name_changes_only_if_asked(send, school, choice, in_class, name):
    ann = school.student("Ann", student_id="a7")
    (entry,) = send("id,name\nA7,Eve\n", "/preview").json()["students"]
    assert (entry["status"], entry["account_name"]) == ("other_name", "Ann")
    send("id,name\nA7,Eve\n", **choice)
    assert (bool(ann.see("/classes")["classes"]), ann.see("/me")["name"]) == (in_class, name)


def test_a_list_renames_no_teacher_and_leaves_out_the_own_one(send, school, class_id, roster):
    school.teacher("Tom"), school.student("Ann"), school.student("Bo", class_id)
    content = "id,name\ntess,Tess\ntom,Mallory\nann,Ann\nbo,Bo\ncy,Cy\n"
    statuses = [x["status"] for x in send(content, "/preview").json()["students"]]
    assert statuses == ["teacher", "other_name", "existing", "member", "new"]
    send(content, other_name="rename")
    assert [x["name"] for x in roster()] == ["Ann", "Bo", "Cy", "Tom"]
