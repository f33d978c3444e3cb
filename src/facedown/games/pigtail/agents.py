"""Computer players for Pig's Tail."""

from facedown.games.pigtail import notation
from facedown.games.pigtail.counts import Counts, counts_of, size, suits_in
from facedown.games.pigtail.game import PigsTail, Position
from facedown.games.pigtail.rules import SUITS, count_suits, suit_of
from facedown.kit import Turn

ENDGAME_DECK = 5
BEGINNER_SLIPS = 0.2  # How often it lays any card, without a look at the pile.
VETERAN_SHEDS_FROM = 1 / 3  # The share of the pack that is still in the deck.
VETERAN_RISKS_FROM = 1 / 8  # Its lead, as a share of the pack.
VETERAN_COUNTS_FROM = 2  # Cards in the deck.
VETERAN_LOOKS_AHEAD = 3  # Moves, of either seat.


def beginner(turn: Turn[PigsTail, Position]) -> str:
    """Sheds any card that cannot match, never counts the deck, and sometimes does not look."""
    if turn.rng.random() < BEGINNER_SLIPS:
        return turn.rng.choice(turn.game.legal(turn.view))
    top = [suit_of(card) for card in turn.view["pile"][-1:]]
    safe = [card for card in turn.view["hand"] if suit_of(card) not in top]
    return notation.play(turn.rng.choice(safe)) if safe else notation.DRAW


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
    return notation.play_suit(max(safe, key=plenty.__getitem__), view["hand"])


def veteran(turn: Turn[PigsTail, Position]) -> str:
    """Gathers cards early, sheds them late, and searches the last few moves."""
    if not turn.view["hand"]:
        return notation.DRAW
    counts = counts_of(turn.view, turn.game.options["ranks"])
    choice = _rule_of_thumb(counts, len(turn.game.pack))
    if size(counts.deck) <= VETERAN_COUNTS_FROM:
        values = _move_values(counts, VETERAN_LOOKS_AHEAD)
        choice = max(values, key=lambda each: (values[each], each == choice))
    return choice if choice == notation.DRAW else notation.play_suit(choice, turn.view["hand"])


def _rule_of_thumb(counts: Counts, pack: int) -> str:
    """The draw, or a suit to play."""
    own, top = counts.own, counts.top
    if size(counts.deck) > VETERAN_SHEDS_FROM * pack:
        # Cards in hand let it refuse the late draws, and there is still time to shed them.
        return top if top and own[top] else notation.DRAW
    safe = [suit for suit in suits_in(own) if suit != top]
    if not safe or counts.lead > (VETERAN_RISKS_FROM * pack if counts.matching else 0):
        return notation.DRAW
    return max(safe, key=own.__getitem__)


def _move_values(counts: Counts, moves: int) -> dict[str, float]:
    """The expected result of each move, looking so many moves ahead."""
    draws = sum(
        counts.deck[suit] * _expectimax(counts.after(suit, drawn=True), moves - 1)
        for suit in suits_in(counts.deck)
    )
    return {notation.DRAW: -draws / size(counts.deck)} | {
        suit: -_expectimax(counts.after(suit, drawn=False), moves - 1)
        for suit in suits_in(counts.own)
    }


def _expectimax(counts: Counts, moves: int) -> float:
    """The mover's expected result. At the depth limit, a lead counts as half a win."""
    ahead = (counts.lead > 0) - (counts.lead < 0)
    if not size(counts.deck):
        return ahead
    return max(_move_values(counts, moves).values()) if moves else ahead / 2


def _can_afford_a_draw(view: Position, *, can_match: bool) -> bool:
    own, other, pile, deck = len(view["hand"]), len(view["other"]), len(view["pile"]), view["deck"]
    own_after_match = own + pile + 1
    return own < other and (
        not can_match
        or 2 * deck + pile + own < other
        or (deck == 1 and own_after_match < other)
        or (deck <= ENDGAME_DECK and own_after_match < other // 2)
    )
