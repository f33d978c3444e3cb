"""Class lists as Canvas and Moodle export them."""

import csv
import io
from typing import NamedTuple

from facedown.bots.submissions import read_submissions
from facedown.grading.class_file import class_rows, load_class_file

EXPORT_TIME = "1790000000"


class Person(NamedTuple):
    number: int
    given: str
    surname: str

    @property
    def student_id(self):
        return f"{4800 + self.number:06}"

    @property
    def canvas_id(self):
        return str(50300 + self.number)

    @property
    def participant(self):
        return str(7000 + self.number)

    @property
    def login(self):
        return f"u{self.number}x"

    @property
    def mail(self):
        return f"{self.login}@example.edu"

    @property
    def full_name(self):
        return f"{self.given} {self.surname}"

    @property
    def sortable_name(self):
        return f"{self.surname}, {self.given}"

    def canvas_file(self, name="bot.py", upload=900, *, late=False):
        letters = "".join(filter(str.isalnum, self.sortable_name.lower()))
        return f"{letters}_{'LATE_' * late}{self.canvas_id}_{upload}_{name}"

    def moodle_file(self, name="bot.py"):
        kept = "".join(char for char in self.full_name if char not in "&<>\"`|':\\/")
        return f"{kept}_{self.participant}_assignsubmission_file/{name}"


def as_text(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(rows)
    return out.getvalue()


def as_rows(content, separator=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))


def canvas_gradebook(people, assignments):
    """Each assignment's title has its points possible, and then the marks of the first students."""

    def cells(row):
        return [marks[row] if row < len(marks) else "" for marks in assignments.values()]

    def student(row, x):
        name = f'="{x.sortable_name}"' if x.surname[0] == "=" else x.sortable_name
        return [name, x.canvas_id, x.student_id, x.login, "CS1", *cells(row), "50.00"]

    blank = [""] * len(assignments)
    return [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *assignments, "Current Score"],
        [*[""] * 5, *["Manual Posting"] * len(assignments), ""],
        ["    Points Possible", *[""] * 4, *cells(0), "(read only)"],
        *(student(row, person) for row, person in enumerate(people, 1)),
        ["Student, Test", "99999", "", "ab" * 20, "CS1", *blank, ""],
    ]


def moodle_worksheet(people, maximum="20.00", late=()):
    def student(x):
        status = "Submitted for grading" + " - 2 hours 5 mins late" * (x in late)
        known = [f"Participant {x.participant}", x.full_name, x.student_id, x.mail, status]
        return [*known, "", maximum, "Yes", "-", "-", "- see me\nsoon"]

    titles = ["Identifier", "Full name", "ID number", "Email address", "Status", "Grade"]
    titles += ["Maximum Grade", "Grade can be changed", "Last modified (submission)"]
    return [[*titles, "Last modified (grade)", "Feedback comments"], *map(student, people)]


def moodle_gradebook(people, items=("Quiz: Sets (Real)", "Assignment: Bot (Real)")):
    titles = ["First name", "Last name", "ID number", "Institution", "Email address", *items]
    marks = ["7.50", *["-"] * (len(items) - 1)]
    return [
        [*titles, "Last downloaded from this course"],
        *([x.given, x.surname, x.student_id, "", x.mail, *marks, EXPORT_TIME] for x in people),
    ]


def class_file(folder, rows, separator=","):
    (folder / "class.csv").write_text(as_text(rows, separator), "utf-8")
    return load_class_file(folder / "class.csv")


def matched(folder, file, names):
    """The rows of a class that hands in files of these names."""
    for name in names:
        path = folder / "handed" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("input()")
    return class_rows(file, read_submissions(folder / "handed", None))
