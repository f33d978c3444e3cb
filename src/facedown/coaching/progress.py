"""A player's progress on a server: one query over the results that finished games store.

A game's mean loss needs a review, which is slow. It is made in the background, when the player
first asks at the latest, and then stored.
"""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from facedown import jsonl, registry
from facedown.accounts.service import Player
from facedown.coach.progress import RECENT_GAMES, GameSummary, next_level, summarise
from facedown.coach.schemas import GameProgress, Review
from facedown.coaching import models, schemas
from facedown.coaching.background import BackgroundReviews
from facedown.coaching.models import Played
from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.engine.game import AnyGame
from facedown.engine.record import has_rules
from facedown.engine.turn import SEATS, Result, other
from facedown.errors import BadInput
from facedown.tables.table import Table


class Progress:
    """Answers for progress and the next level."""

    def __init__(self, database: Database, reviews: BackgroundReviews) -> None:
        self._database = database
        self._reviews = reviews

    async def of(self, player: Player) -> schemas.Progress:
        played = await models.played(self._database, player.id)
        games = [game for game in played if _is_coached(game)]
        if pending := sum(game.is_pending for game in games):
            self._reviews.ask_for(player.id)
        return {"games": await asyncio.to_thread(_progress_by_game, games), "pending": pending}

    async def next_level(self, player: Player, table: Table) -> str | None:
        """The agent to try next, judged by the player's games up to this table's."""
        seat, name = table.admit(player), table.match.game.name
        if seat is None:
            return None
        opponent = table.occupants.get(other(seat))
        if opponent is None or opponent.agent is None:
            return None
        games = await models.played(self._database, player.id, against=(name, opponent.agent))
        games = [game for game in games if _is_coached(game)]
        ids = [game.table_id for game in games]
        if table.id not in ids:
            return None
        recent = games[ids.index(table.id) :][:RECENT_GAMES]
        return next_level(await asyncio.to_thread(_game_summaries, recent))

    async def learn_from(self, table: Table, review: Review) -> None:
        """Stores what a table's review found. A failure must not fail the review."""
        found = {seat: models.findings(review, seat) for seat in SEATS}
        with suppress(StoreFailure):
            await models.save_findings(self._database, table.id, found)


def _is_coached(played: Played) -> bool:
    """Not if the game has been removed, or its rules have changed since."""
    name = played.game
    return registry.has_coach(name) and has_rules(registry.spec(name).game, played.rules)


def _progress_by_game(games: Sequence[Played]) -> list[GameProgress]:
    by_game: defaultdict[str, list[GameSummary]] = defaultdict(list)
    for summary in _game_summaries(games):
        by_game[summary.game.name].append(summary)
    return [summarise(by_game[name]) for name in registry.names() if name in by_game]


def _game_summaries(games: Sequence[Played]) -> list[GameSummary]:
    """The earliest first. It can take a search to open a game, so each is opened once."""

    @cache
    def open_game(name: str, options: str) -> AnyGame:
        return registry.open_game(name, jsonl.load(options))

    summaries = []
    for played in reversed(games):
        with suppress(BadInput, TypeError):  # Its options were damaged after it finished.
            agents = registry.agents(played.game)  # An uploaded bot is not one of them.
            summary = GameSummary(
                game=open_game(played.game, played.options),
                seat=played.seat,
                result=Result(played.winner, (played.first_score, played.second_score)),
                when=played.finished,
                opponent=played.opponent if played.opponent in agents else None,
                cut_short=played.cut_short,
                loss=played.loss,
                id=played.table_id,
            )
            summaries.append(summary)
    return summaries
