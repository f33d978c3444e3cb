"""Pig's Tail for learning environments. Ranks never matter, so actions and counts are by suit."""

import numpy as np

from facedown.games.pigtail import notation
from facedown.games.pigtail.game import PigsTail, View
from facedown.games.pigtail.rules import MOST_STANDINGS, SUITS, count_suits
from facedown.kit import Seat
from facedown.kit.encoding import Encoding, Mask, Observation, Parts

_DRAW = 0  # The actions after it play a suit.


class PigsTailEncoding(Encoding[PigsTail, View]):
    shape = (6 * len(SUITS),)
    actions = 1 + len(SUITS)

    def observe(self, view: View, seat: Seat, parts: Parts) -> Observation:
        ranks, pile, stood = self.game.options["ranks"], view["pile"], view.get("stood", {})
        places = (*map(count_suits, (view["hand"], view["other"], pile)), view["deck_suits"])
        return np.array(
            [
                *(cards[suit] / ranks for cards in places for suit in SUITS),
                *count_suits(pile[-1:]).values(),
                *(stood.get(suit, 0) / (MOST_STANDINGS - 1) for suit in SUITS),
            ],
            np.float32,
        )

    def mask(self, view: View, parts: Parts) -> Mask:
        return np.array([True, *map(bool, count_suits(view["hand"]).values())], np.int8)

    def spell(self, view: View, parts: Parts) -> str:
        (action,) = parts
        if action == _DRAW:
            return notation.DRAW
        return notation.play_suit(SUITS[action - 1], view["hand"])


ENCODING = PigsTailEncoding
