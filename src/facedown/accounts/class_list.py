"""Reads a teacher's class list, from a CSV file or a workbook, into students."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from facedown.accounts import passwords
from facedown.accounts.names import LONGEST_ID, read_name, tidy_id
from facedown.errors import BadInput
from facedown.files import system_cause
from facedown.i18n import _, join_sentences
from facedown.spreadsheets import (
    LARGEST_FILE,
    WORKBOOKS,
    Column,
    NeedsFlag,
    NoHeader,
    Row,
    read_sheet,
)
from facedown.text import fold, quote, width


def _column(key: str, *titles: str, required: bool = False) -> Column:
    return Column(key, (key, *", ".join(titles).split(", ")), required)


# The vaguer titles come last, as a list may have an `ID` that only numbers its rows.
_ID = _column(
    "student_id",
    "student number, student no, student code, id number, matriculation number, SIS user ID",
    "学号, 學號, 学生学号, 学生编号, 学籍号, 学籍番号, 学生番号, 生徒番号, 学生ID",
    "номер студента, ID студента, код студента, номер студенческого билета",
    "номер студенческого, студенческий билет, номер зачётной книжки, № зачётной книжки",
    "номер зачётки, № зачётки, зачётная книжка, зачётка",
    "identificador, número d'estudiant, número d'alumne, codi d'alumne, ID d'alumne",
    "ID de l'alumne, ID d'estudiant, número de matrícula, matrícula, NIA, NIU, IDALU",
    "username, login, SIS login ID, login ID, логин, 账号, usuari",
    "ID, идентификатор, codi, код, номер",
    "user ID, NetID, имя пользователя, 用户名, ユーザー名, ユーザ名, nom d'usuari",
    "email, email address, электронная почта, адрес электронной почты, почта",
    "邮箱, 电子邮箱, 电子邮件, 电子邮件地址, メールアドレス, メール",
    "correu, correu electrònic, adreça electrònica",
    "identifier",  # Late, as Moodle's only numbers the participants of one assignment.
    "número ID, IDナンバー, индивидуальный номер, 标识符",
    required=True,
)
_NAME = _column(
    "name",
    "full name, student name, 姓名, 学生姓名, 名字, 氏名, 名前, 学生氏名, 生徒氏名",
    "ФИО, ФИО студента, фамилия имя отчество, фамилия имя, фамилия и имя, имя",
    "nom i cognoms, cognoms i nom, nom complet, nom de l'alumne, nom",
    "first name, given name, 名, student, студент, ученик, alumne, estudiant",
    "полное имя, フルネーム, 全名",
    required=True,
)
_GIVEN_NAME = _column("first name", "given name, 名, 名字, имя, nom")
_SURNAMES = (
    _column(
        "surname",
        "last name, family name, 姓, 姓氏, фамилия, cognoms, cognom, primer cognom, cognom 1",
    ),
    _column("second_surname", "segon cognom, cognom 2, отчество"),
)
_PASSWORD = _column(
    "password",
    "initial password, 密码, 密碼, 初始密码, パスワード, 初期パスワード, пароль, contrasenya",
)
_CANVAS_LOGIN = Column("canvas_login", ("SIS login ID",), required=False)
_CANVAS_EXTRAS = frozenset({"points possible", "student, test"})
_CANVAS_TEST_LOGIN = re.compile("[0-9a-f]{40}")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+|\d[.,]\d+E\d+", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]00?")


class Student(NamedTuple):
    student_id: str  # Empty if the list has no ids.
    name: str
    password: str  # Empty if the list gives none.
    row: Row


class ClassList(NamedTuple):
    students: list[Student]
    id_titles: list[str]  # Of the columns that were read. Each sheet may have its own.
    name_titles: list[str]
    is_encoding_guessed: bool


def load_class_list(
    file: Path, encoding: str | None, id_title: str | None, name_titles: Sequence[str]
) -> ClassList:
    """`read_class_list` for a file. Its errors name the file."""
    with opened(file) as content:
        return read_class_list(content, encoding, id_title, name_titles)


@contextmanager
def opened(file: Path) -> Iterator[bytes]:
    """The content of a list. An error in the block names the file."""
    try:
        with file.open("rb") as stream:
            yield stream.read(LARGEST_FILE + 1)
    except OSError as error:
        message = _("{file} cannot be read: {cause}.")
        raise BadInput(message.format(file=file, cause=system_cause(error))) from None
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from None


def read_class_list(
    content: bytes,
    encoding: str | None = None,
    id_title: str | None = None,
    name_titles: Sequence[str] = (),
    *,
    has_ids: bool = True,
    has_header: bool = True,
    upload_limit: int | None = None,
    any_id: bool = False,
) -> ClassList:
    """Titles that are given replace the usual ones. Raises BadInput, naming the first bad row.

    With `any_id`, a student whose id is missing gets the one in the next best column.
    """
    ids = Column("student_id", (id_title,)) if id_title else _ID
    names = [Column(f"name {n}", (title,)) for n, title in enumerate(name_titles)]
    names = names or [_NAME, *_SURNAMES]
    name_keys = [column.key for column in names]
    columns = [ids, *names, _PASSWORD, _CANVAS_LOGIN] if has_ids else [*names, _PASSWORD]
    try:
        rows = read_sheet(content, columns, encoding, upload_limit, has_header)
    except NoHeader as error:
        hint = _("If they have other titles, give those with --id-column and --name-column.")
        cause = _("Choose the columns that hold the student ids and the names.")
        raise NeedsFlag(join_sentences([str(error), hint]), cause) from None

    students: dict[str, Student] = {}
    titles: dict[str, None] = {}
    for row in rows:
        if row.is_total or _is_canvas_extra(row, name_keys):
            continue
        keys = name_keys if name_titles else _name_keys(row)
        titles |= dict.fromkeys(row.titles[key] for key in keys)
        try:
            student_id = _student_id(_with_any_id(row) if any_id else row) if has_ids else ""
            student = Student(student_id, _name(row, keys), _password(row), row)
        except BadInput as error:
            raise row.refusal(error) from None
        first = students.setdefault(student_id.lower() or row.place, student)
        if first is not student:
            message = _("The student id {id} is in both {first} and {second}.")
            raise BadInput(
                message.format(id=quote(first.student_id), first=first.row.place, second=row.place)
            )
    if not students:
        raise BadInput(_("There are no students under the header."))
    id_titles = dict.fromkeys(row.titles["student_id"] for row in rows if has_ids)
    is_guessed = not encoding and not content.startswith(WORKBOOKS)
    return ClassList(list(students.values()), list(id_titles), list(titles), is_guessed)


def is_id_title(title: str) -> bool:
    return _ID.has_title(title)


def is_name_title(title: str) -> bool:
    return _NAME.has_title(title)


def is_surname_title(title: str) -> bool:
    return any(column.has_title(title) for column in _SURNAMES)


def is_password_title(title: str) -> bool:
    return _PASSWORD.has_title(title)


def _is_canvas_extra(row: Row, name_keys: Sequence[str]) -> bool:
    """Canvas adds a row of points, and a test student who has only a generated login."""
    texts = {key: cell.text for key, cell in row.cells.items()}
    if _CANVAS_TEST_LOGIN.fullmatch(texts.get("canvas_login", "")) and not texts["student_id"]:
        return True
    return any(fold(texts.get(key, "")) in _CANVAS_EXTRAS for key in name_keys)


def _with_any_id(row: Row) -> Row:
    ids = (cell for cell in row.candidates["student_id"].values() if cell.text)
    return row._replace(cells=row.cells | {"student_id": next(ids, row.cells["student_id"])})


def _student_id(row: Row) -> str:
    student_id = tidy_id(row.text("student_id"))
    if not student_id:
        message = _("The student id is missing from the column {title}.")
        hint = _("To use another column, give its title with --id-column.")
        cause = message.format(title=quote(row.titles["student_id"]))
        raise NeedsFlag(join_sentences([cause, hint]), cause)
    if _ROUNDED.fullmatch(student_id):
        message = _(
            "A spreadsheet has rounded the student id to {id}. "
            "Format the column as text and enter the ids again."
        )
        raise BadInput(message.format(id=quote(student_id)))
    if len(student_id) > LONGEST_ID or "\ufffd" in student_id:
        message = _("A student id is one line of at most {most} characters.")
        raise BadInput(message.format(most=LONGEST_ID))
    whole = _WHOLE_NUMBER.fullmatch(student_id)
    return whole[1] if whole else student_id


def _name_keys(row: Row) -> list[str]:
    """The columns of the name from left to right, without those that a full name repeats."""
    name = row.cells["name"].text
    surnames = {column.key for column in _SURNAMES} & row.cells.keys()
    if surnames and not _GIVEN_NAME.has_title(row.titles["name"]):
        surnames = {key for key in surnames if not _is_part(row.cells[key].text, name)}
    return [key for key in row.cells if key == "name" or key in surnames]


def _is_part(part: str, name: str) -> bool:
    """Whether `name` holds `part` as whole words, except in Chinese and Japanese (no spaces)."""
    edge = "" if width(part) > len(part) else r"\b"
    found = re.search(f"{edge}{re.escape(fold(part).strip('.'))}{edge}", fold(name))
    return found is not None and fold(part) != fold(name)


def _name(row: Row, keys: Sequence[str]) -> str:
    name = unicodedata.normalize("NFC", " ".join(" ".join(map(row.text, keys)).split()))
    if not name and row.titles.get("student_id") == "identifier":
        return _student_id(row)  # GitHub Classroom knows no name until a student joins.
    if not name:
        raise BadInput(_("The name is missing."))
    if not name.strip("? "):
        raise BadInput(_("The name was lost when the list was saved. Save it as .xlsx."))
    return read_name(name)


def _password(row: Row) -> str:
    """A first password may be as short as the teacher likes."""
    try:
        password = row.text("password")
        if len(password) <= passwords.LONGEST and not _ROUNDED.fullmatch(password):
            return password
    except BadInput:
        pass  # Its message would show the password.
    raise BadInput(_("The password is spoilt or too long. Format its cell as text and retype it."))
