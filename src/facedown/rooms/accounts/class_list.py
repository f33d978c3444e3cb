"""A teacher's class list, read into students."""

import re
import unicodedata
from typing import NamedTuple

from facedown.core.errors import BadInput
from facedown.core.language import _
from facedown.core.sheets import Column, Row, read_sheet
from facedown.core.text import quote
from facedown.rooms.accounts import passwords
from facedown.rooms.accounts.names import LONGEST_ID, read_name, tidy_id


def _column(key: str, *titles: str, required: bool = False) -> Column:
    return Column(key, (key, *", ".join(titles).split(", ")), required)


# The vaguer titles come last, as a list may have an `ID` that only numbers its rows.
_COLUMNS = (
    _column(
        "student_id",
        "student number, student no, student code, id number, matriculation number",
        "学号, 學號, 学生学号, 学生编号, 学籍号, 学籍番号, 学生番号, 生徒番号, 学生ID",
        "номер студента, ID студента, код студента, номер студенческого билета",
        "номер студенческого, студенческий билет, номер зачётной книжки, № зачётной книжки",
        "номер зачётки, № зачётки, зачётная книжка, зачётка",
        "identificador, número d'estudiant, número d'alumne, codi d'alumne, ID d'alumne",
        "ID de l'alumne, ID d'estudiant, número de matrícula, matrícula, NIA, NIU, IDALU",
        "username, login, логин, 账号, usuari, ID, идентификатор, codi, код, номер",
        required=True,
    ),
    _column(
        "name",
        "full name, student name, 姓名, 学生姓名, 名字, 氏名, 名前, 学生氏名, 生徒氏名",
        "ФИО, ФИО студента, фамилия имя отчество, фамилия имя, фамилия и имя, имя",
        "nom i cognoms, cognoms i nom, nom complet, nom de l'alumne, nom",
        "first name, given name, 名, student, студент, ученик, alumne, estudiant",
        required=True,
    ),
    _column(
        "surname", "last name, family name, 姓, фамилия, cognoms, cognom, primer cognom, cognom 1"
    ),
    _column("second_surname", "segon cognom, cognom 2, отчество"),
    _column(
        "password",
        "initial password, 密码, 密碼, 初始密码, パスワード, 初期パスワード, пароль, contrasenya",
    ),
)
_NAME_PARTS = ("name", "surname", "second_surname")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+|\d[.,]\d+E\d+", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]00?")


class Student(NamedTuple):
    student_id: str
    name: str
    password: str  # Empty if the list gives none.
    row: Row


def read_class_list(content: bytes, encoding: str | None = None) -> list[Student]:
    """Raises BadInput, naming the first row that is wrong."""
    students: dict[str, Student] = {}
    for row in read_sheet(content, _COLUMNS, encoding):
        if row.is_total:
            continue
        try:
            student = Student(_student_id(row), _name(row), _password(row), row)
        except BadInput as error:
            raise row.refusal(error) from None
        first = students.setdefault(student.student_id.lower(), student)
        if first is not student:
            message = _("The student id {id} is in both {first} and {second}.")
            raise BadInput(
                message.format(id=quote(first.student_id), first=first.row.place, second=row.place)
            )
    if not students:
        raise BadInput(_("There are no students under the header."))
    return list(students.values())


def _student_id(row: Row) -> str:
    student_id = tidy_id(row.text("student_id"))
    if not student_id:
        raise BadInput(_("The student id is missing."))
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


def _name(row: Row) -> str:
    """A name in several columns is joined in their order, unless one holds it whole."""
    name = row.text("name")
    parts = [row.text(key) for key in row.cells if key in _NAME_PARTS and row.text(key)]
    if len(parts) > 1 and all(part in name for part in parts) and len(set(parts)) > 1:
        parts = [name]
    name = unicodedata.normalize("NFC", " ".join(" ".join(parts).split()))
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
