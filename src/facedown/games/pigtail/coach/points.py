"""Which fact speaks for one choice, and which against another."""

from enum import Enum, auto

from facedown.games.pigtail.coach.weighing import Weighing
from facedown.games.pigtail.counts import Counts, size, suits_in
from facedown.games.pigtail.notation import DRAW


class Point(Enum):
    # Of a draw.
    LAST_CARD = auto()
    RISK = auto()
    HURRY = auto()
    SAFE = auto()
    SAFE_AND_AHEAD = auto()
    AHEAD_ANYWAY = auto()
    WELCOME_MATCH = auto()
    FAIR_RISK = auto()
    # Of a play that takes the pile.
    TAKES = auto()
    STOCKS = auto()
    CLEARS = auto()
    # Of a play that does not.
    CORNERS = auto()
    THREATENS = auto()
    GUARDS_PILE = auto()
    LONGER_SUIT = auto()
    SAVES_THREAT = auto()
    GAINS_LATER = auto()
    SHEDS = auto()
    GIVES_LAST_CARD = auto()
    GIVES_SAFE_DRAW = auto()
    OFFERS_PILE = auto()
    SPENDS_SUIT = auto()
    SPENDS_CARD = auto()
    EMPTIES_HAND = auto()
    FEEDS_PILE = auto()
    THREATENS_LESS = auto()
    # Of any play.
    TIES = auto()


def plain(weighing: Weighing, choice: str) -> Point:
    """What a choice does, with no praise or blame."""
    counts = weighing.counts
    if choice == DRAW:
        if size(counts.deck) == 1:
            return Point.LAST_CARD
        return Point.RISK if counts.matching else Point.SAFE
    if weighing.ties(choice):
        return Point.TIES
    if choice == counts.top:
        return Point.TAKES
    return Point.THREATENS if counts.deck[choice] else Point.SHEDS


def merit(weighing: Weighing, better: str, worse: str) -> Point:
    counts = weighing.counts
    match plain(weighing, better):
        case Point.SAFE:
            return Point.SAFE_AND_AHEAD if counts.lead > 0 and _is_late(counts) else Point.SAFE
        case Point.RISK if counts.lead > size(counts.pile) + 1 and _is_late(counts):
            return Point.AHEAD_ANYWAY
        case Point.RISK:
            return Point.WELCOME_MATCH if _match_is_welcome(weighing) else Point.FAIR_RISK
        case Point.TAKES:
            stays_ahead = counts.lead > size(counts.pile) and _is_late(counts)
            return Point.CLEARS if stays_ahead else Point.STOCKS
        case Point.THREATENS | Point.SHEDS if _sheds(weighing, worse):
            return _merit_of_suit(weighing, better, worse)
        case Point.THREATENS if _corners(counts, better):
            return Point.CORNERS
        case Point.THREATENS if not _threat_counts(counts, better):
            return Point.SHEDS
        case point:
            return point


def fault(weighing: Weighing, worse: str, better: str) -> Point | None:
    """None if the merit of the better choice is the whole story."""
    counts = weighing.counts
    match plain(weighing, worse):
        case Point.RISK if better != counts.top and not _match_is_welcome(weighing):
            return Point.RISK
        case Point.RISK | Point.SAFE:
            return Point.HURRY if counts.lead < 0 and _is_late(counts) else None
        case Point.THREATENS | Point.SHEDS if _sheds(weighing, better):
            return _fault_of_suit(weighing, worse, better)
        case Point.THREATENS | Point.SHEDS:
            return _fault_of_shedding(weighing, worse)
        case point:
            return point


def _merit_of_suit(weighing: Weighing, better: str, worse: str) -> Point:
    """Of two safe plays. The other player's best reply tells which difference counts."""
    deck, own, other, _pile, _top = counts = weighing.counts
    if _corners(counts, better) and not _corners(counts, worse):
        return Point.CORNERS
    reply = weighing.reply(worse)
    if reply == worse and not other[better]:
        return Point.GUARDS_PILE
    if deck[better] > deck[worse] and (reply == DRAW or own[better] <= own[worse]):
        return Point.THREATENS
    if own[better] > own[worse]:
        return Point.LONGER_SUIT
    return Point.SAVES_THREAT if deck[worse] > deck[better] else Point.GAINS_LATER


def _fault_of_suit(weighing: Weighing, worse: str, better: str) -> Point | None:
    """Of a safe play, where another safe play was better."""
    counts, reply = weighing.counts, weighing.reply(worse)
    if _gives_last_card(counts, worse) and not _gives_last_card(counts, better):
        return Point.GIVES_LAST_CARD
    if reply == worse and weighing.reply(better) != better:
        return Point.OFFERS_PILE
    if _merit_of_suit(weighing, better, worse) is Point.THREATENS:
        return Point.THREATENS_LESS if counts.deck[worse] else Point.GIVES_SAFE_DRAW
    return Point.SPENDS_SUIT if counts.own[worse] == 1 < counts.own[better] else None


def _fault_of_shedding(weighing: Weighing, worse: str) -> Point | None:
    """Of a safe play, where none was best."""
    counts, reply = weighing.counts, weighing.reply(worse)
    if _gives_last_card(counts, worse):
        return Point.GIVES_LAST_CARD
    if size(counts.own) == 1:
        return Point.EMPTIES_HAND
    if reply == worse:
        return Point.OFFERS_PILE
    if counts.lead > 0 and size(counts.pile) >= size(counts.own):
        return Point.FEEDS_PILE
    return Point.SPENDS_CARD if size(counts.own) < size(counts.deck) else None


def _gives_last_card(counts: Counts, suit: str) -> bool:
    """Whether the other player could then win or tie by drawing."""
    return size(counts.deck) == 1 and counts.after(suit, drawn=False).at_the_end().lead <= 0


def _is_late(counts: Counts) -> bool:
    """While most of the pack is in the deck, a smaller hand is no advantage."""
    return size(counts.deck) <= size(counts.own) + size(counts.other) + size(counts.pile)


def _sheds(weighing: Weighing, choice: str) -> bool:
    return choice not in (DRAW, weighing.counts.top) and not weighing.ties(choice)


def _corners(counts: Counts, suit: str) -> bool:
    """Whether this top suit leaves the other player only a risky draw, or the pile."""
    return counts.deck[suit] > 0 and set(suits_in(counts.other)) <= {suit}


def _threat_counts(counts: Counts, suit: str) -> bool:
    """Whether the suit is at least as common in the deck as the average one."""
    return counts.deck[suit] * len(counts.deck) >= size(counts.deck)


def _match_is_welcome(weighing: Weighing) -> bool:
    """Whether a card that matches is no worse to draw than any other."""
    top, draws = weighing.counts.top, weighing.draws
    if top is None or len(draws) == 1:
        return False
    return draws[top] > -1 + weighing.noise and draws[top] >= max(draws.values()) - weighing.noise
