"""A ladder as JSON. Names are chosen here, so that with nicknames on no real one gets out."""

from dataclasses import replace
from math import inf

from sqlalchemy import Connection

from facedown import jsonl, registry
from facedown.classroom.access import Class
from facedown.classroom.assignments.models import find_bots
from facedown.classroom.ladder import models, schemas
from facedown.classroom.ladder.models import Game, LadderBot
from facedown.classroom.students import students_of
from facedown.engine.replay import replay
from facedown.errors import NoSuchTable
from facedown.http.schemas import timestamp
from facedown.i18n import _
from facedown.inspector.retrace import ReplayableAgents
from facedown.jsonl import Json
from facedown.replays.film import make_film

LATEST_GAMES = 10


class LadderView:
    """One ladder as one person sees it. On the projector, a teacher sees it as a student does."""

    def __init__(
        self, connection: Connection, own: Class, id: str, viewer_id: str, *, projected: bool
    ) -> None:
        self._connection, self._class, self._viewer_id = connection, own, viewer_id
        self._assignment, task = find_bots(connection, own.id, id)
        if not task.ladder:
            raise NoSuchTable(_("This assignment has no ladder."))
        self._settings = models.settings(connection, id)
        self._sees_all = own.role == "teacher" and not projected
        self._students = {x.id: x for x in students_of(connection, own.id)}
        self._bots = {
            x.id: x
            for x in models.bots_of(connection, self._assignment)
            if x.agent or x.player_id in self._students
        }

    def ladder(self, now: float) -> schemas.Ladder:
        assignment, standings = self._assignment, self._standings()
        status: schemas.LadderStatus = "settled" if self._settings.settled else "playing"
        if not models.is_open(assignment, now, archived=self._class.archived):
            status = "closed"
        return {
            "title": assignment.title,
            "class_name": self._class.name,
            "game": assignment.game,
            "options": jsonl.load(assignment.options),
            "nicknames": self._settings.nicknames,
            "status": status,
            "played": sum(standing["games"] for standing in standings) // 2,
            "standings": standings,
            "games": self._games(LATEST_GAMES),
        }

    def games(self, standing_id: str | None) -> schemas.LadderGames:
        if standing_id is None:
            return {"games": self._games(models.GAMES_KEPT)}
        bots = (x.id for x in self._bots.values() if x.standing_id == standing_id)
        bot_id = next(bots, None)
        return {"games": [] if bot_id is None else self._games(models.GAMES_KEPT, bot_id)}

    def game(self, id: str) -> tuple[schemas.LadderGameReport, str]:
        """A game and its record."""
        found = models.find_game(self._connection, self._assignment.id, id)
        if found is None or not self._is_shown(found.game):
            message = _("This game is no longer kept. It is old, or one of its bots was replaced.")
            raise NoSuchTable(message)
        game = found.game
        seated = self._bots[game.first_id], self._bots[game.second_id]
        outputs = [x for x in found.outputs if self._may_open(seated[x["seat"]])]
        return {**self._listed(game), "outputs": outputs}, found.record

    def _standings(self) -> list[schemas.LadderStanding]:
        def order(standing: schemas.LadderStanding) -> tuple[float, bool, str, str]:
            # By the name shown, as the order of real names would give nicknames away.
            place = inf if standing["rating"] is None else -standing["rating"]
            return place, standing["agent"] is not None, standing["name"].casefold(), standing["id"]

        standings = sorted(map(self._standing, self._bots.values()), key=order)
        ranks: dict[int, int] = {}
        for place, standing in enumerate(standings, 1):
            if standing["rating"] is not None:
                standing["rank"] = ranks.setdefault(standing["rating"], place)
        return standings

    def _standing(self, bot: LadderBot) -> schemas.LadderStanding:
        rating, margin, wins, ties, losses = bot.standing
        return {
            **self._player(bot),
            "own": bot.player_id == self._viewer_id,
            "player_id": bot.player_id if self._may_open(bot) else None,
            "guest": bool(bot.player_id and self._students[bot.player_id].student_id is None),
            "version": bot.number,
            "rank": None,
            "rating": rating,
            "low": None if rating is None or margin is None else rating - margin,
            "high": None if rating is None or margin is None else rating + margin,
            "previous": bot.previous,
            "games": wins + ties + losses,
            "wins": wins,
            "ties": ties,
            "losses": losses,
        }

    def _player(self, bot: LadderBot) -> schemas.LadderPlayer:
        if bot.agent:
            return {"id": bot.agent, "name": registry.shown_name(bot.agent), "agent": bot.agent}
        student = self._students[str(bot.player_id)]
        is_hidden = self._settings.nicknames and not self._sees_all
        name = student.nickname if is_hidden else student.name
        return {"id": bot.standing_id, "name": name, "agent": None}

    def _games(self, most: int, bot_id: str | None = None) -> list[schemas.LadderGame]:
        found = models.games_of(self._connection, self._assignment.id, most, bot_id)
        return [self._listed(game) for game in found if self._is_shown(game)]

    def _may_open(self, bot: LadderBot) -> bool:
        return bot.agent is None and (self._sees_all or bot.player_id == self._viewer_id)

    def _is_shown(self, game: Game) -> bool:
        return game.first_id in self._bots and game.second_id in self._bots

    def _listed(self, game: Game) -> schemas.LadderGame:
        return {
            "id": game.id,
            "finished": timestamp(game.finished),
            "players": [self._player(self._bots[x]) for x in (game.first_id, game.second_id)],
            "winner": game.winner,
            "forfeit": game.forfeit,
        }


def film(game: schemas.LadderGame, stored: str) -> Json:
    """It replays the whole game, so it is not for the event loop."""
    record = replay(stored.encode(), registry.open_game, source=game["id"]).record
    first, second = game["players"]
    named = replace(record, players=(first["name"], second["name"]))
    return make_film(named, replayable_agents=ReplayableAgents([first["agent"], second["agent"]]))
