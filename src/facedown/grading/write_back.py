"""Fills in the grades in a course site's own export, so that the site can import it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from statistics import mode
from typing import NamedTuple

from facedown.accounts.class_list import Student, is_name_title, is_surname_title
from facedown.errors import BadInput
from facedown.grading.class_file import ClassFile, ClassRow, Origin
from facedown.i18n import _, format_number, join_list, join_sentences
from facedown.spreadsheets import defused
from facedown.text import fold, printable, quote

_FULL_GRADE = 100
_NEW_TITLE = "Facedown"
_ABOUT_BOTS = re.compile(r"\bbots?\b|\bбот|ボット|机器人")
_NO_MARK = ("", "-")
_NOT_DUE = ("ex", "n/a")  # Canvas's marks for a student who is excused, or was not set the work.

# In the order in which Canvas's importer expects them.
_CANVAS_STUDENT = (
    *("student", "lastname", "firstname", "id"),
    *("sis user id", "sis login id", "integration id", "root account", "section"),
)
_CANVAS_ASSIGNMENT = re.compile(r"(?P<name>.+) \((?P<id>\d+)\)")
_CANVAS_TOTAL = re.compile("(Current|Final|Override) (Score|Points|Grade)")
_MOODLE_ITEM = re.compile(r"(?P<item>(?:[^:：]+[:：] ?)?(?P<name>.+?)) ?[(（][^(（]+[)）]")
# The titles in Moodle's worksheet, which is in the teacher's language.
_GRADE = ("grade", "qualificació", "оценка", "評点", "評定", "成绩")
_MAXIMUM = (
    *("maximum grade", "qualificació màxima", "максимальная оценка"),
    *("最大評点", "最高分", "最高成绩"),
)
_SCALE = ("scale", "escala", "шкала", "尺度", "量表")


class _Assignment(NamedTuple):
    title: str
    column: int | None = None  # None for a new one.
    maximum: str = ""  # As the export has it, if it does.
    names: tuple[str, ...] = ()  # What else a teacher may call it.


class Export(NamedTuple):
    """A site's export, and the assignment in it that gets the grades."""

    file: ClassFile
    assignment: _Assignment
    points: float  # What a grade of 100 is worth.
    advice: str | None = None

    @property
    def file_name(self) -> str:
        return "canvas.csv" if self.file.origin is Origin.CANVAS else "moodle.csv"

    def filled(self, grades: Iterable[tuple[ClassRow, float | None]]) -> tuple[bytes, list[str]]:
        """The file with grades from 0 to 100, and what to tell the teacher about it.

        A student without a grade keeps their cell. So does one who is excused, and one who handed
        in nothing but has a mark, which the teacher must have given for work that came another way.
        """
        marks, kept, replaced = {}, [], []
        for row, grade in grades:
            if row.student is None or grade is None:
                continue
            old, new = self._old_mark(row.student), self._written(grade * self.points / _FULL_GRADE)
            differs = old not in _NO_MARK and _number(old) != _number(new)
            if fold(old) in _NOT_DUE or (differs and row.submission is None):
                kept.append(row.name)
                continue
            marks[row.student.row.number] = new
            replaced += [row.name] if differs else []
        return self._as_csv(self._rows(marks)), list(self._notes(kept, replaced))

    def _notes(self, kept: Sequence[str], replaced: Sequence[str]) -> Iterator[str]:
        message = _("{file} has the grades in the column {title}, out of {points}.")
        title, points = quote(self.assignment.title), format_number(self.points)
        where = message.format(file=self.file_name, title=title, points=points)
        yield join_sentences([where, self.advice])
        if kept:
            message = _("These students keep the mark that they had: {names}.")
            yield message.format(names=join_list(kept))
        if replaced:
            message = _("The earlier marks of these students are replaced: {names}.")
            yield message.format(names=join_list(replaced))

    def _old_mark(self, student: Student) -> str:
        if self.assignment.column is None:
            return "" if self.file.origin is Origin.CANVAS else "-"
        return self.file.text(student, self.assignment.column)

    def _written(self, number: float) -> str:
        """Moodle's gradebook has a point in every language, and needs one in a new column."""
        has_comma = any(re.search(r",\d\d?$", x.maximum) for x in _assignments(self.file))
        return f"{number:.2f}".replace(".", "," if has_comma else ".")

    def _rows(self, marks: dict[int, str]) -> list[list[str]]:
        file, (title, column, maximum, _names) = self.file, self.assignment
        places = list(range(len(file.titles)))
        if file.origin is Origin.CANVAS:
            # Canvas imports every column, so an export's other marks would undo any given since.
            before = [at for at in map(file.column, _CANVAS_STUDENT) if at is not None]
            after: list[int] = []
        elif column is None:
            before, after = places[:-1], places[-1:]
        else:
            before, after = places[:column], places[column + 1 :]

        def row(cells: Sequence[str], mark: str) -> list[str]:
            return [*(cells[at] for at in before), mark, *(cells[at] for at in after)]

        rows = [row(file.titles, title)]
        if file.origin is Origin.CANVAS:
            possible = self._written(self.points) if column is None else maximum
            rows.append(["    Points Possible", *[""] * (len(before) - 1), possible])
        # The sites go by ids, so names can be made safe to open. Every other cell is imported.
        is_name = [is_name_title(x) or is_surname_title(x) for x in file.titles]
        for student in file.students:
            line = file.lines[student.row.number]
            cells = [_as_text(x) if named else x for x, named in zip(line, is_name, strict=True)]
            rows.append(row(cells, marks.get(student.row.number, self._old_mark(student))))
        return rows

    def _as_csv(self, rows: Iterable[Sequence[str]]) -> bytes:
        """Each importer takes commas, and only some of the other separators."""
        taken = {Origin.CANVAS: ";", Origin.MOODLE_GRADEBOOK: ";\t"}.get(self.file.origin, "")
        out = io.StringIO()
        separator = self.file.separator if self.file.separator in taken else ","
        csv.writer(out, delimiter=separator, lineterminator="\n").writerows(rows)
        return out.getvalue().encode("utf-8-sig" if self.file.has_byte_order_mark else "utf-8")


def open_export(file: ClassFile, column: str | None, points: float | None) -> Export | None:
    """None if the file is no site's export. Raises BadInput.

    `column` names one of its assignments, or a new one. `points` is what a grade of 100 is worth.
    """
    assignments = _assignments(file)
    if file.origin is Origin.LIST or (file.origin is Origin.MOODLE_WORKSHEET and not assignments):
        return None

    advice = None
    if file.origin is Origin.MOODLE_WORKSHEET:
        [chosen] = assignments
    elif column and column.strip():
        chosen = _named(assignments, column) or _Assignment(printable(column.strip()))
    else:
        chosen = _evident(file, assignments, points) or _Assignment(_unused_title(assignments))
    if chosen.column is None and assignments:
        message = _("That column is new. To fill in one of these, name it with --column: {titles}.")
        advice = message.format(titles=join_list(quote(x.title) for x in assignments))
    return Export(file, chosen, _points(chosen, points), advice)


def _assignments(file: ClassFile) -> list[_Assignment]:
    """Raises BadInput for a worksheet that takes no numbers."""
    if file.origin is Origin.CANVAS:
        rows = (x for x in file.lines.values() if "points possible" in map(fold, x))
        possible = next(rows, [""] * len(file.titles))
        return [
            _Assignment(title, at, possible[at].strip(), (found["name"], found["id"]))
            for at, title in enumerate(file.titles)
            if (found := _CANVAS_ASSIGNMENT.fullmatch(title)) and not _CANVAS_TOTAL.search(title)
        ]
    if file.origin is Origin.MOODLE_GRADEBOOK:
        items: dict[str, _Assignment] = {}
        for at, title in enumerate(file.titles):
            if found := _MOODLE_ITEM.fullmatch(title):  # Its points come before its other columns.
                names = (found["name"], found["item"])
                items.setdefault(found["item"], _Assignment(title, at, names=names))
        return list(items.values())
    if file.origin is Origin.MOODLE_WORKSHEET:
        if (maximum := file.column(*_MAXIMUM)) is not None:
            at = file.column(*_GRADE) or maximum - 1
            return [_Assignment(file.titles[at], at, mode(file.texts(maximum)))]
        if file.column(*_SCALE) is not None:
            message = _(
                "This assignment is graded on a scale. "
                "In Moodle, set it to points, and download {file} again."
            )
            raise BadInput(message.format(file=file.path))
    return []


def _named(assignments: Sequence[_Assignment], name: str) -> _Assignment | None:
    found = [x for x in assignments if fold(name) in map(fold, (x.title, *x.names))]
    if len(found) > 1:
        message = _("Several assignments are called {name}. Give --column one of these: {titles}.")
        titles = join_list(printable(x.title) for x in found)
        raise BadInput(message.format(name=quote(name), titles=titles))
    return found[0] if found else None


def _evident(
    file: ClassFile, assignments: Sequence[_Assignment], points: float | None
) -> _Assignment | None:
    """The only one about bots, or the only one of all, if it has no marks and a known maximum."""
    found = [x for x in assignments if _ABOUT_BOTS.search(fold(x.title))] or assignments
    if len(found) != 1 or found[0].column is None or not (points or _number(found[0].maximum)):
        return None
    marks = set(map(fold, file.texts(found[0].column)))
    return found[0] if marks <= {*_NO_MARK, *_NOT_DUE} else None


def _unused_title(assignments: Sequence[_Assignment]) -> str:
    """Canvas would take a title that is in use for that assignment's."""
    used = {fold(name) for assignment in assignments for name in assignment.names}
    titles = (f"{_NEW_TITLE} {number}".removesuffix(" 1") for number in count(1))
    return next(title for title in titles if fold(title) not in used)


def _points(assignment: _Assignment, given: float | None) -> float:
    title, maximum = quote(assignment.title), _number(assignment.maximum)
    if maximum and given not in (None, maximum):
        message = _("{title} is out of {points} in the export. Leave out --points.")
        raise BadInput(message.format(title=title, points=format_number(maximum)))
    if not (maximum or given or assignment.column is None):
        message = _("The export does not say what {title} is out of. Give that with --points.")
        raise BadInput(message.format(title=title))
    return maximum or given or _FULL_GRADE


def _number(text: str) -> float | None:
    """The sites write two decimals, so the last mark is the decimal one: `1.000,50`."""
    found = re.fullmatch(r"([\d., '’]+?)(?:[.,](\d+))?", fold(text))
    digits = re.sub(r"\D", "", found[1]) if found else ""
    return float(f"{digits}.{found[2] or 0}") if found and digits else None


def _as_text(name: str) -> str:
    """Canvas has already put a name that starts with = in quotes, as `="=name"`."""
    return defused(name[2:-1] if name.startswith('="') and name.endswith('"') else name)
