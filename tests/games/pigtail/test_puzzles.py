import json
from pathlib import Path
from random import Random

import pytest

from facedown import registry
from facedown.coach.puzzles import make_puzzle, proven_mistakes, themes
from facedown.engine.presenter import ViewContext
from facedown.engine.record import ChanceOutcome
from facedown.games.pigtail.coach.puzzles import PUZZLER
from facedown.games.pigtail.counts import counts_of
from facedown.games.pigtail.expert.evaluators import evaluator_for
from facedown.games.pigtail.rules import RANKS, SUITS
from facedown.games.pigtail.solver.endgame import Endgame
from facedown.games.pigtail.solver.positions import MOVES, position_of
from tests.games.pigtail.brute_force import right_moves
from tests.playing import finished, positions

FULL = registry.open_game("pigtail", {})


def context_with(hand, other, deck, top, **view):
    """A position of the full pack, from each place's suits. All other cards are in the pile."""
    left = {suit: [suit + rank for rank in RANKS] for suit in SUITS}
    hand, other, deck, top = ([left[x].pop() for x in suits] for suits in (hand, other, deck, top))
    pile = [card for cards in left.values() for card in cards] + top
    view |= {"hand": hand, "other": other, "pile": pile, "deck": len(deck)}
    return ViewContext(FULL, 0, view, ("Ada", "Bo"), (0,))


def test_the_search_agrees_with_the_full_solve_of_a_small_pack():
    proven = []
    for seed in range(15):
        for match in positions(("pigtail", {"ranks": 4}), seed):
            view = match.view(match.state.data.mover)
            if match.to_move and (values := Endgame(counts_of(view, 4), 150).values()):
                solved = evaluator_for(4).moves(position_of(view, 4))[0]
                assert values == pytest.approx(
                    {x: solved[MOVES.index(x)] for x in values}, abs=1e-3
                )
                proven += values.values()
    assert len(proven) > 100
    assert len(set(proven)) > 5


def test_the_search_agrees_with_a_separate_solver_on_the_full_pack():
    proven = 0
    for line in Path(__file__).with_name("reference.jsonl").read_text().splitlines():
        case = json.loads(line)
        if values := Endgame(counts_of(case["turn"]["view"], 13), 1000).values():
            assert values == pytest.approx(case["values"], abs=1e-3)
            proven += 1
    assert proven >= 3


def test_the_search_gives_up_where_both_can_shed_and_take_the_pile_for_ever():
    hand = "SHCD" * 6
    assert PUZZLER.answer(context_with(hand, hand, deck="SHC", top="D")) is None


@pytest.mark.parametrize("theme", PUZZLER.themes)
def test_brute_force_agrees_with_the_right_moves(theme):
    for difficulty in PUZZLER.difficulties(FULL, theme):
        puzzle = make_puzzle(FULL, "brute", theme, difficulty)
        assert right_moves(puzzle) == set(puzzle.answer().best)


@pytest.mark.parametrize("ranks", [2, 3, 4])
def test_a_small_pack_offers_only_what_it_has(ranks):
    game = registry.open_game("pigtail", {"ranks": ranks})
    newly_offered = {2: ["last-cards", "top-suit"], 3: ["take-pile"], 4: ["risk"]}[ranks]
    for theme in newly_offered:
        for difficulty in themes(game)[theme]:
            assert make_puzzle(game, 0, theme, difficulty).answer().theme == theme
    assert ("risk" in themes(game)) == (ranks == 4)


def test_every_card_of_the_right_suit_is_right():
    context = context_with(hand="SSHHH", other="C", deck="S", top="D")
    answer = PUZZLER.answer(context)
    assert (answer.theme, answer.difficulty) == ("top-suit", "easy")
    assert (answer.best, answer.tempting) == (("play SK", "play SQ"), "play HK")
    assert "you play ♠, they play ♣, you play ♠, they draw ♠." in answer.why
    assert "You then finish with 3 cards against 49." in answer.why
    assert PUZZLER.refute(context, "play HQ") == (
        "After “Play hearts”, the expected result is -1.00, where +1.00 was possible. "
        "Play could go: you play ♥, they draw ♠. You then finish with 4 cards against 1."
    )


def test_a_position_in_a_circle_of_plays_has_no_answer():
    assert PUZZLER.answer(context_with("SSHHH", "C", "S", "D", stood={"S": 1, "H": 0})) is None


def test_the_networks_estimates_call_no_move_wrong():
    # To take this pile is surely bad, but with so many cards left nothing can be proven.
    assert PUZZLER.answer(context_with("SHC", "SHC", deck="SSHHCCDD", top="S")) is None


def test_a_solved_pack_has_answers_before_the_endgame():
    games = (positions(("pigtail", {"ranks": 4}), seed) for seed in range(20))
    early = (x for game in games for x in game if x.to_move and len(x.state.data.deck) > 6)
    answers = (PUZZLER.answer(x.context(x.to_move[0], ("Ada", "Bo"))) for x in early)
    assert next(filter(None, answers)).theme is None


def test_an_endgame_mistake_in_the_full_pack_comes_back():
    puzzle = make_puzzle(FULL, 0, "last-cards", "easy")
    match = puzzle.match.fork()
    match.play(puzzle.seat, puzzle.answer().tempting)
    assert puzzle.text() in [x.text() for x in proven_mistakes(match.record, puzzle.seat)]


def test_a_disguise_changes_suits_and_ranks():
    record = finished(("pigtail", {"ranks": 3}), 0).record
    at = next(at for at, entry in enumerate(record.entries) if isinstance(entry, ChanceOutcome))
    cards = {PUZZLER.disguise(record, Random(seed)).entries[at].chance for seed in range(100)}
    assert cards == set(record.game.pack)
