"""Hints for Pig's Tail: a nudge, then the facts and what they suggest, then the expert's move."""

from facedown.games.pigtail.coach.evaluation import Evaluation
from facedown.games.pigtail.coach.reasons import Reason, merit
from facedown.games.pigtail.counts import Counts, size
from facedown.games.pigtail.notation import suit_name
from facedown.kit.coach import Hint
from facedown.kit.text import N_, _, join_sentences, ngettext

LAST_CARDS = 3

ADVICE = {
    Reason.LAST_CARD: N_("Ending the game now is as good as it will get."),
    Reason.SAFE: N_("The cards in your hand will be worth more when draws are risky."),
    Reason.SAFE_AND_AHEAD: N_("You are ahead, so a shorter deck suits you."),
    Reason.AHEAD_ANYWAY: N_("You would still be ahead after a match."),
    Reason.WELCOME_MATCH: N_("A match would do no harm: it would give you more cards to play."),
    Reason.FAIR_RISK: N_("That risk costs less than giving up a card or taking the pile."),
    Reason.STOCKS: N_("More cards in hand would let you refuse the risky draws to come."),
    Reason.CLEARS: N_("You can afford the pile now, and may not once it has grown."),
    Reason.CORNERS: N_("The right top suit leaves the other player with no safe card."),
    Reason.THREATENS: N_(
        "A top suit that is still in the deck makes the other player's draw risky."
    ),
    Reason.GUARDS_PILE: N_("The other player wants the pile, and needs the top suit to take it."),
    Reason.LONGER_SUIT: N_("Shedding from a long suit keeps your choices open."),
    Reason.SAVES_THREAT: N_("Keep a suit that is common in the deck for when the pile is larger."),
    Reason.GAINS_LATER: N_("Your safe suits look alike, but one pays off some moves later."),
    Reason.SHEDS: N_("This is a time to make your hand smaller."),
    Reason.TIES: N_("A tie is the most that you can expect, and a third repetition brings one."),
}


def for_move(evaluation: Evaluation) -> Hint:
    return Hint(
        nudge=_nudge(evaluation),
        reason=join_sentences(
            [_hands(evaluation.counts), risk_of_draw(evaluation.counts), _advice(evaluation)]
        ),
        picture=evaluation.picture(),
        move=evaluation.move(evaluation.best),
        exact=evaluation.exact,
    )


def _nudge(evaluation: Evaluation) -> str:
    """A question to think about. It does not use the values, so it cannot give the move away."""
    deck, own, _other, _pile, top = evaluation.counts
    if not size(own):
        return _("Look at your hand: what choice do you have?")
    if any(evaluation.stood.values()):
        return _("Play is going round in a circle. Would a tie suit you?")
    if size(deck) <= LAST_CARDS:
        return _("The deck is nearly out. Who will draw its last card, and onto which suit?")
    if top is None:
        return _("There is no pile yet. Compare the hands: who gains as the deck runs down?")
    if own[top]:
        return _("A match can be made on purpose. Would the pile help you or hurt you?")
    nudge = _("Count the {suit} left in the deck. Then ask what your move leaves on top.")
    return nudge.format(suit=suit_name(top))


def _hands(counts: Counts) -> str:
    own = size(counts.own)
    return ngettext(
        "You hold {own} card against {other}, with {deck} in the deck.",
        "You hold {own} cards against {other}, with {deck} in the deck.",
        own,
    ).format(own=own, other=size(counts.other), deck=size(counts.deck))


def risk_of_draw(counts: Counts) -> str:
    if not counts.matching:
        return _("A draw cannot match.")
    pile = size(counts.pile) + 1
    return ngettext(
        "The chance that a draw takes {pile} card is {matching} in {deck}.",
        "The chance that a draw takes {pile} cards is {matching} in {deck}.",
        pile,
    ).format(matching=counts.matching, deck=size(counts.deck), pile=pile)


def _advice(evaluation: Evaluation) -> str:
    """What the facts suggest, without naming the move."""
    if len(evaluation.worth) == 1:
        return _("There is no card for you to play.")
    if rival := evaluation.runner_up():
        return _(ADVICE[merit(evaluation, evaluation.best, rival)])
    return _("The choice makes little or no difference here.")
