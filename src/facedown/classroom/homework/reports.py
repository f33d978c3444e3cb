"""Versions as a student or a teacher sees them. Of the graded games, they hold only numbers."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from facedown.classroom.access import Class
from facedown.classroom.assignments import models
from facedown.classroom.assignments.kinds import BotTask
from facedown.classroom.assignments.models import Assignment
from facedown.classroom.assignments.reports import describe
from facedown.classroom.classes.models import student_in
from facedown.classroom.homework import files, quota, schemas, versions
from facedown.classroom.homework.versions import Standing, Version
from facedown.classroom.homework.workers import GAME_SECONDS
from facedown.classroom.students import Student, students_of
from facedown.errors import BadInput
from facedown.http.schemas import timestamp
from facedown.i18n import _, format_number

if TYPE_CHECKING:
    from facedown.grading.similarity import Flag


def for_student(
    connection: Connection,
    own: Class,
    id: str,
    player_id: str,
    *,
    support: schemas.BotSupport,
    now: float,
) -> schemas.StudentBots:
    assignment, task = models.find_bots(connection, own.id, id)
    student = student_in(connection, own.id, player_id)
    uploaded = versions.of_student(connection, id, player_id)
    obstacle = _("This class is archived.") if own.archived else support["obstacle"]
    try:
        quota.require_open(connection, assignment, player_id, len(uploaded), now)
    except BadInput as error:
        obstacle = str(error)
    return {
        **_heading(own, assignment, task, support, now),
        "student": author(student),
        "obstacle": obstacle,
        "most_bytes": files.MOST_BYTES,
        "most_versions": quota.MOST_VERSIONS,
        "versions": opened(connection, uploaded),
    }


def for_teacher(
    connection: Connection, taught: Class, id: str, *, support: schemas.BotSupport, now: float
) -> schemas.ClassBots:
    assignment, task = models.find_bots(connection, taught.id, id)
    standings = _standings(connection, taught, id)
    return {
        **_heading(taught, assignment, task, support, now),
        "students": [
            {
                **author(student),
                "latest": own and brief(own.latest),
                "counting": own and own.counting and brief(own.counting),
                "grade": own and own.grade,
            }
            for student, own in standings.items()
        ],
        "flags": _flags(connection, standings),
    }


def opened(connection: Connection, own: Sequence[Version]) -> list[schemas.OpenedVersion]:
    ids = [version.id for version in own]
    checks = {x: json.loads(y) for x, y in versions.read_parts(connection, ids, "check").items()}
    return [
        {
            **brief(version),
            "fault": checks.get(version.id, {}).get("fault"),
            "replay_seat": checks.get(version.id, {}).get("seat"),
        }
        for version in own
    ]


def brief(version: Version) -> schemas.BotVersion:
    from facedown.grading.similarity import STARTER

    return {
        "id": version.id,
        "number": version.number,
        "uploaded": timestamp(version.created),
        "file": version.file,
        "language": version.language,
        "status": version.status,
        "is_busy": version.step is not None,
        "progress": version.progress if version.status == "grading" else None,
        "trouble": version.trouble,
        "counts": version.counts,
        "is_starter": version.fingerprint == STARTER,
        "grade": version.grade,
        "levels": [
            {"agent": x.opponent, "score": x.score, "low": x.low, "high": x.high}
            for x in versions.read_scores(version.scores)
        ],
        "forfeits": version.forfeits,
        "has_feedback": version.has_feedback,
    }


def author(student: Student) -> schemas.BotAuthor:
    return {"id": student.id, "student_id": student.student_id, "name": student.name}


def sources(connection: Connection, taught: Class, id: str) -> list[tuple[str, bytes]]:
    """Each student's upload in a folder of their name: the one that counts, or else the latest."""
    models.find_bots(connection, taught.id, id)
    chosen = {x: _compared(own) for x, own in _standings(connection, taught, id).items() if own}
    contents = versions.read_parts(connection, [x.id for x in chosen.values()], "upload")
    found: dict[str, tuple[str, bytes]] = {}
    for student, version in chosen.items():
        folder = _safe(f"{student.name} {student.student_id or ''}")
        while not folder or folder.casefold() in found:
            folder += "_"
        if version.id in contents:
            found[folder.casefold()] = f"{folder}/{_safe(version.file)}", contents[version.id]
    return list(found.values())


def exported(connection: Connection, class_id: str, player_id: str) -> dict[str, bytes]:
    """The files of a student's export: each upload, with all that the student is shown of it."""
    ids = [x.id for x in models.assignments_of(connection, class_id)]
    found = {}
    for (id, _player_id), own in versions.standings(connection, ids, player_id).items():
        for shown in opened(connection, own.versions):
            folder = f"bots/{id}/{shown['number']}"
            found[f"{folder}/version.json"] = json.dumps(shown, ensure_ascii=False).encode()
            names: dict[versions.Part, str] = {
                "upload": f"upload/{_safe(shown['file'])}",
                "record": "check.jsonl",
                "feedback": "feedback.json",
            }
            for part, name in names.items():
                if (content := versions.read_part(connection, shown["id"], part)) is not None:
                    found[f"{folder}/{name}"] = content
    return found


def _heading(
    own: Class, assignment: Assignment, task: BotTask, support: schemas.BotSupport, now: float
) -> schemas.BotAssignment:
    in_a_game = _("Its moves in one game may take {seconds} s in all.")
    most = _("A student may upload {most} versions.")
    return {
        "assignment": describe(assignment, own.time_zone, now),
        "support": support,
        "rules": [
            _("The latest version that passes its check counts, so a broken upload loses nothing."),
            _("Every bot is graded on the same secret luck. Feedback comes from other games."),
            *task.limits.describe(),
            in_a_game.format(seconds=format_number(GAME_SECONDS)),
            files.limits(),
            most.format(most=quota.MOST_VERSIONS),
        ],
        "grading": task.explanation(),
    }


def _standings(connection: Connection, taught: Class, id: str) -> dict[Student, Standing | None]:
    found = versions.standings(connection, [id])
    return {x: found.get((id, x.id)) for x in students_of(connection, taught.id)}


def _compared(own: Standing) -> Version:
    return own.counting or own.latest


def _flags(
    connection: Connection, standings: dict[Student, Standing | None]
) -> list[schemas.BotFlag]:
    chosen = {student.id: _compared(own) for student, own in standings.items() if own}
    stored = versions.read_parts(connection, [x.id for x in chosen.values()], "choices")
    bots = [(key, x.fingerprint, stored.get(x.id)) for key, x in chosen.items() if x.fingerprint]
    names = {student.id: student.name for student in standings}
    return [
        {"kind": flag.kind, "students": list(flag.bots), "text": flag.describe(names)}
        for flag in _compare(*bots)
    ]


@lru_cache(maxsize=8)  # The teacher's page polls, and every pair of bots is compared.
def _compare(*bots: tuple[str, str, bytes | None]) -> list["Flag"]:
    """Each bot is its author's id, its fingerprint, and its choices once it has been probed."""
    from facedown.grading.similarity import flags

    fingerprints = {key: fingerprint for key, fingerprint, _choices in bots}
    return flags(fingerprints, {key: json.loads(x) for key, _fingerprint, x in bots if x})


def _safe(name: str) -> str:
    """A name that is one part of a path on any system."""
    return re.sub(r'[\\/:*?"<>|]', "_", name).strip(". ")
