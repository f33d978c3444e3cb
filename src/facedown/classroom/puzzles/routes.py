"""The routes for assigned puzzles, for positions from replays, and for votes."""

import asyncio
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.responses import JSONResponse

from facedown.accounts.deps import Caller
from facedown.classroom.access import (
    AttendedClass,
    EditableClass,
    OwnClass,
    TaughtClass,
    TheDatabase,
)
from facedown.classroom.assignments.kinds import MOST_PUZZLES
from facedown.classroom.assignments.reports import describe
from facedown.classroom.assignments.routes import TheAssignments, TheEnvironment
from facedown.classroom.assignments.schemas import Assignment
from facedown.classroom.puzzles import schemas
from facedown.classroom.puzzles.positions import position_in, proven_answer
from facedown.classroom.puzzles.sets import PuzzleSets
from facedown.classroom.puzzles.votes import Votes
from facedown.coach.puzzles import Puzzle
from facedown.coaching.routes import TheCoach
from facedown.http.deps import service
from facedown.http.requests import JsonRoute
from facedown.http.sharing import share
from facedown.puzzles.schemas import PuzzleSolution
from facedown.tables.deps import TAKES_A_RECORD, UploadedRecord
from facedown.tables.models import note_help

router = APIRouter(prefix="/classes/{class_id}", route_class=JsonRoute, tags=["class puzzles"])

TheSets = Annotated[PuzzleSets, service("puzzle_sets")]
TheVotes = Annotated[Votes, service("votes")]
Number = Annotated[int, Path(ge=1, le=MOST_PUZZLES)]

_PUZZLE = "/puzzles/{set_id}/{number}"
_VOTE = "/votes/{vote_id}"


@router.get("/puzzles/{set_id}")
async def read_set(sets: TheSets, taught: TaughtClass, set_id: str) -> schemas.SetReport:
    """Who missed which of an assignment's puzzles, and each one's commonest wrong move."""
    return await sets.report(taught, set_id)


@router.get(_PUZZLE, response_model=schemas.SetPuzzle)
async def read_set_puzzle(
    sets: TheSets,
    caller: Caller,
    own: OwnClass,
    set_id: str,
    number: Number,
    *,
    student: Annotated[str | None, Query(description="Whose attempt a teacher wants.")] = None,
) -> Response:
    """For a student, in their own disguise. For a teacher, the original with its solution."""
    return JSONResponse(await sets.show(caller, own, set_id, number, student))


@router.post(_PUZZLE, response_model=PuzzleSolution)
async def attempt_set_puzzle(
    sets: TheSets,
    caller: Caller,
    attended: AttendedClass,
    set_id: str,
    number: Number,
    *,
    body: schemas.ChosenMove,
) -> Response:
    """The first legal move counts, and any later one gets the first one's verdict."""
    await sets.attempt(caller, attended, set_id, number, body.move)
    return JSONResponse((await sets.show(caller, attended, set_id, number))["solution"])


@router.post(_PUZZLE + "/vote")
async def vote_on_puzzle(
    sets: TheSets, votes: TheVotes, taught: EditableClass, set_id: str, number: Number
) -> schemas.VoteState:
    """Start a vote on an assignment's puzzle, in place of the class's earlier vote."""
    return await votes.start(taught, await sets.original(taught, set_id, number))


async def _position(
    coach: TheCoach,
    database: TheDatabase,
    caller: Caller,
    taught: EditableClass,  # So that no record is read for an outsider.
    record: UploadedRecord,
    *,
    step: Annotated[int, Query(description="How many of the record's moves have been made.")],
    seat: Annotated[int, Query(ge=0, le=1, description="The one that is to move.")],
) -> Puzzle:
    puzzle = await coach.ask(caller, record.game, lambda: position_in(record, step, seat))
    # The record may be a copy of a game that the teacher is playing as somebody's student.
    await note_help(database, caller.id, record.game.name, None)
    return puzzle


ThePosition = Annotated[Puzzle, Depends(_position)]


@router.post("/positions", openapi_extra=TAKES_A_RECORD)
async def check_position(
    coach: TheCoach, caller: Caller, puzzle: ThePosition
) -> schemas.CheckedPosition:
    """Whether a position of the record in the body can be marked. Nothing is stored."""
    answer = await coach.ask(caller, puzzle.record.game, lambda: proven_answer(puzzle))
    return {"task": answer.task if answer else None}


@router.post("/positions/assignment", openapi_extra=TAKES_A_RECORD)
async def assign_position(
    assignments: TheAssignments,
    environment: TheEnvironment,
    caller: Caller,
    taught: EditableClass,
    puzzle: ThePosition,
    *,
    title: str,
    deadline: str,
) -> Assignment:
    """Assign such a position as a puzzle, if exact values prove its best move."""
    created = await assignments.create_position(caller, taught, puzzle, title, deadline)
    return describe(created, taught.time_zone, environment.now())


@router.post("/positions/vote", openapi_extra=TAKES_A_RECORD)
async def vote_on_position(
    votes: TheVotes, taught: EditableClass, puzzle: ThePosition
) -> schemas.VoteState:
    """Start a vote on such a position, in place of the class's earlier vote."""
    return await votes.start(taught, puzzle)


@router.get("/vote")
async def read_current_vote(votes: TheVotes, own: OwnClass) -> schemas.VoteState:
    """The class's vote, and how many have voted. It is cheap enough to poll."""
    return await votes.state(own)


@router.get(_VOTE, response_model=schemas.ProjectedVote)
async def read_vote(
    request: Request, votes: TheVotes, caller: Caller, own: OwnClass, vote_id: str
) -> Response:
    """The position, and after the reveal the coach's answer."""
    shown, link = await votes.show(caller, own, vote_id), None
    if own.role == "teacher":
        # With the join code, the link also lets in a student who is not in the class yet.
        path = f"classes/{own.id}/vote" + (f"#{own.join_code}" if own.join_code else "")
        link = await asyncio.to_thread(share, request, path)
    return JSONResponse(schemas.ProjectedVote(**shown, share=link))


@router.put(_VOTE + "/ballot")
async def cast_ballot(
    votes: TheVotes, caller: Caller, attended: AttendedClass, vote_id: str, body: schemas.ChosenMove
) -> schemas.Ballot:
    """Vote for a legal move, or change to another, until the reveal."""
    return await votes.cast(caller, attended, vote_id, body.move)


@router.post(_VOTE + "/reveal", status_code=HTTPStatus.NO_CONTENT)
async def reveal_vote(votes: TheVotes, taught: EditableClass, vote_id: str) -> None:
    await votes.reveal(taught, vote_id)


@router.delete(_VOTE, status_code=HTTPStatus.NO_CONTENT)
async def end_vote(votes: TheVotes, taught: EditableClass, vote_id: str) -> None:
    """Its ballots are deleted."""
    await votes.end(taught, vote_id)
