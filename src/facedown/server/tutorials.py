"""The routes for a game's guided minute. The client holds the progress, so nothing is stored."""

import asyncio
from random import Random
from typing import Annotated

from fastapi import APIRouter, HTTPException
from pydantic import Field
from sqlalchemy import func, select
from typing_extensions import TypedDict

from facedown.accounts.deps import Caller
from facedown.coach.puzzles import Puzzle
from facedown.db.database import Database
from facedown.db.schema import seats, tables
from facedown.engine.match import Match
from facedown.engine.record import Move
from facedown.engine.schemas import Doc, Result
from facedown.engine.spec import GameSpec
from facedown.engine.turn import Seat
from facedown.engine.tutorial import GuidedGame, Tutorial
from facedown.errors import IllegalMove
from facedown.http.deps import named_spec, service
from facedown.http.requests import JsonRoute
from facedown.http.schemas import Body, Object
from facedown.i18n import _
from facedown.jsonl import Json
from facedown.puzzles.schemas import PuzzleQuestion
from facedown.puzzles.views import question

router = APIRouter(route_class=JsonRoute, tags=["games"])


class TutorialInput(Body):
    moves: list[str] = Field([], description="The newcomer's moves so far.")
    commands: list[str] = Field([], description="Commands to the editor since the last move.")


class TutorialPosition(PuzzleQuestion):
    step: Annotated[int, Doc("How many moves both seats have made.")]
    result: Result | None


class TutorialStep(TypedDict):
    moves: Annotated[list[str], Doc("To send back with the next input, as are the `commands`.")]
    commands: list[str]
    steps: Annotated[int, Doc("How many moves the newcomer makes in all.")]
    text: Annotated[str, Doc("What to do now, or the last words.")]
    marks: Annotated[list[str], Doc("CSS selectors. The first that matches is the place to tap.")]
    positions: Annotated[list[TutorialPosition], Doc("After the last move, and after each reply.")]
    draft: Object | None


class TableCount(TypedDict):
    tables: int


@router.post("/games/{name}/tutorial")
async def follow_tutorial(name: str, body: TutorialInput) -> TutorialStep:
    """The guided minute after these inputs. A move that leaves the script is refused."""
    spec = named_spec(name)
    if spec.tutorial is None:
        raise HTTPException(404, _("This game has no guided minute."))
    return await asyncio.to_thread(_follow, spec, spec.tutorial, body)


@router.get("/games/{name}/played")
async def count_tables(
    name: str, caller: Caller, database: Annotated[Database, service("database")]
) -> TableCount:
    """At how many tables of this game the caller has a seat, finished or not."""
    query = (
        select(func.count())
        .select_from(seats.join(tables, tables.c.id == seats.c.table_id))
        .where(seats.c.player_id == caller.id, tables.c.game == named_spec(name).game.name)
    )
    return {"tables": await database.read(lambda x: x.execute(query).scalar_one())}


def _follow(spec: GameSpec, tutorial: Tutorial, given: TutorialInput) -> TutorialStep:
    guided = GuidedGame(spec.game(tutorial.options), tutorial)
    for move in given.moves:
        guided.play(move)
    draft = _edit(spec, guided, given.commands)
    step, game = guided.step, guided.match.game
    shown = spec.presenter.show_notation(step.move, game) if step else ""
    return {
        "moves": guided.moves,
        "commands": given.commands if len(guided.moves) == len(given.moves) else [],
        "steps": len(tutorial.steps),
        "text": _(step.text).replace("{move}", shown) if step else _(tutorial.ending),
        "marks": step.selectors if step else [],
        "positions": [_position(match, tutorial.seat) for match in guided.positions],
        "draft": draft,
    }


def _edit(spec: GameSpec, guided: GuidedGame, commands: list[str]) -> Json | None:
    """The draft after the commands, if the next move has an editor. They may make that move."""
    match, seat = guided.match, guided.tutorial.seat
    editor = guided.step and spec.editor(match.game, match.view(seat))
    if not editor:
        if commands:
            raise IllegalMove(_("This move is not built in an editor."))
        return None
    # The commands are replayed with each request, and must give the same draft every time.
    draft, rng = editor.start(), Random(0)
    for command in commands:
        draft = match.edit(seat, editor, draft, command, rng)
        if (move := editor.move(draft)) is not None:
            guided.play(move)
            return _edit(spec, guided, [])
    return editor.show(draft)


def _position(match: Match, seat: Seat) -> TutorialPosition:
    return {
        **question(Puzzle(match.record, seat), None),
        "step": sum(isinstance(entry, Move) for entry in match.record.entries),
        "result": match.result and match.result.to_json(),
    }
