"""The value of each choice: the draw, or a suit, since all cards of a suit are the same move."""

from functools import cached_property

import numpy as np

from facedown.games.pigtail import notation
from facedown.games.pigtail.counts import counts_of, size, suits_in
from facedown.games.pigtail.expert.choosing import choose, with_ties
from facedown.games.pigtail.expert.evaluators import evaluator_for
from facedown.games.pigtail.expert.searching import Estimate, searched, usual_error, worst_error
from facedown.games.pigtail.game import PigsTail, Position
from facedown.games.pigtail.notation import DRAW
from facedown.games.pigtail.rules import MOST_STANDINGS, SUITS, suit_of
from facedown.games.pigtail.solver.positions import (
    MOVES,
    NO_MOVE,
    is_over,
    position_of,
    results,
    successors,
)
from facedown.kit.coach import Bars
from facedown.kit.text import _, format_number, pgettext

# Smaller differences are not spoken of.
ROUNDING = 0.0001  # The rounding error of the solver's 16-bit values.
NETWORK_NOISE = 0.01  # The network's error in a gap between moves is below this 90% of the time.


class Evaluation:
    """The values of one position for its mover, each computed on first use."""

    def __init__(self, game: PigsTail, view: Position, *, search: bool = False) -> None:
        self._game, self._view, self._search = game, view, search
        self._evaluator = evaluator_for(game.options["ranks"])
        self._position = position_of(view, self._evaluator.ranks)
        self.stood = view.get("stood", {})
        self.counts = counts_of(view, self._evaluator.ranks)
        self.exact = self._evaluator.exact
        self.noise = ROUNDING if self.exact else NETWORK_NOISE

    def to_judge(self, choice: str) -> "Evaluation":
        """These values, or searched ones if the network's error could explain the choice's loss."""
        if self.exact or not 0 < self.loss(choice) <= worst_error(size(self.counts.deck)):
            return self
        return Evaluation(self._game, self._view, search=True)

    @cached_property
    def best(self) -> str:
        """The expert's choice, given these values."""
        return MOVES[choose(self._position, self._estimate.values, self.stood, self._evaluator)]

    @cached_property
    def worth(self) -> dict[str, float]:
        """The expected result of each choice."""
        values = with_ties(self._estimate.values, self.stood)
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

    @cached_property
    def stake(self) -> float:
        """What the worst choice would lose."""
        return self.standing - min(self.worth.values())

    def loss(self, choice: str) -> float:
        """It is 0 if the error of the values could explain it."""
        gap = self.standing - self.worth[choice]
        return gap if gap > max(self.noise, self._estimate.error) else 0.0

    def looks_worse(self, choice: str) -> bool:
        return self.standing - self.worth[choice] > self.noise

    def ties(self, choice: str) -> bool:
        return self.stood.get(choice, 0) + 1 >= MOST_STANDINGS

    def runner_up(self) -> str | None:
        """The best of the choices that look worse."""
        return max(filter(self.looks_worse, self.worth), key=self.worth.__getitem__, default=None)

    def reply(self, suit: str) -> str:
        """The other player's best answer to a play."""
        after = successors(self._position, self._evaluator.ranks)[0][
            :, len(SUITS) + SUITS.index(suit)
        ]
        return MOVES[self._evaluator.moves(after)[0].argmax()]

    def move(self, choice: str) -> str:
        return DRAW if choice == DRAW else notation.play_suit(choice, self._view["hand"])

    def picture(self) -> Bars:
        return bars(self.worth, exact=self.exact)

    @cached_property
    def _estimate(self) -> Estimate:
        if self._search:
            return searched(self._position, self.counts, self._evaluator)
        error = 0 if self.exact else usual_error(size(self.counts.deck))
        return Estimate(self._evaluator.moves(self._position)[0], error)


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
