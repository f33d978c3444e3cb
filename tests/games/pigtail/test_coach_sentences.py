"""Every sentence of the Pig's Tail coach is read back, and checked with real cards."""

import re
from functools import cache
from random import Random

import pytest

from facedown import registry
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.record import ChanceOutcome, Move
from facedown.games.pigtail import rules
from tests.playing import positions

SUITS = {"spades": "S", "hearts": "H", "clubs": "C", "diamonds": "D"}
GAMES = [
    (3, 34, ("random", "random")),
    *((4, seed, ("random", "beginner")) for seed in range(8)),
    *((6, seed, ("veteran", "random")) for seed in range(3)),
    (13, 1, ("veteran", "classic")),
]


def settled(table):
    return rules.pass_turn(rules.take_pile(table) if rules.suits_match(table) else table)


def held(cards, suit):
    return [card for card in cards if card[0] == suit]


def own(table):
    return table.hands[table.mover]


def theirs(table):
    return table.hands[1 - table.mover]


def play(table, suit):
    return settled(rules.lay_from_hand(table, held(own(table), suit)[0]))


def draws(table):
    return [settled(rules.lay_from_deck(table, card)) for card in table.deck]


def matches(table):
    return [after for after in draws(table) if after.last.taken]


def hands(table):
    return len(own(table)), len(theirs(table))


def hands_left(after):
    """For the player who has just moved."""
    return hands(after)[::-1]


def odds(table):
    return len(matches(table)), len(table.deck)


def risk(table):
    return *odds(table), len(matches(table)[0].last.taken)


def last_draw(table):
    (end,) = draws(table)
    return hands_left(end)


def safe_cards(table):
    return [card for card in own(table) if not rules.suits_match(rules.lay_from_hand(table, card))]


def taken(table, suit):
    return len(play(table, suit).last.taken)


# In a claim, # is a number and @ a suit. Its check gets the table, then those in order.
CLAIMS = {
    "With no cards in hand, a draw was the only move": lambda t: not own(t),
    "Drawing the last card meant finishing with # cards against #": (
        lambda t, *n: n == last_draw(t)
    ),
    "Every card in the deck matched, so a draw was sure to take # cards": (
        lambda t, n: {len(after.last.taken) for after in draws(t)} == {n}
    ),
    "The chance that a draw would take # cards was # in #": lambda t, a, *n: (*n, a) == risk(t),
    "A draw was worth its # in # chance of taking # cards": lambda t, *n: n == risk(t),
    "A draw brought the end nearer while behind, with # cards against #": (
        lambda t, a, b: (a, b) == hands(t) and a > b
    ),
    "With no pile to match, a draw was safe and used up no card of the hand": lambda t: not t.pile,
    "With no @ in the deck, a draw was safe and used up no card of the hand": (
        lambda t, s: t.pile[-1][0] == s and not held(t.deck, s)
    ),
    "A draw could not match, and meant a step nearer the end while ahead, with # cards against #": (
        lambda t, a, b: not matches(t) and (a, b) == hands(t) and a < b
    ),
    "Even a draw that matched meant staying ahead, with # cards against #": (
        lambda t, a, b: (a, b) == hands_left(matches(t)[0]) and a < b
    ),
    "A draw had nothing to fear from a match: that meant # more cards to play": (
        lambda t, n: n == len(theirs(matches(t)[0])) - len(own(t))
    ),
    "Playing @ meant the same position for the third time, and so a tie": (
        lambda t, s: rules.stands_too_often(play(t, s))
    ),
    "Playing @ took a pile of #, for a hand of # cards against #": (
        lambda t, s, *n: n == (taken(t, s), *hands_left(play(t, s)))
    ),
    "Taking the pile with @ meant # cards to play in place of risky draws, "
    "with # still in the deck": (
        lambda t, s, *n: taken(t, s) and n == (len(theirs(play(t, s))), len(t.deck))
    ),
    "Taking the pile with @ before it grew meant staying ahead, with # cards against #": (
        lambda t, s, a, b: taken(t, s) and (a, b) == hands_left(play(t, s)) and a < b
    ),
    "Playing @ left the other player no safe card, "
    "and the chance that their draw would take # cards was # in #": (
        lambda t, s, a, *n: not safe_cards(play(t, s)) and (*n, a) == risk(play(t, s))
    ),
    "After playing @, the chance that the other player's draw would take # cards was # in #": (
        lambda t, s, a, *n: (*n, a) == risk(play(t, s))
    ),
    "After playing @, the chance that the other player's draw would match was only # in #": (
        lambda t, s, *n: n == odds(play(t, s))
    ),
    "With no @ in the deck, playing them gave the other player a safe draw": (
        lambda t, s: not held(t.deck, s) and not matches(play(t, s))
    ),
    "Playing @ meant that the other player, who held none, could not take the pile on purpose": (
        lambda t, s: not taken(t, s) and safe_cards(play(t, s)) == list(theirs(t))
    ),
    "Playing @ let the other player match on purpose, and pick up # cards": (
        lambda t, s, n: n == len(theirs(play(play(t, s), s))) - len(theirs(t))
    ),
    "Playing @ let the other player draw the last card, and finish with # cards against #": (
        lambda t, s, a, b: (a, b) == last_draw(play(t, s)) and a <= b
    ),
    "Playing @ emptied the hand, so that the next move had to be a draw": (
        lambda t, s: not theirs(play(t, s))
    ),
    "Playing @ let the pile grow to #, with only # cards in hand to dodge it, against #": (
        lambda t, s, *n: n == (len(play(t, s).pile), *hands_left(play(t, s)))
    ),
    "Playing @ used up the last of them in the hand": (
        lambda t, s: not held(theirs(play(t, s)), s)
    ),
    "Playing @ used up a safe card, leaving # in hand with # cards still to be drawn": (
        lambda t, s, *n: not taken(t, s) and n == (len(theirs(play(t, s))), len(t.deck))
    ),
    "Playing @ was safe, and meant a hand of # cards against #": (
        lambda t, s, *n: not taken(t, s) and n == hands_left(play(t, s))
    ),
    "Playing @ kept more choice for later: the hand had # of them, and # of @": (
        lambda t, s, a, b, r: len(held(own(t), s)) == a > b == len(held(own(t), r))
    ),
    "Playing @ saved the @ to threaten with later: the deck had # of those, and # of @": (
        lambda t, s, r, a, b, again: (
            s == again and held(own(t), r) and len(held(t.deck, r)) == a > b == len(held(t.deck, s))
        )
    ),
    "Playing @ looks no better at first: its gain comes some moves later": (
        lambda t, s: not taken(t, s)
    ),
    "You hold # cards against #, with # in the deck": lambda t, *n: n == (*hands(t), len(t.deck)),
    "The chance that a draw takes # cards is # in #": lambda t, a, *n: (*n, a) == risk(t),
    "A draw cannot match": lambda t: not matches(t),
    "There is no card for you to play": lambda t: not own(t),
    "You are ahead, so a shorter deck suits you": lambda t: len(own(t)) < len(theirs(t)),
    "You would still be ahead after a match": (
        lambda t: len(theirs(matches(t)[0])) < len(theirs(t))
    ),
    "The right top suit leaves the other player with no safe card": (
        lambda t: any(not safe_cards(play(t, card[0])) for card in safe_cards(t))
    ),
}
# These speak of values, so their checks get the expert's.
REMARKS = {
    "Whatever the move, the game was as good as lost against best play": lambda v: max(v) < -0.98,
    "Whatever the move, the game was as good as won": lambda v: min(v) > 0.97,
    "The choice made little or no difference here": lambda v: max(v) - min(v) < 0.011,
    "Another move may have been better, but the estimate is too rough to tell": (
        lambda v: max(v) - min(v) > 0.01
    ),
}


def read_back(sentence):
    facts = re.findall(rf"\d+|{'|'.join(SUITS)}", sentence)
    claim = re.sub("|".join(SUITS), "@", re.sub(r"\d+", "#", sentence))
    claim = re.sub(r"(#(?: more)? card)\b", r"\1s", claim)
    return claim, [SUITS.get(fact) or int(fact) for fact in facts]


def circling():
    match = Match(registry.open_game("pigtail", {"ranks": 4}))
    for number, card in enumerate(["S1", "H1", "H2", "S2", "H3", "H4"]):
        match.replay(Move(number % 2, "draw"))
        match.replay(ChanceOutcome(card))
    for suit in "shh" * 4:
        yield match
        match.play(match.to_move[0], suit)


@cache
def everything_said():
    """Each kind of sentence, with the tables that it was said of. Every choice is judged."""
    said = {}
    games = [positions(("pigtail", {"ranks": ranks}), *rest) for ranks, *rest in GAMES]
    for game in (*games, circling()):
        for match in game:
            for seat in match.to_move:
                coach, view = registry.coach(match.game), match.view(seat)
                context = ViewContext(match.game, seat, view, ("Ada", "Bo"), match.to_move)
                moves = ["draw", *{card[0]: f"play {card}" for card in view["hand"]}.values()]
                texts = [coach.judge(context, move).why for move in moves]
                texts += coach.hint(context, Random(0)).reason.split(". ")
                for at, text in enumerate(texts):
                    for sentence in text.removesuffix(".").split(". "):
                        claim, facts = read_back(sentence)
                        if at < len(moves) or claim in CLAIMS:  # A hint ends with advice.
                            said.setdefault(claim, []).append((match.fork(), facts))
    return said


@pytest.mark.parametrize("claim", CLAIMS)
def test_a_sentence_is_true_whenever_it_is_said(claim):
    for match, facts in everything_said()[claim][:150]:
        assert CLAIMS[claim](match.state.data, *facts), (match.state.data, facts)


@pytest.mark.parametrize("remark", REMARKS)
def test_a_choice_is_called_idle_only_when_the_values_agree(remark):
    for match, _facts in everything_said()[remark][:50]:
        turn = match.turn_for(match.to_move[0], Random(0))
        if not any(turn.view["stood"].values()):
            values = registry.expert("pigtail").expert.advise(turn)["values"]
            assert REMARKS[remark](values.values())


def test_no_verdict_has_a_sentence_that_goes_unchecked():
    assert everything_said().keys() == CLAIMS.keys() | REMARKS.keys()
