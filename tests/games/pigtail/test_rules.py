from collections import Counter
from random import Random

import pytest

from facedown import registry
from facedown.engine.agent import Turn
from facedown.engine.match import Match
from facedown.engine.record import ChanceOutcome, Move
from facedown.errors import BadPosition, IllegalMove, UnreadableMove
from facedown.games.pigtail import agents, notation, rules


def played(moves, ranks=13):
    """`S1` draws that card, and `>S1` plays it."""
    match = Match(registry.open_game("pigtail", {"ranks": ranks}))
    for word in moves.split():
        (seat,) = match.to_move
        match.replay(Move(seat, f"play {word[1:]}" if word[0] == ">" else "draw"))
        if word[0] != ">":
            match.replay(ChanceOutcome(word))
    return match


def test_a_matching_suit_takes_the_whole_pile():
    view = played("H3 S1 S2").view(0)
    assert (view["hand"], view["other"], view["pile"]) == (["S1", "S2", "H3"], [], [])


def test_a_pile_can_be_taken_on_purpose():
    assert played("H3 S1 S2 H5 >H3").view(0)["hand"] == ["S1", "S2", "H3", "H5"]


def test_the_last_cards_match_counts():
    assert played("S1 H1 S2 H2 C1 D1 C2 D2", ranks=2).result == (None, (0, 0))
    assert played("S1 H1 S2 H2 C1 C2 D1 D2", ranks=2).result == (0, (0, 8))


def test_the_third_standing_of_a_position_is_a_tie_whatever_the_hands():
    dealt = "S1 H1 H2 S2 C1 D1 H3 H4 "
    circle = ">S1 >H3 >H1 >S2 >H3 >H4 "
    nearly = played(dealt + circle + circle.removesuffix(">H4 "))
    assert nearly.result is None
    assert nearly.view(1)["stood"] == {"H": 2, "C": 0, "D": 0}
    assert played(dealt + circle + circle).result == (None, (3, 5))


def test_a_thousand_plays_without_a_draw_are_a_tie():
    match = played("S1 S2 H1 C1 C2")
    table = match.state.data
    for plays, tied in [(998, False), (999, True)]:
        long_ago = table._replace(since_draw=tuple(map(str, range(plays + 1))))
        state = match.game.apply(match.state._replace(data=long_ago), 1, "play S1")
        assert (match.game.view(state, 0)["stalled"] == "plays") is tied
        assert (match.game.view(state, 0)["phase"] == "over") is tied


def test_a_draw_is_uniform_over_the_cards_left():
    luck, drawn = Random(1), Counter()
    start = played("S1 H1", ranks=3)
    for _ in range(10_000):
        drawn[start.game.turn(start.game.apply(start.state, 0, "draw")).draw(luck)] += 1
    assert set(drawn) == set(rules.pack(3)) - {"S1", "H1"}
    chi_square = sum((count - 1000) ** 2 / 1000 for count in drawn.values())
    assert chi_square < 27.9  # 9 degrees of freedom, at 0.1%.


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *[(text, "draw") for text in ("d", "D", " Draw ", "ｄ")],
        *[(text, "play SQ") for text in ("sq", "QS", "♠Q", "q♠\ufe0f", "play SQ", "S Q")],
        *[(text, "play S1") for text in ("SA", "S1", "as", "s", "Spades", "♠", "黑桃")],
        *[(text, "play H10") for text in ("h10", "10H", "Ｈ１０")],
        *[(text, "play D2") for text in ("d2", "diamonds", "♦", "play d")],
    ],
)
def test_typed_forms(typed, move):
    assert notation.parse(typed, ["S1", "SQ", "H10", "D2"]) == move


@pytest.mark.parametrize(
    ("typed", "error", "cause"),
    [
        ("", UnreadableMove, "Type d"),
        ("S11", UnreadableMove, "not a card"),
        ("h5", IllegalMove, "♥5 is not in your hand"),
        ("clubs", IllegalMove, "no clubs"),
    ],
)
def test_a_refusal_names_its_cause(typed, error, cause):
    with pytest.raises(error, match=cause):
        played("S1 S2 H1").play(1, typed)


def classic(hand, other, pile, ranks=13):
    """Hands are given by suits, as `SSH`."""
    game = registry.open_game("pigtail", {"ranks": ranks})
    left = {suit: iter(rules.RANKS[:ranks]) for suit in rules.SUITS}
    view = {
        key: [suit + next(left[suit]) for suit in suits]
        for key, suits in {"hand": hand, "other": other, "pile": pile}.items()
    }
    view["deck"] = 4 * ranks - len(hand + other + pile)
    move = agents.classic(Turn(game, 0, game.read_view(view), Random(0)))
    return move if move == "draw" else move[len("play ")]


@pytest.mark.parametrize(
    ("position", "choice"),
    [
        pytest.param(("SS", "H", "S"), "draw", id="no safe suit"),
        pytest.param(("S", "HH", ""), "draw", id="ahead, and the pile is empty"),
        pytest.param(("S", "HC", "H", 2), "draw", id="ahead, and the top suit is gone"),
        pytest.param(("S", "SSSHHHHCCCCDD", "D", 4), "draw", id="far ahead"),
        pytest.param(("S", "SHHCC", "D", 2), "draw", id="the last card wins either way"),
        pytest.param(("S", "SHC", "HCD", 2), "S", id="the last card could lose"),
        pytest.param(("S", "SSSHHHHCC", "D", 4), "draw", id="endgame with half the cards"),
        pytest.param(("SHH", "C", "D"), "H", id="its longest suit"),
        pytest.param(("SHH", "", "D"), "S", id="the deck's longest suit against an empty hand"),
        pytest.param(("CH", "S", "D"), "H", id="equal suits go in order"),
    ],
)
def test_classic(position, choice):
    assert classic(*position) == choice


@pytest.mark.parametrize(
    ("view", "cause"),
    [
        ({"hand": ["S1"], "other": ["S1"], "pile": [], "deck": 50}, "two places"),
        ({"hand": ["S1"], "other": [], "pile": [], "deck": 52}, "must be 51"),
        ({"hand": [], "other": [], "pile": ["S1", "S2"], "deck": 50}, "one suit"),
        ({"hand": [{}], "other": [], "pile": [], "deck": 51}, "hand"),
    ],
)
def test_a_view_that_cannot_occur_is_refused(view, cause):
    with pytest.raises(BadPosition, match=cause):
        registry.open_game("pigtail").read_view(view)


def test_stood_counts_how_often_each_plays_position_has_been_seen():
    rng, repeats = Random(1), 0
    for _ in range(400):
        match = Match(registry.open_game("pigtail", {"ranks": 4}), luck=rng)
        while match.to_move:
            seat = match.to_move[0]
            stood = match.view(seat)["stood"]
            for suit, times in stood.items():
                after = match.fork()
                after.play(seat, f"play {suit}")
                seen = after.state.data.since_draw
                assert times == seen.count(seen[-1]) - 1
                repeats += times
            # Positions come round only between players who both hold cards and seldom draw.
            plays = stood and match.view(seat)["other"] and rng.random() < 0.99
            match.play(seat, f"play {rng.choice(list(stood))}" if plays else "draw")
    assert repeats > 10
