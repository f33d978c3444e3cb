"""A tournament's results: who entered, and how each game ended."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from facedown import registry
from facedown.bots.limits import Limits
from facedown.bots.stakes import Stakes, has_payoffs, stake_of, weighted
from facedown.bots.submissions import Submission
from facedown.engine.game import AnyGame
from facedown.engine.match import Match
from facedown.engine.record import RESIGN, Move
from facedown.engine.replay import replay
from facedown.engine.turn import SEATS, Seat, other
from facedown.i18n import _


class Entrant(NamedTuple):
    name: str  # Printable, and unlike any other entrant's.
    built_in: bool = False
    submission: str | None = None  # What its file or folder was called.
    log: str | None = None  # None if it wrote nothing.
    refusal: str | None = None  # Why it could not be entered. Then it has no games.
    started: str | None = None  # The file that is run, under the student's name for it.
    site_id: str | None = None  # The course site's id for the student.
    late: bool | None = None  # None where the site does not say.
    output: str = ""  # The compiler's, if it did not compile.

    @classmethod
    def of(cls, submission: Submission, log: str | None = None) -> "Entrant":
        facts = (submission.refusal, submission.started, submission.site_id, submission.late)
        return cls(submission.bot.name, False, submission.source, log, *facts)


class Fault(NamedTuple):
    seat: Seat
    cause: str


class Outcome(NamedTuple):
    """One game. A pair's games 2k and 2k + 1 share their luck, with the seats changed."""

    players: tuple[str, str]  # In seat order.
    number: int  # Within the pair, from 0.
    winner: Seat | None  # None for a tie, or if both lost.
    forfeit: Fault | None
    record: str
    both_lost: bool = False
    weight: float = 1  # Its payoff, as a share of the tournament's highest.

    def score(self, seat: int) -> float:
        return weighted(self.result(seat), self.weight)

    def result(self, seat: int) -> float:
        """1 for a win, 0.5 for a tie and 0 for a loss."""
        if self.winner is None:
            return 0.0 if self.both_lost else 0.5
        return float(self.winner == seat)


@dataclass(frozen=True)
class Results:
    """All that the standings and the report are made from."""

    game: AnyGame
    entrants: tuple[Entrant, ...]  # By name, with those that were refused.
    outcomes: tuple[Outcome, ...]  # By pair and number, whatever order they were played in.
    games_a_pair: int
    limits: Limits
    seed: int
    support: tuple[str, ...]  # Describes the weakest sandbox that any game was played in.
    idle: tuple[str, ...] = ()  # The bots that never made a legal move.
    stakes: Stakes = field(default_factory=Stakes)

    def describe_idle(self) -> list[str]:
        message = _("{name} never made a legal move, so it wins nothing.")
        return [message.format(name=name) for name in self.idle]


def entry_table(entrants: Iterable[Entrant]) -> list[tuple[str, ...]]:
    """The heads, and then a row for each submission that plays. Empty columns are left out."""
    heads = (_("Bot"), _("File started"), _("Handed in as"), _("Course site id"), _("Lateness"))
    rows = [
        (x.name, x.started, x.submission or "", x.site_id or "", _("late") if x.late else "")
        for x in entrants
        if x.started
    ]
    columns = (column for column in zip(heads, *rows, strict=True) if any(column[1:]))
    return list(zip(*columns, strict=True))


def without_idle_wins(results: Results, folder: Path) -> Results:
    """Turn the wins of bots that never made a legal move into losses for both players.

    Such a bot can win only because its opponent failed first. The records say who has moved.
    """
    # One that never lost may just not have been asked for a move.
    idle = {x.players[other(x.winner)] for x in results.outcomes if x.winner is not None}
    for game in results.outcomes:
        for seat in SEATS:
            if game.players[seat] in idle and _has_moved(folder / game.record, seat):
                idle.remove(game.players[seat])

    def corrected(game: Outcome) -> Outcome:
        if game.winner is not None and game.players[game.winner] in idle:
            return game._replace(winner=None, both_lost=True)
        return game

    outcomes = tuple(map(corrected, results.outcomes))
    return replace(results, outcomes=outcomes, idle=tuple(sorted(idle)))


def with_payoffs(results: Results, folder: Path) -> Results:
    """Weigh each game by the payoff that its record ends in, if the game has payoffs."""
    if not has_payoffs(results.game):
        return results
    staked = {game: stake_of(_replayed(folder / game.record)) for game in results.outcomes}
    stakes = Stakes.of(staked.values())
    outcomes = tuple(game._replace(weight=stakes.weight(x)) for game, x in staked.items())
    return replace(results, outcomes=outcomes, stakes=stakes)


def _has_moved(record: Path, seat: Seat) -> bool:
    entries = _replayed(record).record.entries
    return any(isinstance(x, Move) and x.seat == seat and x.move != RESIGN for x in entries)


def _replayed(record: Path) -> Match:
    return replay(record.read_bytes(), registry.open_game, source=str(record))
