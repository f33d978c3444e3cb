"""The kinds of mistake in Pig's Tail. A server stores their ids, so an id never changes."""

from facedown.kit.text import N_

RISKY_DRAW = "risky-draw"
EARLY_DRAW = "early-draw"
SPENT_CARD = "spent-card"
WRONG_SUIT = "wrong-suit"
TOOK_PILE = "took-pile"
LEFT_PILE = "left-pile"

LABELS = {
    RISKY_DRAW: N_("A draw that risked the pile"),
    EARLY_DRAW: N_("Drew when a card should be played"),
    SPENT_CARD: N_("Played a card when a draw was better"),
    WRONG_SUIT: N_("Played the wrong suit"),
    TOOK_PILE: N_("Took the pile at the wrong time"),
    LEFT_PILE: N_("Missed the time to take the pile"),
}
