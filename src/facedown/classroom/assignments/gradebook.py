"""The gradebook: a row for every student, and columns for each assignment and each event."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from sqlalchemy import Connection

from facedown import registry
from facedown.classroom.access import Class
from facedown.classroom.assignments import models, schemas
from facedown.classroom.assignments.deadlines import local_time
from facedown.classroom.assignments.kinds import Mark, Progress
from facedown.classroom.assignments.models import Assignment, Attempts
from facedown.classroom.events import models as events
from facedown.classroom.events.state import EventRow, Place
from facedown.classroom.students import Student, students_of
from facedown.i18n import N_, _, labelled, with_aside
from facedown.spreadsheets import Value

_DECIMALS = 4
_LONGEST_FILE_NAME = 60  # Characters, which may take four bytes each.


def gradebook(connection: Connection, taught: Class, now: float) -> schemas.Gradebook:
    students = students_of(connection, taught.id)
    assignments = models.assignments_of(connection, taught.id)
    attempts = Attempts(connection, assignments)
    columns: list[schemas.GradeColumn] = []
    marks: dict[str, list[Mark]] = {student.id: [] for student in students}
    seen = Counter[str]()

    def numbered(title: str) -> str:
        seen[title] += 1
        return title if seen[title] == 1 else with_aside(title, str(seen[title]))

    for assignment in assignments:
        columns += columns_for(assignment, numbered(assignment.title))
        for player_id, own in marks.items():
            own += marks_for(assignment, attempts.progress(assignment, player_id))
    for event in reversed(events.events_of(connection, taught.id)):
        day = local_time(event.started, taught.time_zone).partition("T")[0]
        title = numbered(_("Live event {date}").format(date=day))
        percent = (
            registry.has_coach(event.game) and registry.unprepared_coach(event.game).scale.percent
        )
        columns += _columns(title, _event_marks(event, None, False), percent)
        # Before the places, or a review stored in between would be missing from both.
        is_pending = event.kind == "shared" and events.awaiting_review(connection, event) > 0
        places = events.state_of(connection, event, now).places
        for player_id, own in marks.items():
            own += _in_unit(_event_marks(event, places.get(player_id), is_pending), percent)
    name = f"{_('Gradebook')} {taught.name}"
    return {
        "file_name": re.sub(r"\W+", "-", name)[:_LONGEST_FILE_NAME].strip("-"),
        "columns": columns,
        "students": [row(student, marks[student.id]) for student in students],
        "pending": sum(mark.is_pending for own in marks.values() for mark in own),
    }


def as_rows(book: schemas.Gradebook) -> list[Sequence[Value]]:
    """For a spreadsheet."""
    header = [_("Student id"), _("Name"), _("Guest"), *(x["heading"] for x in book["columns"])]
    rows: list[Sequence[Value]] = [header]
    for student in book["students"]:
        guest = _("yes") if student["student_id"] is None else None
        rows.append([student["student_id"], student["name"], guest, *student["marks"]])
    return rows


def columns_for(assignment: Assignment, title: str) -> list[schemas.GradeColumn]:
    blank = assignment.task.marks(Progress((), assignment.task.needed))
    return _columns(title, blank, assignment.percent)


def marks_for(assignment: Assignment, progress: Progress) -> list[Mark]:
    return _in_unit(assignment.task.marks(progress), assignment.percent)


def row(student: Student, marks: Iterable[Mark]) -> schemas.GradeRow:
    values = [mark.value for mark in marks]
    return {
        "id": student.id,
        "student_id": student.student_id,
        "name": student.name,
        "marks": values,
    }


def _event_marks(event: EventRow, place: Place | None, is_pending: bool) -> list[Mark]:
    """They are empty for a student who was not there.

    Shared luck is ranked by loss, so nobody's place is known while any review is pending.
    """
    tally = place.entrant.tally if place and place.entrant.tally.games else None
    is_ranked = bool(tally and tally.counted)  # Not if their only game was stopped.
    rank = place.rank if place and is_ranked and not is_pending else None
    marks = [
        Mark(N_("Points"), tally and tally.points),
        Mark(N_("Place"), rank, is_pending=is_pending and is_ranked),
    ]
    if event.kind == "shared":
        loss = tally.loss if tally and not tally.gave_up else None
        marks.append(Mark(N_("Loss a move"), loss, is_loss=True))
    return marks


def _columns(title: str, marks: Iterable[Mark], percent: bool) -> list[schemas.GradeColumn]:
    columns: list[schemas.GradeColumn] = []
    for mark in marks:
        label = with_aside(_(mark.label), "%") if mark.is_loss and percent else _(mark.label)
        columns.append({"heading": labelled(title, label), "label": label})
    return columns


def _in_unit(marks: Iterable[Mark], percent: bool) -> list[Mark]:
    """Losses as a review shows them."""
    return [
        mark._replace(value=round(mark.value * (100 if percent else 1), _DECIMALS))
        if mark.is_loss and mark.value is not None
        else mark
        for mark in marks
    ]
