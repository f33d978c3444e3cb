"""The workers' jobs that grade one bot. Each takes a built bot and returns plain JSON.

A level's luck depends on the seed and the level alone, so every bot meets the same deals. Those
deals must stay secret from a student who may hand in again, and a bot can write all that it sees
to its log. So feedback is made from practice games, which have other luck.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import count, islice
from time import monotonic
from typing import NamedTuple

from typing_extensions import TypedDict

from facedown import jsonl, registry
from facedown.bots import series
from facedown.bots.player import ComputerPlayer
from facedown.bots.series import Played
from facedown.bots.submissions import Bot
from facedown.engine.game import AnyGame
from facedown.engine.record import RESIGN, Move
from facedown.engine.turn import SEATS, Result, Seat
from facedown.feedback.schemas import BotGame, Feedback
from facedown.i18n import _, use_language
from facedown.tournaments.batches import Config, play_games, started

_MOVES_A_LEVEL = 3000  # Of both seats, by default. So a short game is played more often.
_GAMES_STEP, _MOST_GAMES = 20, 400
_GAMES_A_BATCH = 100
_GAMES_FOR_A_PRACTICE = 10


class LevelBatch(NamedTuple):
    """Games in one seat against one level. The bot has seat 0 in even games."""

    level: str
    numbers: range


class GameResult(TypedDict):
    """A game from the bot's side."""

    score: float  # 1 for a win, and a half for a tie.
    stake: float | None  # The size of the payoff. None if the bot resigned or forfeited.
    lead: int | None  # Where one seat alone keeps a score: that score, signed so that more is good.
    forfeit: str | None  # Its cause. It may quote the bot, so it is for the teacher only.


class LevelResult(TypedDict):
    level: str
    start: int  # The number of the first game. The others follow in steps of 2.
    games: list[GameResult]
    moved: bool  # Whether the bot made any legal move, other than resigning.


def default_games(game: AnyGame) -> int:
    """How many games to play against each level. It depends only on the rules."""
    player = ComputerPlayer("", registry.agent(game.name, "random"))
    games = moves = 0
    while moves < _MOVES_A_LEVEL and games < _MOST_GAMES:
        record = series.play(game, player, player, 2 * games, "length").match.record
        games, moves = games + 1, moves + sum(isinstance(x, Move) for x in record.entries)
    return _GAMES_STEP * max(1, round(games / _GAMES_STEP))


def level_batches(game: str, games: int, levels: Sequence[str] = ()) -> list[LevelBatch]:
    """All that grade one bot, by default against every level. `games`, for each, must be even."""
    return [
        LevelBatch(level, range(seat, games, 2)[start : start + _GAMES_A_BATCH])
        for level in levels or registry.levels(game)
        for seat in SEATS
        for start in range(0, games // 2, _GAMES_A_BATCH)
    ]


def play_level(config: Config, batch: LevelBatch, bot: Bot) -> LevelResult:
    """Raises BadInput if this machine cannot run the bot.

    With `config.job_seconds`, it may play only the first games. The rest are then a new batch.
    """
    return play_levels(config, [batch], bot)[0]


def play_levels(config: Config, batches: Iterable[LevelBatch], bot: Bot) -> list[LevelResult]:
    """Play in one process, since a JVM's start costs as much as many games.

    The batches must be of one seat, or the bot would see a deal twice.
    """
    game, deadline, results = config.open_game(), monotonic() + config.job_seconds, []
    with use_language(config.language), _unnamed(config, bot) as player:
        for batch in batches:
            level, seed = _level(game, batch.level), jsonl.dump([config.seed, batch.level])
            games = _until(deadline, play_games(game, player, level, batch.numbers, seed))
            results.append(level_result(batch, list(games)))
    return results


def level_result(batch: LevelBatch, games: Sequence[Played]) -> LevelResult:
    return {
        "level": batch.level,
        "start": batch.numbers[0],
        "games": list(map(game_result, games)),
        "moved": any(move != RESIGN for played in games for move in _moves(played)),
    }


def review_bot(config: Config, results: Sequence[LevelResult], bot: Bot) -> Feedback:
    """Play practice games and have the coach judge them. `results` are all the graded games'."""
    from facedown.feedback.judging import judge_games

    game, deadline = config.open_game(), monotonic() + config.job_seconds
    with use_language(config.language), _unnamed(config, bot) as player:

        def practice(level: str) -> Iterator[Played]:
            # One process plays in both seats, so each game is from a round of its own.
            numbers = (2 * round_ + round_ % 2 for round_ in count())
            seed = jsonl.dump([config.seed, level, "practice"])
            return play_games(game, player, _level(game, level), numbers, seed)

        met = {result["level"] for result in results}
        streams = {level: practice(level) for level in registry.AGENTS if level in met}
        graded = sum(len(x["games"]) for x in results) // len(streams)
        each = max(len(SEATS), graded // _GAMES_FOR_A_PRACTICE)
        games = list(_until(deadline, (x for all_ in streams.values() for x in islice(all_, each))))
        # A rare fault is played for again, so that the student sees an example of it.
        failed = {x["level"] for x in results if any(y["forfeit"] for y in x["games"])}
        if not any(played.forfeit for played in games):
            more = (x for level in sorted(failed) for x in islice(streams[level], 2 * graded))
            games += islice((played for played in _until(deadline, more) if played.forfeit), 1)
    with use_language(config.language):
        return judge_games([BotGame.of(played, played.seat) for played in games])


def scoring_seat(game: AnyGame) -> Seat | None:
    """The only seat that keeps a score, such as the guesser's. None if both do, or neither."""
    if not registry.spec(game.name).coach:
        return None
    coach = registry.unprepared_coach(game.name)
    seats = [seat for seat in SEATS if coach.score(game, seat, Result(seat, (1, 1))) is not None]
    return seats[0] if len(seats) == 1 else None


def _unnamed(config: Config, bot: Bot) -> AbstractContextManager[ComputerPlayer]:
    """Equal bots may share their results, so no record may hold the name of one."""
    return started(config, bot._replace(name=_("Bot")))


def _until(deadline: float, games: Iterable[Played]) -> Iterator[Played]:
    for played in games:
        yield played
        if monotonic() > deadline:
            return


def _level(game: AnyGame, name: str) -> ComputerPlayer:
    return ComputerPlayer(name, registry.agent(game.name, name))


def game_result(played: Played) -> GameResult:
    match, forfeit = played.match, played.forfeit
    if forfeit or RESIGN in _moves(played):
        return {"score": 0, "stake": None, "lead": None, "forfeit": forfeit and forfeit.why}
    stake = abs(float(match.game.payoff(match.state.data))) or 1
    return {"score": played.score, "stake": stake, "lead": _lead(played), "forfeit": None}


def _lead(played: Played) -> int | None:
    game, result = played.match.game, played.match.result
    if result is None or (seat := scoring_seat(game)) is None:
        return None
    coach = registry.unprepared_coach(game.name)
    score = coach.score(game, seat, result)
    is_good = (seat == played.seat) != coach.scale.low_is_best
    return score if score is None or is_good else -score


def _moves(played: Played) -> list[str]:
    entries = played.match.record.entries
    return [x.move for x in entries if isinstance(x, Move) and x.seat == played.seat]
