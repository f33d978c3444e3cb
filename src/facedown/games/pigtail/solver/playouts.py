"""Plays many games at once with NumPy, so that rare positions can be found quickly.

The players are those of a casual game. Each sheds a card that cannot match, and draws when it has
none, or now and then by choice. Nobody takes the pile on purpose, so no position ever repeats.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.pigtail.counts import Counts
from facedown.games.pigtail.rules import SUITS
from facedown.games.pigtail.solver.endgame import Step
from facedown.games.pigtail.solver.positions import NO_PILE

MOVES_A_RANK = 22  # Longer games are cut off.
MOST_FREE_DRAWS = 0.15  # The share of its moves at which the most eager player draws by choice.

Numbers = NDArray[np.int8]
SUIT_NUMBERS = np.arange(len(SUITS), dtype=np.int8)[:, None]


class Playouts(NamedTuple):
    """Each array is indexed by move, then by suit if it counts cards, and then by game."""

    deck: Numbers  # As the position stands before the move. It is empty once the game is over.
    own: Numbers
    other: Numbers
    top: Numbers
    laid: Numbers
    drawn: NDArray[np.bool_]

    def counts(self, move: int, game: int) -> Counts:
        ranks, top = self.deck[0, 0, 0], self.top[move, game]
        deck, own, other = (cards[move, :, game] for cards in (self.deck, self.own, self.other))
        places = deck, own, other, ranks - deck - own - other
        by_suit = [dict(zip(SUITS, cards.tolist(), strict=True)) for cards in places]
        return Counts._make([*by_suit, None if top == NO_PILE else SUITS[top]])

    def steps_before(self, move: int, game: int) -> list[Step]:
        laid, drawn = self.laid[:move, game].tolist(), self.drawn[:move, game].tolist()
        return [Step(SUITS[suit], by_draw) for suit, by_draw in zip(laid, drawn, strict=True)]


def play_out(ranks: int, games: int, rng: np.random.Generator) -> Playouts:
    deck = np.full((len(SUITS), games), ranks, np.int8)
    own, other, top = np.zeros_like(deck), np.zeros_like(deck), np.full(games, NO_PILE, np.int8)
    eagerness = MOST_FREE_DRAWS * rng.random((2, games), np.float32) ** 2
    history = []
    for move in range(MOVES_A_RANK * ranks):
        whim, luck = rng.random((2, games), np.float32)
        safe = own * (top != SUIT_NUMBERS)
        drawn = ~safe.any(axis=0) | (whim < eagerness[move % 2])
        laid = _any_card(deck * drawn + safe * ~drawn, luck)
        history.append((deck, own, other, top, laid, drawn))

        card, matches = laid == SUIT_NUMBERS, laid == top
        deck, own = deck - (card & drawn & (deck > 0)), own - (card & ~drawn)
        own = own + (ranks - deck - own - other) * matches
        own, other, top = other, own, np.where(matches, np.int8(NO_PILE), laid)
    return Playouts._make(np.stack(column) for column in zip(*history, strict=True))


def _any_card(cards: Numbers, luck: NDArray[np.float32]) -> Numbers:
    """The suit of one of each game's cards, all of which are equally likely."""
    first = cards[0]
    second = first + cards[1]
    third = second + cards[2]
    place = (luck * (third + cards[3])).astype(np.int8)
    return np.asarray((place >= first).astype(np.int8) + (place >= second) + (place >= third))
