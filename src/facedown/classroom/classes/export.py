"""One student's data as a zip file, as far as one class may know it."""

import asyncio
import io
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import Connection, select

from facedown.classroom.access import Class
from facedown.classroom.assignments import reports
from facedown.classroom.assignments.gradebook import gradebook
from facedown.classroom.classes import models
from facedown.classroom.events.schema import entrants, events
from facedown.classroom.homework import import_grading
from facedown.classroom.homework.reports import exported
from facedown.classroom.puzzles import models as class_puzzles
from facedown.daily.models import shows_name
from facedown.daily.schema import challenges
from facedown.db.database import Database
from facedown.db.outcomes import mistakes, outcomes
from facedown.db.schema import discoveries, losses, seats, tables
from facedown.errors import BadInput
from facedown.http.schemas import timestamp
from facedown.puzzles import models as own_puzzles
from facedown.tables.manager import TableManager

Facts = dict[str, Any]


async def student_zip(
    database: Database, manager: TableManager, taught: Class, player_id: str, now: float
) -> bytes:
    facts = await database.read(lambda connection: _facts(connection, taught, player_id, now))
    await import_grading()
    files: dict[str, str | bytes] = {}
    files |= await database.read(lambda connection: exported(connection, taught.id, player_id))
    for game in facts["games"]:
        # A game has no record while it is unfinished, closed, damaged or of other rules.
        with suppress(BadInput):
            room = await manager.room(game["table"])
            await room.refresh()
            path = f"games/{game['table']}.jsonl"
            files[path] = room.table.record().text()
            game["record"] = path
    files["student.json"] = json.dumps(facts, ensure_ascii=False, indent=2)
    return await asyncio.to_thread(_zipped, files)


def _facts(connection: Connection, taught: Class, player_id: str, now: float) -> Facts:
    student = models.student_in(connection, taught.id, player_id)
    book = gradebook(connection, taught, now)
    marks = next((row["marks"] for row in book["students"] if row["id"] == player_id), [])
    entered = select(*events.c["id", "kind", "game", "started"]).join(entrants)
    entered = entered.where(events.c.class_id == taught.id, entrants.c.player_id == player_id)
    met = select(*discoveries.c["game", "name"]).filter_by(player_id=player_id)
    return {
        "exported": timestamp(now),
        "class": taught.name,
        "student": student._asdict(),
        "marks": [
            {"heading": x["heading"], "mark": mark}
            for x, mark in zip(book["columns"], marks, strict=False)
        ],
        "assignments": reports.for_student(connection, taught, player_id, now),
        "events": [
            row._asdict() | {"started": timestamp(row.started)}
            for row in connection.execute(entered.order_by(events.c.started))
        ],
        "discoveries": [row._asdict() for row in connection.execute(met)],
        "named_in_daily_tables": shows_name(connection, player_id),
        **class_puzzles.exported(connection, taught.id, player_id),
        **own_puzzles.exported(connection, player_id),
        "games": _games(connection, taught.id, player_id, now),
    }


def _games(connection: Connection, class_id: str, player_id: str, now: float) -> list[Facts]:
    """The student's own games and those that this class set, but none that another class set."""
    set_here = tables.c.back.startswith(f"/classes/{class_id}/", autoescape=True)
    is_own = tables.c.occasion.is_(None) | tables.c.occasion.in_(select(challenges.c.id))
    played = (
        select(
            *tables.c["id", "game", "created", "finished", "occasion", "closed_until"], seats.c.seat
        )
        .join_from(tables, seats)
        .where(seats.c.player_id == player_id, is_own | set_here)
        .order_by(tables.c.created, tables.c.id)
    )
    games, opened = [], {}
    for row in connection.execute(played):
        game = {
            "table": row.id,
            "game": row.game,
            "seat": row.seat,
            "set_for": row.occasion,
            "started": timestamp(row.created),
            "finished": row.finished and timestamp(row.finished),
            "record": None,
        }
        games.append(game)
        if (row.closed_until or 0) <= now:
            opened[row.id] = game
    reviewed = (
        select(outcomes, losses.c.grades)
        .outerjoin(
            losses, (losses.c.table_id == outcomes.c.table_id) & (losses.c.seat == outcomes.c.seat)
        )
        .where(outcomes.c.player_id == player_id)
    )
    for row in connection.execute(reviewed):
        # `outcomes` counts moves by their weights. Reviews older than `grades` had no weights.
        judged = len(row.grades) if row.grades else row.judged
        opened.get(row.table_id, {}).update(
            outcome=row.outcome, judged=judged, weight=row.judged, loss=row.loss
        )
    for row in connection.execute(select(mistakes).filter_by(player_id=player_id)):
        opened.get(row.table_id, {}).setdefault("mistakes", {})[row.kind] = row.times
    return games


def _zipped(files: Mapping[str, str | bytes]) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return content.getvalue()
