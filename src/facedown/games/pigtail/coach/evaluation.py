"""The value of each choice: the draw, or a suit, since all cards of a suit are the same move."""

from functools import cached_property

import numpy as np

from facedown.games.pigtail import notation
from facedown.games.pigtail.counts import counts_of, suits_in
from facedown.games.pigtail.expert.choosing import choose, with_ties
from facedown.games.pigtail.expert.evaluators import evaluator_for
from facedown.games.pigtail.game import PigsTail, Position
from facedown.games.pigtail.notation import DRAW
from facedown.games.pigtail.rules import MOST_STANDINGS, SUITS, suit_of
from facedown.games.pigtail.solver.positions import (
    MOVES,
    NO_MOVE,
    Values,
    is_over,
    position_of,
    results,
    successors,
)
from facedown.kit.coach import Bars
from facedown.kit.text import _, format_number, pgettext

# Smaller differences count as none.
ROUNDING = 0.0001  # The rounding error of the solver's 16-bit values.
NETWORK_NOISE = 0.01  # The network's error in a gap between moves is below this 90% of the time.


class Evaluation:
    """The values of one position for its mover, each computed on first use."""

    def __init__(self, game: PigsTail, view: Position) -> None:
        self._evaluator = evaluator_for(game.options["ranks"])
        self._position = position_of(view, self._evaluator.ranks)
        self._hand = view["hand"]
        self.stood = view.get("stood", {})
        self.counts = counts_of(view, self._evaluator.ranks)
        self.exact = self._evaluator.exact
        self.noise = ROUNDING if self.exact else NETWORK_NOISE

    @cached_property
    def best(self) -> str:
        """The expert's choice."""
        return MOVES[choose(self._position, self._values, self.stood, self._evaluator)]

    @cached_property
    def worth(self) -> dict[str, float]:
        """The expected result of each choice."""
        values = with_ties(self._values, self.stood)
        if any(self.stood.values()):
            # A play that repeats a position is worth no more than the expert's choice.
            values = np.minimum(values, values[MOVES.index(self.best)])
        return {
            x: value for x, value in zip(MOVES, values.tolist(), strict=True) if value != NO_MOVE
        }

    @cached_property
    def standing(self) -> float:
        return max(self.worth.values())

    @cached_property
    def draws(self) -> dict[str, float]:
        """The expected result once a card of each suit has been drawn."""
        after = successors(self._position, self._evaluator.ranks)[0][0]
        suits = suits_in(self.counts.deck)
        drawn = after[[SUITS.index(suit) for suit in suits]]
        theirs = (
            results(drawn) if is_over(drawn).all() else self._evaluator.moves(drawn).max(axis=1)
        )
        return dict(zip(suits, (-theirs).tolist(), strict=True))

    def loss(self, choice: str) -> float:
        gap = self.standing - self.worth[choice]
        return gap if gap > self.noise else 0.0

    def ties(self, choice: str) -> bool:
        return self.stood.get(choice, 0) + 1 >= MOST_STANDINGS

    def runner_up(self) -> str | None:
        """The best of the choices that lose something."""
        return max(filter(self.loss, self.worth), key=self.worth.__getitem__, default=None)

    def reply(self, suit: str) -> str:
        """The other player's best answer to a play."""
        after = successors(self._position, self._evaluator.ranks)[0][
            :, len(SUITS) + SUITS.index(suit)
        ]
        return MOVES[self._evaluator.moves(after)[0].argmax()]

    def move(self, choice: str) -> str:
        return DRAW if choice == DRAW else notation.play_suit(choice, self._hand)

    def picture(self) -> Bars:
        return bars(self.worth, exact=self.exact)

    @cached_property
    def _values(self) -> Values:
        values: Values = self._evaluator.moves(self._position)[0]
        return values


def bars(worth: dict[str, float], *, exact: bool) -> Bars:
    if exact:
        caption = _("Expected result (win 1, tie 0, loss -1)")
    else:
        caption = _("Estimated result (win 1, tie 0, loss -1)")
    return {
        "kind": "bars",
        "caption": caption,
        "bars": [
            {"label": show(choice), "share": (value + 1) / 2, "text": signed(value)}
            for choice, value in worth.items()
        ],
    }


def choice_of(move: str) -> str:
    return DRAW if move == DRAW else suit_of(notation.card_of(move))


def show(choice: str) -> str:
    return (
        pgettext("a card", "Draw")
        if choice == DRAW
        else _("Play {suit}").format(suit=notation.suit_name(choice))
    )


def signed(value: float) -> str:
    return format_number(value, "+.2f") if round(value, 2) else format_number(0, ".2f")
