"""The guided first minute of Pig's Tail: a pack of eight cards."""

from facedown.games.pigtail.notation import DRAW, play
from facedown.games.pigtail.rules import Card, suit_of
from facedown.kit.text import N_
from facedown.kit.tutorial import ChanceOutcome, Move, Step, Tutorial

COACH = 1


def _draw(text: str, card: Card, reply: Card | None = None) -> Step:
    then = [ChanceOutcome(card), *(_coach_draws(reply) if reply else ())]
    return Step(text, DRAW, then=then, marks=["[aria-keyshortcuts=D]"])


def _play(text: str, card: Card, reply: Card) -> Step:
    """Any card of the suit will do. The cards are marked until one is raised, and then Play."""
    suit = suit_of(card)
    cards = f".near [data-card^={suit}] > svg"
    return Step(
        text,
        play(card),
        then=_coach_draws(reply),
        accepts=lambda move: move.startswith(play(suit)),
        marks=[f"[data-raised^={suit}] [aria-keyshortcuts=P]", cards],
    )


def _coach_draws(card: Card) -> list[Move | ChanceOutcome]:
    return [Move(COACH, DRAW), ChanceOutcome(card)]


TUTORIAL = Tutorial(
    options={"ranks": 2},
    steps=[
        _draw(
            N_(
                "Whoever holds fewer cards when the deck runs out wins. "
                "Press Draw to turn a card onto the pile."
            ),
            "S1",
            reply="H1",
        ),
        _draw(
            N_("The coach drew a heart. Only suits matter, so hope for another suit, and draw."),
            "H2",
            reply="C1",
        ),
        _play(
            N_(
                "A heart on a heart costs you the whole pile! But cards in your hand can be "
                "played instead of drawing. Choose a heart and press Play."
            ),
            "H1",
            reply="D1",
        ),
        _play(
            N_(
                "A diamond is on top, and a draw might match it. "
                "Your other heart cannot, so play it."
            ),
            "H2",
            reply="C2",
        ),
        _play(
            N_(
                "Count the deck: a spade and a diamond are left. "
                "Play your spade, and it is the coach who risks a match."
            ),
            "S1",
            reply="S2",
        ),
        _draw(
            N_("The coach took the pile! Nothing can match an empty pile, so draw the last card."),
            "D2",
        ),
    ],
    ending=N_("You won with an empty hand! A real game uses all 52 cards."),
)
