"""The HTTP routes for a bot assignment's ladder.

Long replies are a `JSONResponse`, so that FastAPI does not validate again what mypy has checked.
"""

from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import JSONResponse

from facedown import jobs
from facedown.accounts.deps import Caller
from facedown.classroom.access import OwnClass, TaughtClass, TheDatabase
from facedown.classroom.ladder import models, schemas
from facedown.classroom.ladder.views import LadderView, film
from facedown.environment import Environment
from facedown.http.deps import service
from facedown.http.requests import JsonRoute
from facedown.http.schemas import Film

router = APIRouter(
    prefix="/classes/{class_id}/bots/{homework_id}/ladder", route_class=JsonRoute, tags=["ladder"]
)

Found = TypeVar("Found")


class _Reader:
    """Reads the ladder that a path names, as the caller may see it."""

    def __init__(
        self,
        database: TheDatabase,
        environment: Annotated[Environment, service("environment")],
        caller: Caller,
        own: OwnClass,
        homework_id: str,
    ) -> None:
        self._database, self._now = database, environment.now
        self._whose = own, homework_id, caller.id

    async def read(self, part: Callable[[LadderView], Found], *, projected: bool = False) -> Found:
        return await self._database.read(
            lambda connection: part(LadderView(connection, *self._whose, projected=projected))
        )

    async def ladder(self, *, projected: bool = False) -> Response:
        return JSONResponse(await self.read(lambda x: x.ladder(self._now()), projected=projected))


TheLadder = Annotated[_Reader, Depends()]


@router.get("", response_model=schemas.Ladder)
async def read_ladder(ladder: TheLadder) -> Response:
    """A teacher gets real names, and a student gets those that the projector shows."""
    return await ladder.ladder()


@router.get("/projector", response_model=schemas.Ladder)
async def project_ladder(_taught: TaughtClass, ladder: TheLadder) -> Response:
    return await ladder.ladder(projected=True)


@router.put("/nicknames", response_model=schemas.Ladder)
async def name_ladder(
    _taught: TaughtClass,
    database: TheDatabase,
    ladder: TheLadder,
    homework_id: str,
    body: schemas.LadderNames,
) -> Response:
    await ladder.read(lambda _view: None)  # It refuses another class's ladder.
    await database.transaction(lambda tx: models.change(tx, homework_id, nicknames=body.nicknames))
    return await ladder.ladder()


@router.get("/games")
async def list_ladder_games(
    ladder: TheLadder,
    bot: Annotated[str | None, Query(description="A standing's id, for its games only.")] = None,
) -> schemas.LadderGames:
    return await ladder.read(lambda view: view.games(bot))


@router.get("/games/{ladder_game_id}")
async def read_ladder_game(ladder: TheLadder, ladder_game_id: str) -> schemas.LadderGameReport:
    """A bot's log and the cause of its forfeit are for its author and the teacher."""
    report, _record = await ladder.read(lambda view: view.game(ladder_game_id))
    return report


@router.get("/games/{ladder_game_id}/film", response_model=Film)
async def film_ladder_game(
    ladder: TheLadder,
    ladder_game_id: str,
    *,
    projector: Annotated[bool, Query(description="With the names that students see.")] = False,
) -> Response:
    found = await ladder.read(lambda view: view.game(ladder_game_id), projected=projector)
    return await jobs.REPLAYS.run(lambda: JSONResponse(film(*found)))
