"""A sentence for each `Reason`. None names a player, or says whether the move was made."""

from facedown.games.pigtail.coach.reasons import Reason
from facedown.games.pigtail.counts import Counts, size
from facedown.games.pigtail.notation import DRAW, suit_name
from facedown.kit.text import _, ngettext


def say(reason: Reason, counts: Counts, choice: str, rival: str = DRAW) -> str:
    """`rival` is the choice that this one is compared with."""
    if choice == DRAW:
        return _of_draw(reason, counts)
    if reason in (Reason.LONGER_SUIT, Reason.SAVES_THREAT):
        return _of_two_suits(reason, counts, choice, rival)
    return _of_play(reason, counts, choice)


def _of_draw(reason: Reason, counts: Counts) -> str:
    own, deck, pile = size(counts.own), size(counts.deck), size(counts.pile) + 1
    match reason:
        case Reason.LAST_CARD:
            own = size(counts.at_the_end().other)
            text = ngettext(
                "Drawing the last card meant finishing with {own} card against {other}.",
                "Drawing the last card meant finishing with {own} cards against {other}.",
                own,
            )
        case Reason.RISK if counts.matching == deck:
            text = ngettext(
                "Every card in the deck matched, so a draw was sure to take {pile} card.",
                "Every card in the deck matched, so a draw was sure to take {pile} cards.",
                pile,
            )
        case Reason.RISK:
            text = ngettext(
                "The chance that a draw would take {pile} card was {matching} in {deck}.",
                "The chance that a draw would take {pile} cards was {matching} in {deck}.",
                pile,
            )
        case Reason.HURRY:
            text = ngettext(
                "A draw brought the end nearer while behind, with {own} card against {other}.",
                "A draw brought the end nearer while behind, with {own} cards against {other}.",
                own,
            )
        case Reason.SAFE if counts.top is None:
            text = _("With no pile to match, a draw was safe and used up no card of the hand.")
        case Reason.SAFE:
            text = _("With no {top} in the deck, a draw was safe and used up no card of the hand.")
        case Reason.SAFE_AND_AHEAD:
            text = ngettext(
                "A draw could not match, and meant a step nearer the end while ahead, "
                "with {own} card against {other}.",
                "A draw could not match, and meant a step nearer the end while ahead, "
                "with {own} cards against {other}.",
                own,
            )
        case Reason.AHEAD_ANYWAY:
            own += pile
            text = ngettext(
                "Even a draw that matched meant staying ahead, with {own} card against {other}.",
                "Even a draw that matched meant staying ahead, with {own} cards against {other}.",
                own,
            )
        case Reason.WELCOME_MATCH:
            text = ngettext(
                "A draw had nothing to fear from a match: that meant {pile} more card to play.",
                "A draw had nothing to fear from a match: that meant {pile} more cards to play.",
                pile,
            )
        case _:
            text = ngettext(
                "A draw was worth its {matching} in {deck} chance of taking {pile} card.",
                "A draw was worth its {matching} in {deck} chance of taking {pile} cards.",
                pile,
            )
    top = counts.top and suit_name(counts.top)
    return text.format(
        own=own, other=size(counts.other), deck=deck, pile=pile, matching=counts.matching, top=top
    )


def _of_play(reason: Reason, counts: Counts, suit: str) -> str:
    after = counts.after(suit, drawn=False)
    own, other = size(after.other), size(after.own)
    pile = size(counts.pile) + 1 if suit == counts.top else size(after.pile) + 1
    match reason:
        case Reason.TIES:
            text = _("Playing {suit} meant the same position for the third time, and so a tie.")
        case Reason.TAKES:
            text = ngettext(
                "Playing {suit} took a pile of {pile}, for a hand of {own} card against {other}.",
                "Playing {suit} took a pile of {pile}, for a hand of {own} cards against {other}.",
                own,
            )
        case Reason.STOCKS:
            text = ngettext(
                "Taking the pile with {suit} meant {own} card to play in place of risky draws, "
                "with {deck} still in the deck.",
                "Taking the pile with {suit} meant {own} cards to play in place of risky draws, "
                "with {deck} still in the deck.",
                own,
            )
        case Reason.CLEARS:
            text = ngettext(
                "Taking the pile with {suit} before it grew meant staying ahead, "
                "with {own} card against {other}.",
                "Taking the pile with {suit} before it grew meant staying ahead, "
                "with {own} cards against {other}.",
                own,
            )
        case Reason.CORNERS:
            text = ngettext(
                "Playing {suit} left the other player no safe card, and the chance that their draw "
                "would take {pile} card was {matching} in {deck}.",
                "Playing {suit} left the other player no safe card, and the chance that their draw "
                "would take {pile} cards was {matching} in {deck}.",
                pile,
            )
        case Reason.THREATENS:
            text = ngettext(
                "After playing {suit}, the chance that the other player's draw "
                "would take {pile} card was {matching} in {deck}.",
                "After playing {suit}, the chance that the other player's draw "
                "would take {pile} cards was {matching} in {deck}.",
                pile,
            )
        case Reason.GUARDS_PILE:
            text = _(
                "Playing {suit} meant that the other player, who held none, "
                "could not take the pile on purpose."
            )
        case Reason.THREATENS_LESS:
            text = _(
                "After playing {suit}, the chance that the other player's draw "
                "would match was only {matching} in {deck}."
            )
        case Reason.GAINS_LATER:
            text = _("Playing {suit} looks no better at first: its gain comes some moves later.")
        case Reason.EMPTIES_HAND:
            text = _("Playing {suit} emptied the hand, so that the next move had to be a draw.")
        case Reason.FEEDS_PILE:
            pile -= 1
            text = ngettext(
                "Playing {suit} let the pile grow to {pile}, with only {own} card in hand "
                "to dodge it, against {other}.",
                "Playing {suit} let the pile grow to {pile}, with only {own} cards in hand "
                "to dodge it, against {other}.",
                own,
            )
        case Reason.GIVES_LAST_CARD:
            other = size(after.at_the_end().other)
            text = ngettext(
                "Playing {suit} let the other player draw the last card, "
                "and finish with {other} card against {own}.",
                "Playing {suit} let the other player draw the last card, "
                "and finish with {other} cards against {own}.",
                other,
            )
        case Reason.GIVES_SAFE_DRAW:
            text = _("With no {suit} in the deck, playing them gave the other player a safe draw.")
        case Reason.OFFERS_PILE:
            pile -= 1  # Their own card only comes back.
            text = ngettext(
                "Playing {suit} let the other player match on purpose, and pick up {pile} card.",
                "Playing {suit} let the other player match on purpose, and pick up {pile} cards.",
                pile,
            )
        case Reason.SPENDS_SUIT:
            text = _("Playing {suit} used up the last of them in the hand.")
        case Reason.SPENDS_CARD:
            text = ngettext(
                "Playing {suit} used up a safe card, leaving {own} in hand "
                "with {deck} card still to be drawn.",
                "Playing {suit} used up a safe card, leaving {own} in hand "
                "with {deck} cards still to be drawn.",
                size(counts.deck),
            )
        case _:
            text = ngettext(
                "Playing {suit} was safe, and meant a hand of {own} card against {other}.",
                "Playing {suit} was safe, and meant a hand of {own} cards against {other}.",
                own,
            )
    facts = {"own": own, "other": other, "pile": pile, "matching": after.matching}
    return text.format(suit=suit_name(suit), deck=size(counts.deck), **facts)


def _of_two_suits(reason: Reason, counts: Counts, suit: str, rival: str) -> str:
    if reason is Reason.LONGER_SUIT:
        text = _(
            "Playing {suit} kept more choice for later: the hand had {many} of them, "
            "and {few} of {rival}."
        )
        many, few = counts.own[suit], counts.own[rival]
    else:
        text = _(
            "Playing {suit} saved the {rival} to threaten with later: "
            "the deck had {many} of those, and {few} of {suit}."
        )
        many, few = counts.deck[rival], counts.deck[suit]
    return text.format(suit=suit_name(suit), rival=suit_name(rival), many=many, few=few)
