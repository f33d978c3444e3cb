"""Counts games by their payoffs, because in poker the worse player may well win more hands."""

from collections.abc import Iterable
from typing import NamedTuple

from facedown.engine.game import AnyGame, Game
from facedown.engine.match import Match
from facedown.i18n import _, format_number


def has_payoffs(game: AnyGame) -> bool:
    return type(game).payoff is not Game.payoff


def stake_of(match: Match) -> float | None:
    """What the winner gains. None if the game was cut short, as its rules then name no amount."""
    state = match.state
    return None if state.stopped is not None else abs(match.game.payoff(state.data))


class Stakes(NamedTuple):
    """The least and the most that a winner gained in some games."""

    lowest: float = 1
    highest: float = 1

    @classmethod
    def of(cls, stakes: Iterable[float | None]) -> "Stakes":
        won = [stake for stake in stakes if stake]
        return cls(min(won), max(won)) if won else cls()

    @property
    def differ(self) -> bool:
        return self.lowest != self.highest

    def weight(self, stake: float | None) -> float:
        """A game that was cut short weighs most, so that giving up is never the cheaper way."""
        return 1 if stake is None else stake / self.highest

    def describe(self) -> list[str]:
        message = _("Each game counts by its payoff, and only a win of {payoff} is a whole point.")
        return [message.format(payoff=format_number(self.highest))] if self.differ else []


def weighted(score: float, weight: float) -> float:
    """A smaller stake moves the score towards a tie's, so scores add up as payoffs do."""
    return 0.5 + (score - 0.5) * weight
