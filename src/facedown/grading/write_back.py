"""Fills in the grades in a course site's own export, so that the site can import it."""

from collections.abc import Iterable
from typing import NamedTuple

from facedown.grading.class_file import ClassFile, ClassRow


class Export(NamedTuple):
    file_name: str

    def filled(self, grades: Iterable[tuple[ClassRow, float | None]]) -> tuple[bytes, list[str]]:
        """The file with grades from 0 to 100, and what to tell the teacher about it."""
        raise NotImplementedError


def open_export(class_file: ClassFile, column: str | None, points: float | None) -> Export | None:
    """None if the file is no course site's export. Raises BadInput."""
    raise NotImplementedError
