"""The worker's job that plays one round of a ladder: two games on the same luck, a seat each."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random
from statistics import fmean
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from facedown.bots import series
from facedown.bots.logs import Excerpt, readable
from facedown.bots.player import ComputerPlayer
from facedown.bots.series import Played
from facedown.bots.submissions import Bot
from facedown.engine.match import Match
from facedown.engine.record import Ending, Record, ending_in
from facedown.engine.replay import excerpt
from facedown.engine.turn import SEATS, Seat, other
from facedown.grading.jobs import game_result
from facedown.grading.scores import round_score
from facedown.i18n import use_language
from facedown.tournaments.batches import Config, TimedProgram, started

if TYPE_CHECKING:  # A worker should not have to import the server.
    from facedown.classroom.ladder.schemas import BotOutput

_LOG_END = 2000  # Bytes from each end of a game's log.


class PlayedGame(NamedTuple):
    winner: Seat | None
    record: str
    outputs: list["BotOutput"]  # By seat.


class Round(NamedTuple):
    """What a worker reports. Each pair of values has the first bot's first."""

    seconds: tuple[float, ...]
    slow: tuple[bool, ...] = (False, False)  # Whether it was too slow for the clock that it had.
    games: Sequence[PlayedGame] = ()  # The first bot has seat 0, then 1. Empty if it is void.
    score: float = 0.5


@dataclass(frozen=True)
class _Localized(ComputerPlayer):
    """A player whose faults are explained in its author's language."""

    language: str

    def move(self, match: Match, seat: Seat, rng: Random) -> None:
        with use_language(self.language):
            super().move(match, seat, rng)


def play_round(configs: Sequence[Config], on_trial: Sequence[bool], seed: str, *bots: Bot) -> Round:
    """Each bot has a config, for its clock and its language.

    A bot that is `on_trial` has a short clock. If that runs out, the round is void.
    """
    game, began = configs[0].open_game(), monotonic()
    games, outputs, thought = [], [], [0.0, 0.0]
    slow = [False, False]
    for number in SEATS:  # Each game has fresh processes, as a bot could remember the luck.
        logs = [Excerpt(_LOG_END) for _bot in bots]
        with ExitStack() as stack:
            players = []
            for config, bot, log in zip(configs, bots, logs, strict=True):
                agent = stack.enter_context(started(config, bot, log.add)).agent
                players.append(_Localized("", agent, config.language))
            games.append(series.play(game, players[0], players[1], number, seed))
        outputs.append(logs[::-1] if number else logs)
        for side, player in enumerate(players):
            if isinstance(player.agent, TimedProgram):
                thought[side] += player.agent.seconds
                slow[side] = on_trial[side] and player.agent.seconds > configs[side].game_seconds
        if any(slow):
            break
    shared = (monotonic() - began - sum(thought)) / 2
    seconds = tuple(own + shared for own in thought)
    if any(slow):
        return Round(seconds, tuple(slow))
    return Round(seconds, games=list(map(_stored, games, outputs)), score=score(games))


def score(games: Sequence[Played]) -> float:
    """The first bot's, as grading counts a round. That takes the side of a bot that gave up."""
    endings = [(ending_in(x.match.record.entries[-1]), x.seat) for x in games]
    gave_up = {ending["seat"] == seat for ending, seat in endings if ending}
    if gave_up == {True, False}:
        return fmean(played.score for played in games)
    if gave_up == {False}:
        return 1 - score([played._replace(seat=other(played.seat)) for played in games])
    return round_score(*map(game_result, games))


def _stored(played: Played, logs: Sequence[Excerpt]) -> PlayedGame:
    """A forfeit's cause quotes the bot, so it is moved from the record to the bot's output."""
    match, forfeit = played.match, played.forfeit
    assert match.result is not None
    outputs: list[BotOutput] = [
        {
            "seat": seat,
            "cause": forfeit.why if forfeit and forfeit.seat == seat else None,
            "log": readable(bytes(logs[seat]).decode("utf-8", "replace")).rstrip(),
        }
        for seat in SEATS
    ]
    entries = [x._replace(why="") if isinstance(x, Ending) else x for x in match.record.entries]
    record = excerpt(Record(match.game, match.record.players, entries))
    return PlayedGame(match.result.winner, record.text(), outputs)
