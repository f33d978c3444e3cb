"""The class's list, and which of its students handed in each submission."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from facedown.accounts.class_list import Student
from facedown.bots.submissions import Submission


class ClassFile(NamedTuple):
    path: Path
    content: bytes
    encoding: str | None
    students: list[Student]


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
    raise NotImplementedError


def class_rows(class_file: ClassFile | None, submissions: Sequence[Submission]) -> list[ClassRow]:
    """A row for each student in the list's order, and then one for each submission left over."""
    raise NotImplementedError
