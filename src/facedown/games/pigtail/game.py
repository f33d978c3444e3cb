"""Pig's Tail as the engine sees it: options, views and legal moves."""

from itertools import pairwise
from operator import itemgetter
from typing import Literal, NotRequired, TypedDict

from facedown.games.pigtail import flow, notation, rules
from facedown.games.pigtail.rules import Card, Table
from facedown.kit import (
    BadPosition,
    Game,
    IllegalMove,
    Json,
    Number,
    OptionSchema,
    Seat,
    State,
    is_whole,
    other,
)
from facedown.kit.text import N_, _


class Position(TypedDict):
    """The part of a view that is needed to choose a move."""

    hand: list[Card]
    other: list[Card]
    pile: list[Card]
    deck: int
    stood: NotRequired[dict[str, int]]


class LastCard(TypedDict):
    seat: Seat
    card: Card
    drawn: bool
    taken: list[Card]


class View(Position):
    """All that a seat is shown."""

    phase: str
    deck_suits: dict[str, int]
    last: LastCard | None
    stalled: Literal["repetition", "plays"] | None  # Why the game was tied with cards left.


class PigsTail(Game[Table, Position]):
    """The rules and automata of Pig's Tail, behind the engine's `Game` interface."""

    name = "pigtail"
    flow = flow.P0
    schema = OptionSchema((Number("ranks", N_("Cards in each suit"), default=13, low=2, high=13),))

    @property
    def pack(self) -> rules.Cards:
        return rules.pack(self.options["ranks"])

    def set_up(self) -> Table:
        return Table(self.pack)

    def winner(self, data: Table) -> Seat | None:
        return data.winner

    def scores(self, data: Table) -> tuple[int, int]:
        return rules.scores(data)

    def view(self, state: State[Table], seat: Seat | None) -> View:
        table = state.data
        side = seat or 0  # Both hands are public, so a spectator gets seat 0's view.
        hand = table.hands[side]
        to_move = seat == table.mover and state.path[-1] == flow.Play.CHOOSING
        return {
            "phase": state.phase,
            "hand": list(hand),
            "other": list(table.hands[other(side)]),
            "pile": list(table.pile),
            "deck": len(table.deck),
            "stood": _stood(table) if to_move else {},
            "deck_suits": rules.count_suits(table.deck),
            "last": _last_card(table),
            "stalled": _stalled(table),
        }

    def closed_view(self, state: State[Table], seat: Seat | None) -> View:
        return self.view(state, seat)  # The end shows no card that was not drawn.

    def read_view(self, view: Json) -> Position:
        piles = {key: self._read_cards(view, key) for key in ("hand", "other", "pile")}
        seen = [card for cards in piles.values() for card in cards]
        if len(set(seen)) < len(seen):
            raise BadPosition(_("A card is in two places at once."))
        deck = len(self.pack) - len(seen)
        if not is_whole(view.get("deck")) or view["deck"] != deck:
            message = _('With these cards out, "deck" must be {count}.')
            raise BadPosition(message.format(count=deck))
        if deck == 0:
            raise BadPosition(_("The game is over."))
        suits = [rules.suit_of(card) for card in piles["pile"]]
        if any(under == over for under, over in pairwise(suits)):
            raise BadPosition(_("Two cards of one suit cannot lie on each other in the pile."))
        hand, others, pile = piles.values()
        return Position(hand=hand, other=others, pile=pile, deck=deck, stood=_read_stood(view))

    def parse(self, view: Position, text: str) -> str:
        return notation.parse(text, view["hand"])

    def check(self, view: Position, move: str) -> None:
        if move != notation.DRAW and (card := notation.card_of(move)) not in view["hand"]:
            raise IllegalMove(_("{card} is not in your hand.").format(card=notation.show(card)))

    def legal(self, view: Position) -> list[str]:
        return [notation.DRAW, *map(notation.play, view["hand"])]

    def _read_cards(self, view: Json, key: str) -> list[Card]:
        cards = view.get(key)
        if not isinstance(cards, list) or any(card not in self.pack for card in cards):
            raise BadPosition(_('"{key}" must list cards of this pack.').format(key=key))
        return cards


def _read_stood(view: Json) -> dict[str, int]:
    stood = {} if view.get("stood") is None else view["stood"]
    if not isinstance(stood, dict) or not all(
        suit in rules.SUITS and is_whole(times) and 0 <= times <= rules.MOST_PLAYS_IN_A_ROW
        for suit, times in stood.items()
    ):
        raise BadPosition(_('"stood" must hold a count for each suit that it names.'))
    return stood


def _stood(table: Table) -> dict[str, int]:
    """For each of the mover's suits, how often the position after playing it has stood."""
    hand = table.hands[table.mover]
    one_of_each_suit = dict(zip(map(itemgetter(0), hand), hand, strict=True))
    # A position can stand again only after a pile was taken, and after a move by each seat.
    if not table.taken_since_draw or len(table.since_draw) < 2:
        return dict.fromkeys(one_of_each_suit, 0)
    return {suit: rules.times_stood_after(table, card) for suit, card in one_of_each_suit.items()}


def _last_card(table: Table) -> LastCard | None:
    if table.last is None:
        return None
    seat, card, drawn, taken = table.last
    return {"seat": seat, "card": card, "drawn": drawn, "taken": list(taken)}


def _stalled(table: Table) -> Literal["repetition", "plays"] | None:
    if len(table.since_draw) < rules.MOST_STANDINGS:
        return None
    if rules.stands_too_often(table):
        return "repetition"
    return "plays" if rules.played_too_long(table) else None
