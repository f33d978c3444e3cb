"""A series of games between two computer players."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from facedown.bots.player import Computer
from facedown.core.game import AnyGame
from facedown.core.luck import generator
from facedown.core.match import Match
from facedown.core.record import Ending
from facedown.core.turn import SEATS, Seat


class Played(NamedTuple):
    match: Match
    seat: Seat  # Where the first of the two players sat.

    @property
    def forfeit(self) -> Ending | None:
        last = self.match.record.entries[-1]
        return last if isinstance(last, Ending) else None


@dataclass
class Tally:
    """The first player's results. Its forfeits are among its losses."""

    wins: int = 0
    ties: int = 0
    losses: int = 0
    forfeits: int = 0

    def add(self, played: Played) -> None:
        result, forfeit = played.match.result, played.forfeit
        assert result is not None
        if result.winner is None:
            self.ties += 1
        elif result.winner == played.seat:
            self.wins += 1
        else:
            self.losses += 1
            self.forfeits += forfeit is not None


def series(
    game: AnyGame, first: Computer, second: Computer, games: int, seed: int | None
) -> Iterator[Played]:
    """The games one by one. The players change seats each time, as the seats are not equal."""
    for number in range(games):
        seat = number % 2
        players = (second, first) if seat else (first, second)
        names = (players[0].name, players[1].name)
        match = Match(game, names, luck=generator(seed, number, "luck"))
        rngs = [generator(seed, number, each) for each in SEATS]
        match.run()
        while match.to_move:
            mover = match.to_move[0]
            players[mover].move(match, mover, rngs[mover])
        yield Played(match, seat)
