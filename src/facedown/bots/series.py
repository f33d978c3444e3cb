"""Plays a series of games between two computer players, in rounds with shared luck."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from secrets import token_hex
from typing import NamedTuple

from facedown.bots.logs import GameLog, MoveLogs
from facedown.bots.player import ComputerPlayer
from facedown.engine.agent import make_rng
from facedown.engine.game import AnyGame
from facedown.engine.match import Match
from facedown.engine.record import Ending
from facedown.engine.turn import SEATS, Seat

_GAMES_A_BATCH = 10  # More would spare some start-ups, and lose more games to a kill.


class Played(NamedTuple):
    """A finished game of a series."""

    match: Match
    seat: Seat  # Where the first of the two players sat.
    logs: tuple[MoveLogs, MoveLogs]  # By seat.

    @property
    def forfeit(self) -> Ending | None:
        last = self.match.record.entries[-1]
        return last if isinstance(last, Ending) else None

    @property
    def score(self) -> float:
        """The first player's: 1 for a win, and a half for a tie."""
        assert self.match.result is not None
        winner = self.match.result.winner
        return 0.5 if winner is None else float(winner == self.seat)


@dataclass
class Tally:
    """The first player's results. Its forfeits are among its losses."""

    wins: int = 0
    ties: int = 0
    losses: int = 0
    forfeits: int = 0

    def add(self, played: Played) -> None:
        if played.score == 1:
            self.wins += 1
        elif played.score:
            self.ties += 1
        else:
            self.losses += 1
            self.forfeits += played.forfeit is not None


def play(
    game: AnyGame, first: ComputerPlayer, second: ComputerPlayer, number: int, seed: int | str
) -> Played:
    """Games 2k and 2k + 1 are a round: the players change seats, and each seat keeps its luck."""
    round_, seat = divmod(number, 2)
    players = (second, first) if seat else (first, second)
    match = Match(game, (players[0].name, players[1].name), luck=make_rng(seed, round_, "luck"))
    rngs = [make_rng(seed, round_, each) for each in SEATS]
    match.run()
    logs, steps = (GameLog(), GameLog()), count(1)
    while match.to_move:
        mover, step = match.to_move[0], next(steps)
        players[mover].move(match, mover, rngs[mover])
        if written := players[mover].take_log():
            logs[mover].add(step, written, forfeited=isinstance(match.record.entries[-1], Ending))
    return Played(match, seat, (logs[0].moves, logs[1].moves))


def batches(games: int, parity: int) -> list[range]:
    """The even or the odd games, in runs that are each played by fresh processes.

    No run has both games of a round, as a bot could remember the first game's luck.
    """
    numbers = range(parity, games, 2)
    starts = range(0, len(numbers), _GAMES_A_BATCH)
    return [numbers[start : start + _GAMES_A_BATCH] for start in starts]


def series(
    game: AnyGame, first: ComputerPlayer, second: ComputerPlayer, games: int, seed: int | None
) -> Generator[Played]:
    """The games in their order. Close it to end its processes early."""
    shared = token_hex() if seed is None else seed  # A round needs a seed to repeat its luck.

    def half(parity: int, a: ComputerPlayer, b: ComputerPlayer) -> Generator[Played]:
        for numbers in batches(games, parity):
            try:
                yield from (play(game, a, b, number, shared) for number in numbers)
            finally:
                a.stop()
                b.stop()

    with (
        closing(half(0, first, second)) as even,
        closing(half(1, first.copy(), second.copy())) as odd,
    ):
        yield from (next(odd if number % 2 else even) for number in range(games))
