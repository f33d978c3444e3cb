"""Help with a game played elsewhere, which is replayed through the real rules.

An entry may give only a suit, so any card of that suit stands in for the real one.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from facedown.games.pigtail import notation
from facedown.games.pigtail.coach import hints
from facedown.games.pigtail.coach.entries import Seen, read
from facedown.games.pigtail.coach.evaluation import Evaluation, choice_of
from facedown.games.pigtail.game import PigsTail
from facedown.games.pigtail.notation import DRAW
from facedown.games.pigtail.rules import SUITS, Table, count_suits, stands_too_often, suit_of
from facedown.kit import Over, Seat, State, UnreadableMove, other
from facedown.kit.coach import Blank, Page
from facedown.kit.text import _, join_sentences, ngettext, pgettext

MOST_ENTRIES = 2000


class Conflict(NamedTuple):
    entries: tuple[int, ...]
    cause: str


def page(game: PigsTail, entries: Sequence[str], seat: Seat) -> Page:
    if len(entries) > MOST_ENTRIES:
        raise UnreadableMove(_("That is too many entries for one game."))
    state = game.start()
    cards: list[Seen] = []
    lines: list[str] = []
    conflict = None
    for text in entries:
        if isinstance(game.turn(state), Over):
            raise UnreadableMove(_("The game is over."))
        mover = len(cards) % 2
        # After a conflict the hands are unknown, so a card with no verb is taken as drawn.
        seen = read(text, game.pack, must_draw=bool(conflict) or not state.data.hands[mover])
        cards.append(seen)
        taken = 0
        if not (conflict := conflict or _conflict(state.data, cards)):
            state = _lay(game, state, seen)
            assert state.data.last is not None
            taken = len(state.data.last.taken)
        lines.append(join_sentences([_laid(seen, mover == seat), _took(taken, mover == seat)]))

    if conflict:
        return Page(lines=lines, summary=conflict.cause, blanks=[], conflict=conflict.entries)
    if isinstance(game.turn(state), Over):
        return Page(lines=lines, summary=_ending(state.data, seat), blanks=[], solved=True)
    if state.data.mover != seat:
        summary = _("It is the other player's turn. Enter their card.")
        return Page(lines=lines, summary=summary, blanks=_blanks(state.data, DRAW))
    found = hints.for_move(Evaluation(game, game.view(state, seat)))
    if (choice := choice_of(found.move)) != DRAW:
        # The stand-in may not be a card that the player holds, so only its suit is named.
        found = replace(found, move=notation.play(choice))
    blanks = _blanks(state.data, choice)
    return Page(lines=lines, summary=_("It is your turn."), blanks=blanks, hint=found)


def typing_help() -> list[str]:
    return [
        _("Enter every card that goes on the pile, yours and the other player's in turn."),
        _("Say whether it was drawn or played, then the card: draw h10, or play sq."),
        _("Only suits matter, so d h (a heart drawn) or p s (a spade played) is enough."),
    ]


def _laid(seen: Seen, own: bool) -> str:
    card, drawn = seen
    if card in SUITS and own:
        told = _("You drew one of the {suit}.") if drawn else _("You played one of your {suit}.")
    elif card in SUITS and drawn:
        told = _("Your opponent drew one of the {suit}.")
    elif card in SUITS:
        told = _("Your opponent played one of their {suit}.")
    elif own:
        told = _("You drew {card}.") if drawn else _("You played {card}.")
    else:
        told = _("Your opponent drew {card}.") if drawn else _("Your opponent played {card}.")
    return told.format(card=notation.show(card), suit=notation.suit_name(suit_of(card)))


def _took(count: int, own: bool) -> str | None:
    if own:
        told = ngettext(
            "The suits match: you take {count} card.",
            "The suits match: you take {count} cards.",
            count,
        )
    else:
        told = ngettext(
            "The suits match: your opponent takes {count} card.",
            "The suits match: your opponent takes {count} cards.",
            count,
        )
    return told.format(count=count) if count else None


def _lay(game: PigsTail, state: State[Table], seen: Seen) -> State[Table]:
    table, suit = state.data, suit_of(seen.card)
    if not seen.drawn:
        return game.apply(state, table.mover, notation.play_suit(suit, table.hands[table.mover]))
    stand_in = next(card for card in table.deck if suit_of(card) == suit)
    return game.apply(game.apply(state, table.mover, DRAW), None, stand_in)


def _conflict(table: Table, cards: Sequence[Seen]) -> Conflict | None:
    """Why the latest card cannot follow the others. Turns alternate, so none can be left out."""
    now = len(cards) - 1
    card, drawn = cards[now]
    suit = suit_of(card)
    facts = {"suit": notation.suit_name(suit), "card": notation.show(card), "now": now + 1}
    if drawn:
        alike = [at for at, seen in enumerate(cards) if suit_of(seen.card) == suit]
        first = next(at for at in alike if cards[at].card == card)
        if card != suit and first < now:
            cause = _("Entry {now} draws {card}, which was already out at entry {then}.")
            return Conflict((first, now), cause.format(then=first + 1, **facts))
        if not count_suits(table.deck)[suit]:
            draws = tuple(at for at in alike if cards[at].drawn)
            cause = _("These entries draw more {suit} than the {ranks} that the pack has.")
            return Conflict(draws, cause.format(ranks=len(draws) - 1, **facts))
    elif not count_suits(table.hands[table.mover])[suit]:
        # Having played the suit, a hand can only have lost its last one by the latest such play.
        for then in range(now - 2, -1, -2):
            if not cards[then].drawn and suit_of(cards[then].card) == suit:
                cause = _("Entry {now} plays {suit}, but entry {then} played that hand's last one.")
                return Conflict((then, now), cause.format(then=then + 1, **facts))
        cause = _("Entry {now} plays {suit} from a hand that has never taken any.")
        return Conflict((now,), cause.format(**facts))
    return None


def _ending(table: Table, seat: Seat) -> str:
    if table.deck:
        if stands_too_often(table):
            stalled = _("The same position stands for the third time.")
        else:
            stalled = _("1,000 plays have gone by without a draw.")
        return join_sentences([stalled, _("It is a tie.")])
    own, theirs = len(table.hands[seat]), len(table.hands[other(seat)])
    hands = ngettext(
        "The deck is empty, and you hold {own} card against {other}.",
        "The deck is empty, and you hold {own} cards against {other}.",
        own,
    ).format(own=own, other=theirs)
    if table.winner is None:
        return join_sentences([hands, _("It is a tie.")])
    return join_sentences(
        [hands, _("You win!") if table.winner == seat else _("Your opponent wins.")]
    )


def _blanks(table: Table, choice: str) -> list[Blank]:
    """A draw's suit is left open, as nobody knows it until the card is turned."""
    ways = {DRAW: pgettext("a card", "Drawn")} | (
        {"play": pgettext("a card", "Played")} if table.hands[table.mover] else {}
    )
    suits = {suit: f"{notation.SIGNS[suit]} {notation.suit_name(suit)}" for suit in SUITS}
    way, suit = (DRAW, "") if choice == DRAW else ("play", choice)
    return [Blank(_("Drawn or played"), way, ways), Blank(_("Suit"), suit, suits)]
