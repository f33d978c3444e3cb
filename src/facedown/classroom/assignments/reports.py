"""Assignments and their progress, as a student or a teacher sees them. None holds a seed."""

from sqlalchemy import Connection

from facedown import jsonl
from facedown.classroom.access import Class
from facedown.classroom.assignments import gradebook, models, schemas
from facedown.classroom.assignments.attempts import Attempt, Verdict
from facedown.classroom.assignments.deadlines import local_time
from facedown.classroom.assignments.kinds import Guest, Progress
from facedown.classroom.assignments.models import Assignment, Attempts
from facedown.classroom.events.models import running_for
from facedown.classroom.puzzles.models import takes_ballots
from facedown.classroom.students import students_of
from facedown.errors import BadInput
from facedown.http.schemas import timestamp
from facedown.i18n import _

_LATEST_SHOWN = 5  # Of the games that do not count.


def describe(
    assignment: Assignment, time_zone: str, now: float, guest: Guest | None = None
) -> schemas.Assignment:
    options, is_open, obstacle = jsonl.load(assignment.options), now < assignment.deadline, None
    if is_open:
        try:
            assignment.require_playable(now, guest)
        except BadInput as error:
            obstacle = str(error)
    return {
        "id": assignment.id,
        "title": assignment.title,
        "game": assignment.game,
        "preset": options.pop("preset", None),
        "options": options,
        "task": assignment.task.model_dump(),
        "labels": assignment.task.labels(assignment.game),
        "hints": assignment.hints,
        "percent": assignment.percent,
        "deadline": timestamp(assignment.deadline),
        "local_deadline": local_time(assignment.deadline, time_zone),
        "is_open": is_open,
        "obstacle": obstacle,
    }


def for_student(
    connection: Connection, attended: Class, player_id: str, now: float, *, only_open: bool = False
) -> list[schemas.ListedAssignment]:
    assignments = models.assignments_of(connection, attended.id)
    assignments = [x for x in assignments if now < x.deadline or not only_open]
    attempts = Attempts(connection, assignments, player_id)
    guest = models.guest_in(connection, attended.id, player_id)
    listed: list[schemas.ListedAssignment] = []
    for assignment in assignments:
        progress = attempts.progress(assignment, player_id)
        heading = describe(assignment, attended.time_zone, now, guest)
        is_barred = attended.archived or not heading["is_open"] or heading["obstacle"]
        is_spent = assignment.task.is_shared and progress.judged
        has_tried_all = progress.puzzles and progress.is_done
        may_play = not (is_barred or is_spent or has_tried_all)
        listed.append({**heading, "progress": _shown(progress), "may_play": may_play, "done": None})
    return listed


def own_work(connection: Connection, player_id: str, now: float) -> schemas.OwnWork:
    running = {event.class_id: event.id for event in running_for(connection, player_id)}
    return {
        "classes": [
            {
                "id": attended.id,
                "name": attended.name,
                "time_zone": attended.time_zone,
                "assignments": for_student(connection, attended, player_id, now, only_open=True),
                "event": running.get(attended.id),
                "is_voting": takes_ballots(connection, attended.id, now),
            }
            for attended in models.classes_attended(connection, player_id)
        ]
    }


def for_teacher(connection: Connection, taught: Class, now: float) -> schemas.AssignmentList:
    assignments = models.assignments_of(connection, taught.id)
    attempts, students = Attempts(connection, assignments), students_of(connection, taught.id)
    return {
        "assignments": [
            {
                **describe(assignment, taught.time_zone, now),
                "progress": None,
                "may_play": False,
                "done": sum(attempts.progress(assignment, x.id).is_done for x in students),
            }
            for assignment in assignments
        ],
        "students": len(students),
        "guests": sum(student.student_id is None for student in students),
    }


def report(connection: Connection, taught: Class, id: str, now: float) -> schemas.AssignmentReport:
    assignment = models.find(connection, taught.id, id)
    attempts = Attempts(connection, [assignment])
    rows: list[schemas.ReportRow] = []
    for student in students_of(connection, taught.id):
        progress = attempts.progress(assignment, student.id)
        marks = gradebook.marks_for(assignment, progress)
        rows.append({**gradebook.row(student, marks), "progress": _shown(progress)})
    return {
        **describe(assignment, taught.time_zone, now),
        "columns": gradebook.columns_for(assignment, assignment.title),
        "students": rows,
    }


def _shown(progress: Progress) -> schemas.AssignmentProgress:
    bot = progress.bot
    counting = set(progress.having(Verdict.COUNTS)[: progress.needed])
    finished = [(x, verdict) for x, verdict in reversed(progress.judged) if x.finished is not None]
    return {
        "count": progress.counted,
        "needed": progress.needed,
        "playing": next((x.table_id for x in progress.having(Verdict.PLAYING)), None),
        "games": [
            _game(attempt, verdict)
            for at, (attempt, verdict) in enumerate(finished)
            if at < _LATEST_SHOWN or attempt in counting
        ],
        "bot": bot and {"status": bot.latest.status, "grade": bot.grade},
        "puzzles": list(progress.puzzles),
    }


def _game(attempt: Attempt, verdict: Verdict) -> schemas.JudgedGame:
    return {
        "table": attempt.table_id,
        "finished": timestamp(attempt.finished or 0),
        "outcome": attempt.outcome,
        "loss": attempt.whole_loss,
        "counts": verdict is Verdict.COUNTS,
        "reviewing": attempt.awaits_review and verdict in (Verdict.COUNTS, Verdict.REVIEWING),
        "verdict": _(verdict.value),
    }
