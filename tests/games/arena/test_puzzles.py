"""Arena's puzzles: their answers against brute force, and the names that they keep secret."""

import json
from dataclasses import replace

import pytest

from facedown.coach.puzzles import NoPuzzle, Puzzle, make_puzzle, themes
from facedown.engine.puzzles import Difficulty
from facedown.engine.record import ChanceOutcome, Move, Record
from facedown.games.arena.coach import COACH
from facedown.games.arena.coach.puzzles import PUZZLER
from facedown.games.arena.game import Arena
from facedown.games.arena.rules import Strategy
from facedown.i18n import LANGUAGES, use_language
from tests.games.arena.brute_force import move_worths, right_moves
from tests.games.arena.test_secrets import named_in

IMP = {"name": "Mud Imp", "level": 1, "points": 20, "life": 8, "attack": 3, "defence": 3}
WYRM = {"name": "Wyrm", "level": 2, "points": 70, "life": 9000, "attack": 3, "defence": 3}


@pytest.fixture(scope="module")
def puzzles():
    """One of each theme and difficulty, by both."""
    game = Arena()
    kinds = [(theme, one) for theme, offered in themes(game).items() for one in offered]
    return {kind: make_puzzle(game, seed, *kind) for seed, kind in enumerate(kinds)}


def fight(name, *blows):
    """Both attack in each round, and throw so many heads."""
    entries = [Move(0, f"fight {name}")]
    for heads in blows:
        entries += [Move(0, "attack"), Move(1, "attack")]
        entries += [ChanceOutcome(f"heads {count}") for count in heads]
    return entries


def two_lives_each(game, name="Nan", seat=0):
    return Puzzle(Record(game, ("", ""), fight(name, (2, 3), (2, 3), (2, 2))), seat)


def after_two_victories(fights):
    entries = fight("Kobold", (3, 0), (3, 1), (3, 1), (1, 0)) + fight("Nan", *[(3, 1)] * 3)
    return Puzzle(Record(Arena({"fights": fights}), ("", ""), entries), 0)


def test_the_right_move_and_its_lead_agree_with_brute_force(puzzles):
    last_fights = [make_puzzle(Arena({"fights": 1}), seed) for seed in range(4)]
    # Brute force cannot look nine fights ahead, and need not when the victory heals all wounds.
    healing = [x for x in puzzles.values() if x.context.view["fight"] > 1]
    for puzzle in [*healing, *last_fights]:
        answer, worths = puzzle.answer(), move_worths(puzzle.context.game, puzzle.context.view)
        assert set(answer.best) == right_moves(puzzle)
        shares = [bar["share"] for bar in answer.picture["bars"]]
        assert shares == pytest.approx(list(worths.values()), abs=1e-3)
        *_, second, best = sorted(shares)
        assert best - second >= 0.02
    assert {x.answer().best[0] for x in healing} == set(Strategy)


def test_the_coach_finds_no_fault_with_an_answer_and_some_with_any_other_move(puzzles):
    for puzzle in puzzles.values():
        for move in map(str, Strategy):
            attempt, loss = puzzle.attempt(move), COACH.judge(puzzle.context, move).loss
            assert loss == 0 if attempt.is_right else loss > 0.019


def test_wounds_that_carry_over_turn_an_attack_into_a_defence():
    last, first = two_lives_each(Arena({"fights": 1})), two_lives_each(Arena({"fights": 3}))
    assert last.answer().best == ("attack",)
    assert "win this fight" in last.answer().task
    answer = first.answer()
    assert (answer.theme, answer.best, answer.tempting) == ("wounds", ("defend",), "attack")
    assert "If only this one counted, Attack would be best." in answer.why
    # They attack or defend 60% of the time, and 7 of 8 throws have a head.
    assert "Defend heals you 52.5% of the time and loses 17.5%." in answer.why


def test_a_strategy_that_cannot_win_in_this_round_is_said_not_to(puzzles):
    reasons = " ".join(puzzle.answer().why for puzzle in puzzles.values())
    assert "cannot win the fight, and loses" in reasons
    assert "wins the fight 0%" not in reasons


def test_the_last_life_has_more_than_one_answer():
    answers = {make_puzzle(Arena(), seed, "last-life").answer().best for seed in range(6)}
    assert answers == {("feint",), ("maneuver",)}


def test_a_difficulty_that_a_theme_lacks_is_refused_with_those_that_it_has():
    with pytest.raises(NoPuzzle, match="only these difficulties: easy, medium"):
        make_puzzle(Arena(), 0, "race", Difficulty.HARD)


def test_the_task_gives_the_habits_and_is_the_same_whatever_the_answer(puzzles):
    (task,) = {puzzle.answer().task for puzzle in puzzles.values()}
    assert "attacks 30% of the time, defends 30%, feints 20% and maneuvers 20%" in task
    assert "At 1 life, it attacks only 10% of the time and defends 50%" in task


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_puzzle_names_only_adversaries_that_its_game_has_met(puzzles, language):
    for puzzle in [*puzzles.values(), after_two_victories(10)]:
        with use_language(language):
            answer = puzzle.answer()
            told = [vars(answer), puzzle.attempt(answer.tempting), puzzle.context.view]
        assert named_in(json.dumps(told, ensure_ascii=False)) == set(puzzle.context.view["met"])


def test_a_call_is_judged_among_the_book_of_its_own_game():
    puzzle = after_two_victories(3)
    answer = puzzle.answer()
    assert set(answer.best) == right_moves(puzzle) == {"fight Nan"}
    assert not puzzle.attempt("fight").is_right
    assert "not in this game's book" in puzzle.attempt("Troll").refutation
    learned = replace(puzzle.context, game=puzzle.context.game.knowing(["Troll"]))
    assert PUZZLER.answer(learned) == answer


def test_the_adversary_and_an_empty_book_have_no_puzzle():
    for puzzle in (two_lives_each(Arena(), seat=1), Puzzle(Record(Arena(), ("", "")), 0)):
        with pytest.raises(NoPuzzle):
            puzzle.answer()


def test_an_uploaded_list_offers_no_theme_and_proves_only_what_needs_no_later_fight():
    def uploaded(fights, points=20):
        return Arena({"fights": fights, "bestiary": [IMP | {"points": points}, WYRM]})

    assert themes(uploaded(1)) == {}
    for game in (uploaded(1), uploaded(5, points=100)):
        assert two_lives_each(game, "Mud Imp").answer().best == ("attack",)
    for puzzle in (two_lives_each(uploaded(5), "Mud Imp"), two_lives_each(uploaded(1), "Wyrm")):
        with pytest.raises(NoPuzzle):
            puzzle.answer()
