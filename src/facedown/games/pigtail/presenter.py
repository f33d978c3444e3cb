"""Pig's Tail in words, and on a terminal."""

from collections import Counter
from collections.abc import Mapping, Sequence

from facedown.games.pigtail import notation
from facedown.games.pigtail.game import LastCard, PigsTail, View
from facedown.games.pigtail.rules import SUITS, Card, suit_of
from facedown.kit import Line, Presenter, Seat, Span, ViewContext, other
from facedown.kit.text import _, join_list, ngettext, with_aside

_STYLES = {"S": "bold", "H": "bold red", "C": "bold", "D": "bold red"}
_PILE_CARDS_SHOWN = 8

PigsTailContext = ViewContext[PigsTail, View]


class PigsTailPresenter(Presenter[PigsTail, View]):
    """Turns a view into sentences and terminal lines."""

    def rules(self, game: PigsTail) -> list[str]:
        return [
            ngettext(
                "The deck of {count} card lies face down. Hold fewer cards than the other "
                "player when it runs out, and you win.",
                "The deck of {count} cards lies face down. Hold fewer cards than the other "
                "player when it runs out, and you win.",
                len(game.pack),
            ).format(count=len(game.pack)),
            _(
                "On your turn, put one card on the pile: draw it from the deck, or play it "
                "from your hand."
            ),
            _(
                "If your card has the same suit as the card that it covers, you take the whole "
                "pile into your hand. You may do that on purpose."
            ),
            _(
                "Only suits matter, and both hands are open. The deck's last card can still "
                "match. Cards left on the pile count for nobody."
            ),
            _(
                "Equal hands tie. The game is also a tie when the same position stands for the "
                "third time, or after 1,000 plays in a row without a draw."
            ),
        ]

    def news(self, context: PigsTailContext) -> list[str]:
        last, stalled = context.view["last"], context.view["stalled"]
        news = [] if last is None else tell(last, context.seat, context.names)
        if context.view["deck"] == 0:
            news.append(_("The deck is empty, so the hands are counted."))
        elif stalled == "repetition":
            news.append(_("The same position stands for the third time."))
        elif stalled == "plays":
            news.append(_("1,000 plays have gone by without a draw."))
        return news

    def prompt(self, context: PigsTailContext) -> str:
        return _("Draw (d), or play a card") if context.view["hand"] else _("Draw a card (d)")

    def typing_help(self, context: PigsTailContext) -> list[str]:
        return [
            _("d or draw: turn up a card of the deck."),
            _("A card, such as SQ, h10 or SA: play it."),
            _("A suit (s, h, c or diamonds): play any card of it that you hold."),
        ]

    def draw(self, context: PigsTailContext) -> list[Line]:
        view, side = context.view, context.seat or 0
        counter = [
            Span(f"  {notation.SIGNS[suit]} {count}", _STYLES[suit])
            for suit, count in view["deck_suits"].items()
        ]
        return [
            *_hand(context.names[other(side)], view["other"]),
            [],
            [_counted(_("Deck"), view["deck"]), *counter],
            [_counted(_("Pile"), len(view["pile"])), *_pile(view["pile"])],
            [],
            *_hand(context.names[side], view["hand"]),
        ]

    def describe(self, context: PigsTailContext, *, fully: bool) -> list[str]:
        view, side = context.view, context.seat or 0
        pile = view["pile"]
        top = _("On top of the pile: {card}.").format(card=notation.show(pile[-1])) if pile else ""
        groups = [
            (context.names[side], _count_suits(view["hand"]), True),
            (context.names[other(side)], _count_suits(view["other"]), fully),
            (_("Deck"), view["deck_suits"], fully),
            (_("Pile"), _count_suits(pile), fully),
        ]
        return [*(_tell_group(*group) for group in groups), *filter(None, [top])]


def _count_suits(cards: Sequence[Card]) -> Mapping[str, int]:
    return Counter(map(suit_of, cards))


def _tell_group(title: str, suits: Mapping[str, int], by_suit: bool) -> str:
    total = _counted(title, sum(suits.values())).text
    counts = [f"{notation.suit_name(suit)} {suits[suit]}" for suit in SUITS if suits.get(suit)]
    return with_aside(total, join_list(counts)) if by_suit and counts else total


def tell(last: LastCard, reader: Seat | None, names: tuple[str, str]) -> list[str]:
    name, is_reader = names[last["seat"]], last["seat"] == reader
    if is_reader:
        laid = _("You drew {card}.") if last["drawn"] else _("You played {card}.")
    else:
        laid = _("{name} drew {card}.") if last["drawn"] else _("{name} played {card}.")
    news = [laid.format(name=name, card=notation.show(last["card"]))]
    if count := len(last["taken"]):
        news.append(_taking(count, is_reader).format(name=name, count=count))
    return news


def _taking(count: int, is_reader: bool) -> str:
    if is_reader:
        return ngettext(
            "The suits match: you take {count} card.",
            "The suits match: you take {count} cards.",
            count,
        )
    return ngettext(
        "The suits match: {name} takes {count} card.",
        "The suits match: {name} takes {count} cards.",
        count,
    )


def _counted(title: str, count: int) -> Span:
    label = ngettext("{title}: {count} card", "{title}: {count} cards", count)
    return Span(label.format(title=title, count=count), "cyan")


def _face(card: Card) -> Span:
    return Span(f" {notation.show(card)}", _STYLES[suit_of(card)])


def _hand(name: str, cards: Sequence[Card]) -> list[Line]:
    lines: list[Line] = [[_counted(name, len(cards))]]
    for suit in SUITS:
        if faces := [_face(card) for card in cards if suit_of(card) == suit]:
            lines.append([" ", *faces])
    return lines


def _pile(cards: Sequence[Card]) -> Line:
    if not cards:
        return []
    *under, top = cards[-_PILE_CARDS_SHOWN:]
    more = "  ..." if len(cards) > _PILE_CARDS_SHOWN else " "
    covered = (Span(f" {notation.show(card)}", "dim") for card in under)
    return [more, *covered, " ", Span(f"[{notation.show(top)}]", _STYLES[suit_of(top)])]
