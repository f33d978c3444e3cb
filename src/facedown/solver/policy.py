"""A solved game, as a player uses it: what to do at each view."""

import json
from math import inf, sqrt
from typing import NamedTuple, NoReturn

from facedown.engine.turn import Seat
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.text import printable

# In an estimated mix, a move that is played less often than this may be only the solver's noise.
RARE = 0.05
_LEAST_TRIES = 20  # Of a move in sampled games, for its value to mean anything.


def _refuse(value: object) -> NoReturn:
    message = _("A view must be JSON, but this one holds {value}.")
    raise BadInput(message.format(value=printable(repr(value))))


_ENCODER = json.JSONEncoder(default=_refuse)
_SORTING_ENCODER = json.JSONEncoder(ensure_ascii=False, sort_keys=True)


def view_key(view: object) -> str:
    """A view as JSON text that is the same whether or not the view has been sent as JSON.

    >>> view_key({"hand": ("J",), "bets": {2: 0, 10: 1}})
    '{"bets": {"10": 1, "2": 0}, "hand": ["J"]}'
    """
    return _SORTING_ENCODER.encode(json.loads(_ENCODER.encode(view)))


class Choice(NamedTuple):
    """The legal moves at one view, and for each how often to play it and what it is worth."""

    moves: list[str]
    probabilities: list[float]
    values: list[float]  # The mover's expected payoff, given what it knows.
    tries: list[int] | None = None  # How many sampled games a value is the mean of.
    reach: float = 0  # How often two experts meet the view in a game. Sampling does not tell.

    def margins(self, stake: float) -> list[float]:
        """For each move: two standard errors of its gap to the best one, after sampling."""
        if self.tries is None:
            return [0.0] * len(self.moves)
        of_best = self.tries[self.values.index(max(self.values))]
        # No payoff has a standard deviation above the stake, which is half their range.
        return [
            2 * stake * sqrt(1 / n + 1 / of_best) if min(n, of_best) >= _LEAST_TRIES else inf
            for n in self.tries
        ]


class Policy(NamedTuple):
    """A strategy for both seats that needs nothing but the mover's view."""

    choices: tuple[dict[str, Choice], ...]  # By seat, then by `view_key`.
    value: float  # Seat 0's expected payoff.
    payoffs: tuple[float, float]  # Seat 0's lowest and highest. Sampling may have missed some.
    exploitability: float | None = None  # It takes the whole tree to measure.
    forgets: bool = False  # Whether some view was found to leave out what its seat saw.

    @property
    def exact(self) -> bool:
        """Whether it comes from the whole tree, and not from sampling."""
        return self.exploitability is not None

    def at(self, seat: Seat, view: object) -> Choice | None:
        """None for a view that cannot occur, or that sampling never met."""
        return self.choices[seat].get(view_key(view))
