"""Picks the fact that best explains why one choice is better than another."""

from enum import Enum, auto

from facedown.games.pigtail.coach import kinds
from facedown.games.pigtail.coach.evaluation import Evaluation
from facedown.games.pigtail.counts import Counts, size, suits_in
from facedown.games.pigtail.notation import DRAW


class Reason(Enum):
    """A kind of explanation. `wording` turns it into a sentence."""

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


def plain(evaluation: Evaluation, choice: str) -> Reason:
    """What a choice does, with no praise or blame."""
    counts = evaluation.counts
    if choice == DRAW:
        if size(counts.deck) == 1:
            return Reason.LAST_CARD
        return Reason.RISK if counts.matching else Reason.SAFE
    if evaluation.ties(choice):
        return Reason.TIES
    if choice == counts.top:
        return Reason.TAKES
    return Reason.THREATENS if counts.deck[choice] else Reason.SHEDS


def merit(evaluation: Evaluation, better: str, worse: str) -> Reason:
    """What speaks for the better choice."""
    counts = evaluation.counts
    match plain(evaluation, better):
        case Reason.SAFE:
            return Reason.SAFE_AND_AHEAD if counts.lead > 0 and _is_late(counts) else Reason.SAFE
        case Reason.RISK if counts.lead > size(counts.pile) + 1 and _is_late(counts):
            return Reason.AHEAD_ANYWAY
        case Reason.RISK:
            return Reason.WELCOME_MATCH if _match_is_welcome(evaluation) else Reason.FAIR_RISK
        case Reason.TAKES:
            stays_ahead = counts.lead > size(counts.pile) and _is_late(counts)
            return Reason.CLEARS if stays_ahead else Reason.STOCKS
        case Reason.THREATENS | Reason.SHEDS if _sheds(evaluation, worse):
            return _merit_of_suit(evaluation, better, worse)
        case Reason.THREATENS if _corners(counts, better):
            return Reason.CORNERS
        case Reason.THREATENS if not _threat_counts(counts, better):
            return Reason.SHEDS
        case reason:
            return reason


def fault(evaluation: Evaluation, worse: str, better: str) -> Reason | None:
    """What speaks against the worse choice, or None if the other's merit says it all."""
    counts = evaluation.counts
    match plain(evaluation, worse):
        case Reason.RISK if better != counts.top and not _match_is_welcome(evaluation):
            return Reason.RISK
        case Reason.RISK | Reason.SAFE:
            return Reason.HURRY if counts.lead < 0 and _is_late(counts) else None
        case Reason.THREATENS | Reason.SHEDS if _sheds(evaluation, better):
            return _fault_of_suit(evaluation, worse, better)
        case Reason.THREATENS | Reason.SHEDS:
            return _fault_of_shedding(evaluation, worse)
        case reason:
            return reason


def kind_of_mistake(evaluation: Evaluation, worse: str, better: str) -> str:
    if worse == evaluation.counts.top:
        return kinds.TOOK_PILE
    if better == evaluation.counts.top:
        return kinds.LEFT_PILE
    if worse == DRAW:
        is_risky = fault(evaluation, worse, better) is Reason.RISK
        return kinds.RISKY_DRAW if is_risky else kinds.EARLY_DRAW
    return kinds.SPENT_CARD if better == DRAW else kinds.WRONG_SUIT


def _merit_of_suit(evaluation: Evaluation, better: str, worse: str) -> Reason:
    """Compares two safe plays. The opponent's best reply shows which difference counts."""
    deck, own, other, _pile, _top = counts = evaluation.counts
    if _corners(counts, better) and not _corners(counts, worse):
        return Reason.CORNERS
    reply = evaluation.reply(worse)
    if reply == worse and not other[better]:
        return Reason.GUARDS_PILE
    if deck[better] > deck[worse] and (reply == DRAW or own[better] <= own[worse]):
        return Reason.THREATENS
    if own[better] > own[worse]:
        return Reason.LONGER_SUIT
    return Reason.SAVES_THREAT if deck[worse] > deck[better] else Reason.GAINS_LATER


def _fault_of_suit(evaluation: Evaluation, worse: str, better: str) -> Reason | None:
    """The fault of a safe play, when another safe play was better."""
    counts, reply = evaluation.counts, evaluation.reply(worse)
    if _gives_last_card(counts, worse) and not _gives_last_card(counts, better):
        return Reason.GIVES_LAST_CARD
    if reply == worse and evaluation.reply(better) != better:
        return Reason.OFFERS_PILE
    if _merit_of_suit(evaluation, better, worse) is Reason.THREATENS:
        return Reason.THREATENS_LESS if counts.deck[worse] else Reason.GIVES_SAFE_DRAW
    return Reason.SPENDS_SUIT if counts.own[worse] == 1 < counts.own[better] else None


def _fault_of_shedding(evaluation: Evaluation, worse: str) -> Reason | None:
    """The fault of a safe play, when the better choice was not a safe play."""
    counts, reply = evaluation.counts, evaluation.reply(worse)
    if _gives_last_card(counts, worse):
        return Reason.GIVES_LAST_CARD
    if size(counts.own) == 1:
        return Reason.EMPTIES_HAND
    if reply == worse:
        return Reason.OFFERS_PILE
    if counts.lead > 0 and size(counts.pile) >= size(counts.own):
        return Reason.FEEDS_PILE
    return Reason.SPENDS_CARD if size(counts.own) < size(counts.deck) else None


def _gives_last_card(counts: Counts, suit: str) -> bool:
    """Whether the other player could then win or tie by drawing."""
    return size(counts.deck) == 1 and counts.after(suit, drawn=False).at_the_end().lead <= 0


def _is_late(counts: Counts) -> bool:
    """While most of the pack is in the deck, a smaller hand is no advantage."""
    return size(counts.deck) <= size(counts.own) + size(counts.other) + size(counts.pile)


def _sheds(evaluation: Evaluation, choice: str) -> bool:
    return choice not in (DRAW, evaluation.counts.top) and not evaluation.ties(choice)


def _corners(counts: Counts, suit: str) -> bool:
    """Whether this top suit leaves the other player only a risky draw, or the pile."""
    return counts.deck[suit] > 0 and set(suits_in(counts.other)) <= {suit}


def _threat_counts(counts: Counts, suit: str) -> bool:
    """Whether the suit is at least as common in the deck as the average one."""
    return counts.deck[suit] * len(counts.deck) >= size(counts.deck)


def _match_is_welcome(evaluation: Evaluation) -> bool:
    """Whether a card that matches is no worse to draw than any other."""
    top, draws = evaluation.counts.top, evaluation.draws
    if top is None or len(draws) == 1:
        return False
    return (
        draws[top] > -1 + evaluation.noise and draws[top] >= max(draws.values()) - evaluation.noise
    )
