"""The class's list, which may be a course site's export, and a row for each of its students.

A submission goes to a student only if it can be nobody else's. Otherwise it gets a row of its own,
and the students who may have handed it in get no grade until the teacher has settled it.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from facedown.accounts.class_list import Student, opened, read_class_list
from facedown.accounts.names import tidy_id
from facedown.bots.submissions import Submission
from facedown.errors import BadInput
from facedown.grading.authors import Listed, Register
from facedown.i18n import _, join_list, join_sentences, with_aside
from facedown.spreadsheets import Column, read_table
from facedown.text import fold, quote

# Moodle writes these in the teacher's language.
_PARTICIPANT = re.compile(r"(?:participant|участник|参加者|参与者|参与人) ?\d+", re.IGNORECASE)
_STATUS = ("status", "estat", "статус", "состояние", "ステータス", "状态")
_LATE = re.compile(r" [-–—] .*(\blate\b|\btard\b|Срок выполнения закончился|遅く提出|迟|之后)")
_MOODLE_TITLE = re.compile(r"Last downloaded from this course|.+ \(Real\)", re.IGNORECASE)
_EXPORT_SECONDS = 60
_MOST_NAMED = 5


class Origin(Enum):
    LIST = auto()
    CANVAS = auto()
    MOODLE_GRADEBOOK = auto()
    MOODLE_WORKSHEET = auto()  # Of one assignment.


class ClassFile(NamedTuple):
    path: Path
    students: list[Student]
    titles: list[str]
    lines: dict[int, list[str]]  # By row number, as they were saved, with a cell for each title.
    separator: str
    has_byte_order_mark: bool
    origin: Origin = Origin.LIST

    def column(self, *titles: str) -> int | None:
        """The place of the first column that has one of these titles, which are in lower case."""
        return next((at for at, title in enumerate(self.titles) if fold(title) in titles), None)

    def text(self, student: Student, column: int) -> str:
        return tidy_id(self.lines[student.row.number][column])

    def texts(self, column: int) -> list[str]:
        return [self.text(student, column) for student in self.students]


class ClassRow(NamedTuple):
    """A student, a submission, or both: one row of the grades."""

    student_id: str
    name: str
    student: Student | None  # None for a submission that is not known to be a listed student's.
    submission: Submission | None
    doubt: str | None = None  # Why the teacher must settle this row, and how.


def load_class_file(
    path: Path,
    encoding: str | None = None,
    id_title: str | None = None,
    name_titles: Sequence[str] = (),
) -> ClassFile:
    """Raises BadInput."""
    with opened(path) as content:
        students = read_class_list(content, encoding, id_title, name_titles, any_id=True).students
        columns = [Column(key, (title,)) for key, title in students[0].row.titles.items()]
        table = read_table(content, columns, encoding)
        titles = [" ".join(title.split()) for title in table.titles]
        while not titles[-1]:
            titles.pop()
        blank = [""] * len(titles)
        lines = {n: [*(x.text for x in line), *blank][: len(titles)] for n, line in table.lines}
    has_mark = content.startswith("\ufeff".encode())
    file = ClassFile(path, students, titles, lines, table.separator, has_mark)
    return file._replace(origin=_origin(file))


def class_rows(file: ClassFile | None, submissions: Sequence[Submission]) -> list[ClassRow]:
    """A row for each student in the list's order, and then one for each submission left over.

    Raises BadInput if the list seems to be another class's.
    """
    if file is None:
        return [ClassRow(x.site_id or "", x.author, None, x) for x in submissions]
    listed = [Listed(student.name, _ids(student)) for student in file.students]
    register = Register(listed, *_site_ids(file))
    found = [(submission, register.authors(submission)) for submission in submissions]
    if found and not any(authors.places for _submission, authors in found):
        message = _(
            "No submission is by a student in {file}. Give the list of this class and this "
            "assignment, or name each submission after its student's id."
        )
        raise BadInput(message.format(file=file.path))

    handed: defaultdict[int, list[Submission]] = defaultdict(list)
    for submission, authors in found:
        if authors.is_certain and authors.places:
            handed[authors.places[0]].append(submission)

    left_over, doubts = [], dict[int, str]()
    for submission, (places, is_certain) in found:
        names = [with_aside(listed[place].name, listed[place].ids[0]) for place in places]
        if not (is_certain or places or submission.refusal):
            # Its author may be listed under another name, and must not get a 0.
            doubt = _unclaimed(submission)
            doubts = dict.fromkeys(range(len(listed)), doubt) | doubts
        elif not (is_certain and places):
            doubt = _unsure(submission, names)
        elif len(handed[places[0]]) > 1:
            doubt = _handed_twice(names[0], handed[places[0]])
        else:
            continue
        left_over.append(ClassRow("", submission.author, None, submission, doubt))
        doubts |= dict.fromkeys(places, doubt)

    rows = []
    for place, student in enumerate(file.students):
        row = ClassRow(listed[place].ids[0], student.name, student, None)
        if len(handed[place]) == 1:
            rows.append(row._replace(submission=_with_lateness(file, student, handed[place][0])))
        else:
            rows.append(row._replace(doubt=doubts.get(place)))
    return [*rows, *left_over]


def _first_few(names: Sequence[str]) -> str:
    return join_list([*names[:_MOST_NAMED], "…"] if len(names) > _MOST_NAMED else names)


def _origin(file: ClassFile) -> Origin:
    if file.students[0].row.sheet is not None:  # No site exports several sheets.
        return Origin.LIST
    if {"id", "sis login id", "section"} <= set(map(fold, file.titles)):
        return Origin.CANVAS
    if _participants(file):
        return Origin.MOODLE_WORKSHEET
    if any(map(_MOODLE_TITLE.fullmatch, file.titles)) or _ends_with_export_time(file):
        return Origin.MOODLE_GRADEBOOK
    return Origin.LIST


def _participants(file: ClassFile) -> list[str]:
    columns = map(file.texts, range(len(file.titles)))
    return next((texts for texts in columns if all(map(_PARTICIPANT.fullmatch, texts))), [])


def _ends_with_export_time(file: ClassFile) -> bool:
    """Moodle's gradebook does in every language, as a Unix time."""
    title, times = file.titles[-1], file.texts(-1)
    return (
        title not in file.students[0].row.candidates["student_id"]
        and all(re.fullmatch("[0-9]{10}", time) for time in times)
        and int(max(times)) - int(min(times)) < _EXPORT_SECONDS
    )


def _ids(student: Student) -> list[str]:
    """A participant's number differs in each assignment, so any other id comes before it."""
    others = (tidy_id(cell.text) for cell in student.row.candidates["student_id"].values())
    ids = filter(None, [student.student_id, *others])
    return sorted(ids, key=lambda text: bool(_PARTICIPANT.fullmatch(text)))


def _site_ids(file: ClassFile) -> tuple[str | None, dict[str, int]]:
    """The site whose own ids the file has, and each student's place by theirs."""
    if file.origin is Origin.CANVAS:
        site, texts = "canvas", file.texts(file.column("id") or 0)
    elif file.origin is Origin.MOODLE_WORKSHEET:
        site, texts = "moodle", _participants(file)
    else:
        return None, {}
    places: dict[str, int] = {}
    for place, text in enumerate(texts):
        number = re.search(r"\d+", text)
        if number and places.setdefault(number[0], place) != place:
            first, second = (file.students[x].row.place for x in (places[number[0]], place))
            message = _("The student id {id} is in both {first} and {second}.")
            raise BadInput(message.format(id=quote(text), first=first, second=second))
    return site, places


def _with_lateness(file: ClassFile, student: Student, submission: Submission) -> Submission:
    """Moodle tells it in the worksheet, and not in the download."""
    status = file.column(*_STATUS)
    if status is None or file.origin is not Origin.MOODLE_WORKSHEET or submission.site != "moodle":
        return submission
    return submission._replace(late=bool(_LATE.search(file.text(student, status))))


def _handed_twice(student: str, submissions: Sequence[Submission]) -> str:
    message = _(
        "Several submissions seem to be by {student}: {files}. "
        "Take out those that do not count, or name each after its own student's id."
    )
    return message.format(student=student, files=_first_few([x.source for x in submissions]))


def _unclaimed(submission: Submission) -> str:
    message = _("Until then, or until you take it out, nobody gets a 0 for handing in nothing.")
    return join_sentences([_unsure(submission, []), message])


def _unsure(submission: Submission, students: Sequence[str]) -> str:
    if students:
        message = _("The name of {file} does not settle whose it is. It may be by: {students}.")
    else:
        message = _("{file} is by nobody on the class list.")
    sentences = [
        message.format(file=submission.source, students=_first_few(students)),
        _("To give it to a student, name it after their student id."),
    ]
    if students and submission.site == "moodle":
        sentences.append(_("Or give Moodle's grading worksheet of this assignment as --class."))
    return join_sentences(sentences)
