"""The order of play in Pig's Tail: P0 is the whole game, and P1 is one turn after another."""

from enum import StrEnum

from facedown.games.pigtail import rules
from facedown.games.pigtail.rules import Table
from facedown.kit import (
    AT_ONCE,
    CHANCE,
    MATCH,
    NESTED_ENDED,
    Action,
    Automaton,
    Chance,
    Event,
    Input,
    Row,
)
from facedown.kit.text import N_

DECK, PILE, HANDS = N_("deck"), N_("pile"), N_("hands")

DRAWS = Event("e1", N_("the mover draws"), word="draw")
PLAYS = Event("e2", N_("the mover plays a card"), word="play")
CARD_TURNS_UP = Event("e3", N_("a card of the deck turns up"), CHANCE)

suits_match = Input[Table](
    "x1", N_("the card has the suit that it covers"), PILE, lambda t, _: rules.suits_match(t)
)
deck_is_empty = Input[Table]("x2", N_("the deck is empty"), DECK, lambda t, _: not t.deck)
stands_too_often = Input[Table](
    "x3",
    N_("this position stands for the third time"),
    MATCH,
    lambda t, _: rules.stands_too_often(t),
)
played_too_long = Input[Table](
    "x4", N_("1,000 plays went by without a draw"), MATCH, lambda t, _: rules.played_too_long(t)
)

lay_from_deck = Action[Table](
    "z1", N_("lay the drawn card on the pile"), PILE, lambda t, e: rules.lay_from_deck(t, e.text)
)
lay_from_hand = Action[Table](
    "z2",
    N_("lay the played card on the pile"),
    PILE,
    lambda t, e: rules.lay_from_hand(t, e.text.split()[-1]),
)
take_pile = Action[Table](
    "z3", N_("give the pile to the mover"), HANDS, lambda t, _: rules.take_pile(t)
)
pass_turn = Action[Table]("z4", N_("pass the turn"), MATCH, lambda t, _: rules.pass_turn(t))
compare_hands = Action[Table](
    "z5", N_("let the smaller hand win"), MATCH, lambda t, _: rules.compare_hands(t)
)


class Play(StrEnum):
    CHOOSING = "choosing"
    DRAWING = "drawing"
    LAID = "laid"
    PASSED = "passed"
    DONE = "done"


P1 = Automaton[Table](
    id="P1",
    title=N_("Turns"),
    states={
        Play.CHOOSING: N_("The mover chooses"),
        Play.DRAWING: N_("A card is drawn"),
        Play.LAID: N_("The card is on the pile"),
        Play.PASSED: N_("The turn has passed"),
        Play.DONE: N_("No more turns"),
    },
    start=Play.CHOOSING,
    ends=(Play.DONE,),
    slots={
        Play.CHOOSING: lambda table: table.mover,
        Play.DRAWING: lambda table: Chance(table.deck),
    },
    rows=(
        Row(Play.CHOOSING, DRAWS, to=Play.DRAWING),
        Row(Play.CHOOSING, PLAYS, do=(lay_from_hand,), to=Play.LAID),
        Row(Play.DRAWING, CARD_TURNS_UP, do=(lay_from_deck,), to=Play.LAID),
        # The match comes before the end, so the deck's last card can still cost the pile.
        Row(Play.LAID, AT_ONCE, when=(suits_match,), do=(take_pile, pass_turn), to=Play.PASSED),
        Row(Play.LAID, AT_ONCE, when=(~suits_match,), do=(pass_turn,), to=Play.PASSED),
        Row(Play.PASSED, AT_ONCE, when=(deck_is_empty,), order=1, to=Play.DONE),
        Row(Play.PASSED, AT_ONCE, when=(stands_too_often,), order=2, to=Play.DONE),
        Row(Play.PASSED, AT_ONCE, when=(played_too_long,), order=3, to=Play.DONE),
        Row(Play.PASSED, AT_ONCE, order=4, to=Play.CHOOSING),
    ),
    ignores={
        Play.CHOOSING: (CARD_TURNS_UP,),
        Play.DRAWING: (DRAWS, PLAYS),
        Play.DONE: (DRAWS, PLAYS, CARD_TURNS_UP),
    },
)


class Phase(StrEnum):
    PLAY = "play"
    OVER = "over"


P0 = Automaton[Table](
    id="P0",
    title=N_("The game"),
    states={Phase.PLAY: N_("In play"), Phase.OVER: N_("Game over")},
    start=Phase.PLAY,
    ends=(Phase.OVER,),
    nested={Phase.PLAY: P1},
    rows=(
        Row(Phase.PLAY, NESTED_ENDED, when=(deck_is_empty,), do=(compare_hands,), to=Phase.OVER),
        Row(Phase.PLAY, NESTED_ENDED, when=(~deck_is_empty,), to=Phase.OVER),
    ),
    ignores={Phase.OVER: (DRAWS, PLAYS, CARD_TURNS_UP)},
)
