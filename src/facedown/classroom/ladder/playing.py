"""A person's game against a bot on their class's ladder, at an ordinary table."""

from typing import NamedTuple

from fastapi import APIRouter, Response
from pydantic import Field
from sqlalchemy import Connection, select

from facedown import jsonl, registry
from facedown.accounts.deps import Caller
from facedown.classroom import access
from facedown.classroom.assignments.kinds import BotTask
from facedown.classroom.assignments.models import Assignment, find_bots
from facedown.classroom.assignments.schema import assignments
from facedown.classroom.homework import versions
from facedown.classroom.ladder import models
from facedown.classroom.schema import classes, members
from facedown.db.database import Database
from facedown.db.places import places
from facedown.db.schema import players
from facedown.engine.turn import Seat
from facedown.errors import InvalidState, NoSuchTable
from facedown.http.requests import JsonRoute
from facedown.http.schemas import Body
from facedown.i18n import _
from facedown.tables.deps import TheTables
from facedown.tables.routes import reply_after_computer
from facedown.tables.schemas import Table
from facedown.tables.uploaded_bots import BotLabel, BotProgram

router = APIRouter(route_class=JsonRoute, tags=["ladder"])


class NewBotTable(Body):
    bot: str = Field(description="The `id` of a student's standing on the ladder.")
    seat: Seat = Field(0, ge=0, le=1, description="The caller's.")


@router.post("/classes/{class_id}/bots/{homework_id}/ladder/tables", response_model=Table)
async def play_bot(
    database: access.TheDatabase,
    tables: TheTables,
    caller: Caller,
    own: access.OwnClass,
    homework_id: str,
    body: NewBotTable,
) -> Response:
    """A private table against the version of a student's bot that is on the ladder now."""

    def query(connection: Connection) -> tuple[Assignment, str]:
        assignment, _task = find_bots(connection, own.id, homework_id)
        for bot in models.bots_of(connection, assignment):
            if bot.agent is None and bot.standing_id == body.bot:
                return assignment, bot.id
        raise _no_such_bot()

    assignment, version_id = await database.read(query)
    assignment.require_game()
    game = await tables.choose_game(None, assignment.game, jsonl.load(assignment.options))
    room = await tables.open_against_bot(caller, game, version_id, body.seat)
    return await reply_after_computer(room, caller)


class _LadderBot(NamedTuple):
    assignment: Assignment
    task: BotTask
    name: str
    is_archived: bool


class LadderBots:
    """The `UploadedBots` of the tables. A bot's id is its version's.

    Each answer is read afresh, so it follows a deletion, an erasure or a student who leaves.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    async def label(self, bot_id: str, player_id: str) -> BotLabel | None:
        if found := await self._database.read(lambda x: _find(x, bot_id, player_id)):
            page = f"/classes/{found.assignment.class_id}/bots/{found.assignment.id}/ladder"
            return BotLabel(found.name, page)
        return None

    async def program(self, bot_id: str, player_id: str, *, is_new_game: bool) -> BotProgram:
        def query(connection: Connection) -> BotProgram:
            found = _find(connection, bot_id, player_id)
            if found is None or (bot := versions.program(connection, bot_id)) is None:
                raise _no_such_bot()
            if is_new_game and found.is_archived:
                raise InvalidState(_("This class is archived."))
            hidden = (*places(connection), *registry.paths_of(found.assignment.game))
            return BotProgram(bot, found.task.limits, hidden)

        return await self._database.read(query)


def _find(connection: Connection, version_id: str, player_id: str) -> _LadderBot | None:
    """None unless the ladder is on, and both the author and this player are in its class."""
    if (version := versions.find(connection, version_id)) is None:
        return None
    is_teacher = classes.c.id.in_(access.teaches(player_id))
    wanted = (
        select(classes.c.id, classes.c.archived, players.c.name, members.c.nickname, is_teacher)
        .select_from(assignments.join(classes).join(members).join(players))
        .where(assignments.c.id == version.assignment_id, players.c.id == version.player_id)
        .where(is_teacher | classes.c.id.in_(access.attends(player_id)))
    )
    if (row := connection.execute(wanted).first()) is None:
        return None
    class_id, is_archived, name, nickname, teaches = row
    try:
        assignment, task = find_bots(connection, class_id, version.assignment_id)
    except NoSuchTable:  # It was deleted just now.
        return None
    shown = (
        name if teaches or not models.settings(connection, assignment.id).nicknames else nickname
    )
    return _LadderBot(assignment, task, shown, is_archived) if task.ladder else None


def _no_such_bot() -> NoSuchTable:
    return NoSuchTable(_("This bot is not on the ladder."))
