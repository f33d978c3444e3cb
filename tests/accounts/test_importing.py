import csv
import os
import sqlite3
from contextlib import closing

import pytest

from facedown.cli import registry
from facedown.core.errors import BadInput
from facedown.rooms.accounts.class_list import read_class_list
from facedown.rooms.players import RECHECK_AFTER
from facedown.store.database import Database
from facedown.store.errors import StoreFailure
from tests.accounts.test_signing_in import attempt, signed_in

NEW = "student_id,name\n009,=1+1\n010,张伟\n"


def ids(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection:
        return sorted(x for (x,) in connection.execute("SELECT student_id FROM accounts"))


def test_the_commands_import_list_and_reset(facedown, tmp_path):
    (tmp_path / "class.xlsx").write_bytes("学号;姓名\n007;张伟\n".encode("gbk"))
    assert "Added: 1." in facedown("users", "import", "class.xlsx").stdout
    assert facedown("users", "list").stdout == "007\t张伟\n"
    refused = facedown("users", "reset", "7")
    assert refused.returncode == 2
    assert refused.stderr == 'facedown: No account has the student id "7".\n'


def test_generated_passwords_are_private_safe_in_excel_and_work(club, enrol, tmp_path):
    enrol(NEW)
    out = tmp_path / "class-passwords.csv"
    assert out.read_bytes().startswith(b"\xef\xbb\xbf")
    assert os.name != "posix" or out.stat().st_mode & 0o777 == 0o600
    rows = list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == ["'=1+1", "张伟"]
    names = [attempt(club, row["student_id"], row["password"]).json()["name"] for row in rows]
    assert names == ["=1+1", "张伟"]


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_the_passwords_file_is_itself_a_class_list(club, enrol, tmp_path, name):
    enrol(NEW, "sqlite://", tmp_path / name)
    registry.import_list(tmp_path / name, f"sqlite:///{club.file}", None, None)
    first = read_class_list((tmp_path / name).read_bytes())[0]
    assert attempt(club, "009", first.password).json()["name"] == "=1+1"


def test_repeating_an_import_changes_nothing(enrol, any_database, tmp_path, capsys):
    enrol(NEW, any_database)
    before = {file: file.read_bytes() for file in tmp_path.glob("*.csv")}
    enrol(NEW, any_database)
    assert capsys.readouterr().out.endswith("Added: 0. Renamed: 0. Unchanged: 2.\n")
    assert {file: file.read_bytes() for file in tmp_path.glob("*.csv")} == before


def test_a_later_list_renames_but_resets_no_password(club, enrol, capsys):
    ada = signed_in(club)
    enrol("student_id,name,password\n007,Ada Byron,other\n")
    assert "007 is renamed from Ada to Ada Byron." in capsys.readouterr().out
    club.time += RECHECK_AFTER
    assert ada.see("/me")["name"] == "Ada Byron"
    assert attempt(club).status_code == 200


def test_no_file_is_written_over(enrol, tmp_path):
    taken = tmp_path / "class-passwords.csv"
    taken.write_text("earlier")
    with pytest.raises(BadInput, match="Nothing was imported"):
        enrol(NEW, out=taken)
    assert ids(tmp_path) == []
    enrol(NEW)
    assert taken.read_text() == "earlier"
    assert len(read_class_list((tmp_path / "class-passwords-2.csv").read_bytes())) == 2


def test_a_list_that_lost_its_zeros_makes_no_twins(club, enrol, tmp_path):
    with pytest.raises(BadInput, match='row 3: "Ada" already has the id "007"'):
        enrol("student_id,name\n9,Kim\n7,Ada\n")
    assert ids(tmp_path) == ["007", "s8"]


@pytest.mark.parametrize("lands", [False, True])
def test_the_passwords_are_kept_only_if_their_accounts_are(enrol, tmp_path, monkeypatch, lands):
    out, commit = tmp_path / "out.csv", Database.commit

    async def failing(database, change):
        assert out.exists()
        if lands:
            await commit(database, change)
        raise StoreFailure("connection lost")

    monkeypatch.setattr(Database, "commit", failing)
    if lands:
        enrol(NEW, out=out)
    else:
        with pytest.raises(BadInput, match="connection lost"):
            enrol(NEW, out=out)
    assert (out.exists(), ids(tmp_path)) == (lands, ["009", "010"] * lands)
