import csv
import os
import sqlite3
from contextlib import closing, nullcontext

import pytest

from facedown.accounts.class_list import read_class_list
from facedown.accounts.service import RECHECK_AFTER
from facedown.cli import user_admin
from facedown.db.database import Database
from facedown.db.errors import StoreFailure, UnknownOutcome
from facedown.errors import BadInput
from tests.accounts.test_class_lists import CANVAS
from tests.accounts.test_signing_in import attempt, signed_in

NEW = "student_id,name\n009,=1+1\n010,张伟\n"


def ids(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection:
        return sorted(x for (x,) in connection.execute("SELECT student_id FROM accounts"))


def test_the_commands_import_list_and_reset(facedown, tmp_path):
    (tmp_path / "class.xlsx").write_bytes("学号;姓名\n007;张伟\n".encode("gbk"))
    assert facedown("users", "import", "class.xlsx").stdout.splitlines()[:3] == [
        'Student ids are from "学号", and names from "姓名".',
        'The names were read as: "张伟". If they are garbled, import again with --encoding.',
        "Added: 1. Renamed: 0. Unchanged: 0.",
    ]
    assert facedown("users", "list").stdout == "007\t张伟\n"
    refused = facedown("users", "reset", "7")
    assert refused.returncode == 2
    assert refused.stderr == 'facedown: No account has the student id "7".\n'


def test_the_commands_choose_columns_and_remove(facedown, tmp_path):
    (tmp_path / "class.csv").write_text("id,code,last,first\n1,ab,Byron,Ada\n")
    columns = ["--id-column", "code", "--name-column", "first", "--name-column", "last"]
    imported = facedown("users", "import", "class.csv", *columns).stdout
    assert imported.startswith('Student ids are from "code", and names from "first", "last".')
    assert facedown("users", "remove", "AB").stdout == "The account of Ada Byron (ab) is removed.\n"


def test_a_removed_student_is_signed_out_and_the_opponent_keeps_the_game(site, tmp_path):
    ada, bob = signed_in(site), signed_in(site, "s8", "bob-secret")
    path = ada.open(friend=bob)
    with pytest.raises(BadInput, match='student id "9"'):
        user_admin.remove(["007", "9"], f"sqlite:///{site.file}")
    assert ids(tmp_path) == ["007", "s8"]
    user_admin.remove(["007"], f"sqlite:///{site.file}")
    site.time += RECHECK_AFTER
    assert (ada.get("/me").status_code, attempt(site).status_code) == (401, 401)
    site.restart()
    assert [player["name"] for player in bob.see(path)["players"]] == ["Ada", "Bob"]


def test_a_class_that_has_another_columns_ids_gets_no_second_accounts(enrol, tmp_path):
    enrol('id,name\n50311,"Okafor, Nia"')
    with pytest.raises(BadInput, match=r'already has the id "50311".* --id-column "ID"'):
        enrol(CANVAS)
    assert ids(tmp_path) == ["50311"]


def test_a_list_without_a_name_renames_nobody(site, enrol):
    enrol("identifier,github_username,name\n007,,\n")
    assert attempt(site).json()["name"] == "Ada"


def test_an_import_tells_how_far_it_is(enrol, monkeypatch):
    told = []
    shown = nullcontext(lambda what, done, total: told.append((done, total)))
    monkeypatch.setattr(user_admin, "showing_progress", lambda quiet_seconds: shown)
    enrol(NEW)
    assert told == [(1, 2), (2, 2)]


def test_generated_passwords_are_private_safe_in_excel_and_work(site, enrol, tmp_path):
    enrol(NEW)
    out = tmp_path / "class-passwords.csv"
    assert out.read_bytes().startswith(b"\xef\xbb\xbf")
    assert os.name != "posix" or out.stat().st_mode & 0o777 == 0o600
    rows = list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == ["'=1+1", "张伟"]
    names = [attempt(site, row["student_id"], row["password"]).json()["name"] for row in rows]
    assert names == ["=1+1", "张伟"]


@pytest.mark.parametrize(
    ("student_id", "copies"), [("031902101", 2), ("102000000001", 2), ("3-12", 2), ("s01", 1)]
)
def test_ids_that_excel_would_change_are_also_given_in_a_workbook(
    enrol, tmp_path, student_id, copies
):
    enrol(f"student_id,name\n{student_id},Ada")
    files = tmp_path.glob("class-passwords.*")
    given = [read_class_list(file.read_bytes()).students[0][:3] for file in files]
    assert given == [(student_id, "Ada", given[0][2])] * copies


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_the_passwords_file_is_itself_a_class_list(site, enrol, tmp_path, name):
    enrol(NEW, "sqlite://", tmp_path / name)
    user_admin.import_list(tmp_path / name, f"sqlite:///{site.file}", None, None)
    first = read_class_list((tmp_path / name).read_bytes()).students[0]
    assert attempt(site, "009", first.password).json()["name"] == "=1+1"


def test_repeating_an_import_changes_nothing(enrol, any_database, tmp_path, capsys):
    enrol(NEW, any_database)
    before = {file: file.read_bytes() for file in tmp_path.glob("*.csv")}
    enrol(NEW, any_database)
    assert capsys.readouterr().out.endswith("Added: 0. Renamed: 0. Unchanged: 2.\n")
    assert {file: file.read_bytes() for file in tmp_path.glob("*.csv")} == before


def test_a_later_list_renames_but_resets_no_password(site, enrol, capsys):
    ada = signed_in(site)
    enrol("student_id,name,password\n007,Ada Byron,other\n")
    assert "007 is renamed from Ada to Ada Byron." in capsys.readouterr().out
    site.time += RECHECK_AFTER
    assert ada.see("/me")["name"] == "Ada Byron"
    assert attempt(site).status_code == 200


def test_no_file_is_written_over(enrol, tmp_path):
    taken = tmp_path / "class-passwords.csv"
    taken.write_text("earlier")
    with pytest.raises(BadInput, match="Nothing was imported"):
        enrol(NEW, out=taken)
    assert ids(tmp_path) == []
    enrol(NEW)
    assert taken.read_text() == "earlier"
    assert len(read_class_list((tmp_path / "class-passwords-2.csv").read_bytes()).students) == 2


def test_a_list_that_lost_its_zeros_makes_no_twins(site, enrol, tmp_path):
    with pytest.raises(BadInput, match='row 3: "Ada" already has the id "007"'):
        enrol("student_id,name\n9,Kim\n7,Ada\n")
    assert ids(tmp_path) == ["007", "s8"]


@pytest.mark.parametrize("lands", [False, True])
def test_the_passwords_are_kept_only_if_their_accounts_are(enrol, tmp_path, monkeypatch, lands):
    out, commit = tmp_path / "out.csv", Database.transaction

    async def failing(database, work):
        assert out.exists()
        if lands:
            await commit(database, work)
        raise StoreFailure("connection lost")

    monkeypatch.setattr(Database, "transaction", failing)
    if lands:
        enrol(NEW, out=out)
    else:
        with pytest.raises(BadInput, match="connection lost"):
            enrol(NEW, out=out)
    assert (out.exists(), ids(tmp_path)) == (lands, ["009", "010"] * lands)


def test_the_passwords_are_kept_while_their_accounts_may_yet_land(enrol, tmp_path, monkeypatch):
    async def unanswered(database, work):
        raise UnknownOutcome("no answer")

    monkeypatch.setattr(Database, "transaction", unanswered)
    with pytest.raises(BadInput, match="no answer"):
        enrol(NEW)
    assert (tmp_path / "class-passwords.csv").exists()
