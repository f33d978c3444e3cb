"""Computer players for Pig's Tail."""

from facedown.core.agent import Turn
from facedown.games.pigtail import notation
from facedown.games.pigtail.game import PigsTail, Position
from facedown.games.pigtail.rules import SUITS, count_suits, suit_of

ENDGAME_DECK = 5


def random(turn: Turn[PigsTail, Position]) -> str:
    return turn.rng.choice(turn.game.legal(turn.view))


def classic(turn: Turn[PigsTail, Position]) -> str:
    """Sheds cards that cannot match, and draws when it is ahead and can afford to."""
    view = turn.view
    held = count_suits(view["hand"])
    seen = count_suits(view["hand"] + view["other"] + view["pile"])
    in_deck = {suit: turn.game.options["ranks"] - seen[suit] for suit in SUITS}
    top = suit_of(view["pile"][-1]) if view["pile"] else None

    safe = [suit for suit in SUITS if held[suit] and suit != top]
    if not safe or _can_afford_a_draw(view, can_match=top is not None and in_deck[top] > 0):
        return notation.DRAW

    # A top suit that is common in the deck makes the other seat's draw dangerous.
    plenty = in_deck if not view["other"] or view["deck"] <= ENDGAME_DECK else held
    suit = max(safe, key=plenty.__getitem__)
    return notation.play(next(card for card in view["hand"] if suit_of(card) == suit))


def _can_afford_a_draw(view: Position, *, can_match: bool) -> bool:
    own, other, pile, deck = len(view["hand"]), len(view["other"]), len(view["pile"]), view["deck"]
    own_after_match = own + pile + 1
    return own < other and (
        not can_match
        or 2 * deck + pile + own < other
        or (deck == 1 and own_after_match < other)
        or (deck <= ENDGAME_DECK and own_after_match < other // 2)
    )
