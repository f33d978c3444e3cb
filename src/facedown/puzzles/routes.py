"""The routes for puzzles, and for the caller's own mistakes."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from facedown.accounts.deps import Caller
from facedown.coaching.routes import OR_IN_LINES
from facedown.coaching.streaming import ProgressResponse
from facedown.engine.puzzles import Difficulty
from facedown.http.deps import open_named_game, service
from facedown.http.requests import JsonRoute
from facedown.http.schemas import Rules
from facedown.puzzles import schemas
from facedown.puzzles.service import Puzzles

router = APIRouter(route_class=JsonRoute, tags=["puzzles"])

ThePuzzles = Annotated[Puzzles, service("puzzles")]


@router.post("/games/{name}/themes", response_model=schemas.PuzzleThemes)
async def list_themes(puzzles: ThePuzzles, caller: Caller, name: str, body: Rules) -> Response:
    """The themes that puzzles can have under these options, which may be none."""
    return JSONResponse(await puzzles.themes(caller, await open_named_game(name, body.options)))


@router.post("/games/{name}/puzzles", response_model=schemas.OwnPuzzle, responses=OR_IN_LINES)
async def make_puzzle(
    puzzles: ThePuzzles, caller: Caller, name: str, body: schemas.NewPuzzle
) -> Response:
    """A new puzzle for the caller. A theme or a difficulty that is left out is drawn by chance."""
    game = await open_named_game(name, body.options)
    difficulty = None if body.difficulty is None else Difficulty(body.difficulty)
    return ProgressResponse("puzzle", partial(puzzles.make, caller, game, body.theme, difficulty))


@router.get("/puzzles/{id}", response_model=schemas.OwnPuzzle, responses=OR_IN_LINES)
async def read_puzzle(puzzles: ThePuzzles, caller: Caller, id: str) -> Response:
    """One of the caller's puzzles, with its solution once it has been attempted."""
    return ProgressResponse("puzzle", partial(puzzles.show, caller, id))


@router.post("/puzzles/{id}/attempt", response_model=schemas.PuzzleSolution)
async def attempt_puzzle(
    puzzles: ThePuzzles, caller: Caller, id: str, body: schemas.PuzzleMove
) -> Response:
    """Judges the first legal move, and repeats that verdict for any later one. Null gives up."""
    return JSONResponse(await puzzles.attempt(caller, id, body.move))


@router.get("/mistakes", response_model=schemas.OwnMistakes)
async def count_mistakes(puzzles: ThePuzzles, caller: Caller) -> Response:
    """How many of the caller's own mistakes are due. Ask again while any games are `pending`."""
    return JSONResponse(await puzzles.mistakes(caller))


@router.post("/mistakes/next", response_model=schemas.OwnPuzzle | None, responses=OR_IN_LINES)
async def practise_mistake(puzzles: ThePuzzles, caller: Caller) -> Response:
    """A puzzle made from one of the caller's own mistakes, or null if none is due."""
    return ProgressResponse("puzzle", partial(puzzles.next_mistake, caller))
