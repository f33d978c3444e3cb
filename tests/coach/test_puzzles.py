"""What holds for the puzzles of every game."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from facedown import registry
from facedown.coach.puzzles import NoPuzzle, Puzzle, make_puzzle, themes
from facedown.engine.record import ChanceOutcome, Move
from facedown.engine.turn import other
from tests.playing import finished, name_of, rebuilt
from tests.twins import twins

EXAMPLE = Path(__file__).parents[2] / "examples/games/kuhn_poker.py"
# Small enough for random play to reach positions with an answer.
WITH_SECRETS = [
    ("seabattle", {"size": 5, "fleet": [2, 1]}),
    ("hitblow", {"length": 2, "symbols": 4, "tries": 4, "mode": "race"}),
    ("arena", {"fights": 1}),
]


@pytest.fixture(scope="module")
def example():
    name = registry.load(EXAMPLE)
    yield registry.open_game(name, {})
    registry.forget(name)


@pytest.fixture(scope="module", params=[*registry.GAMES, "example"])
def game(request):
    if request.param == "example":
        return request.getfixturevalue("example")
    return registry.open_game(request.param, {})


@pytest.fixture(scope="module")
def puzzles(game):
    """One of each theme and difficulty that the game offers, with its answer."""
    kinds = [(theme, x) for theme, difficulties in themes(game).items() for x in difficulties]
    made = {kind: make_puzzle(game, seed, *kind) for seed, kind in enumerate(kinds)}
    assert made
    return {kind: (puzzle, puzzle.answer()) for kind, puzzle in made.items()}


def answer_or_none(puzzle):
    try:
        return puzzle.answer()
    except NoPuzzle:
        return None


def test_every_offered_theme_and_difficulty_can_be_made(puzzles):
    for kind, (puzzle, answer) in puzzles.items():
        assert (answer.theme, answer.difficulty) == kind
        assert puzzle.seat in puzzle.match.to_move
        assert answer.why.endswith(".")
        assert answer.picture


def test_a_seed_repeats_its_puzzle_and_other_seeds_do_not(game, puzzles):
    kind, (puzzle, answer) = next(iter(puzzles.items()))
    again, *others = (make_puzzle(game, seed, *kind) for seed in range(4))
    assert (again.text(), again.seat, again.answer()) == (puzzle.text(), puzzle.seat, answer)
    assert {x.text() for x in others} != {puzzle.text()}


def test_a_stored_puzzle_keeps_its_answer(puzzles):
    puzzle, answer = next(iter(puzzles.values()))
    assert Puzzle.from_text(puzzle.text(), puzzle.seat).answer() == answer


def test_the_best_moves_are_right_and_the_tempting_one_is_refuted(puzzles):
    for puzzle, answer in puzzles.values():
        moves = [*answer.best, answer.tempting]
        assert len(set(moves)) == len(moves) > 1
        assert [puzzle.match.read(puzzle.seat, move) for move in moves] == moves
        wrong = puzzle.attempt(answer.tempting)
        assert not wrong.is_right
        assert wrong.refutation.endswith(".")
    assert puzzle.attempt(answer.best[-1]) == (answer.best[-1], True, None)


def test_the_task_names_no_right_move(game, puzzles):
    coach = registry.coach(game)
    for _puzzle, answer in puzzles.values():
        for name in {*answer.best, *(coach.show(game, move) for move in answer.best)}:
            assert not re.search(rf"\b{re.escape(name)}\b", answer.task, re.IGNORECASE)


def test_a_disguise_keeps_the_idea_and_maps_the_right_moves(game, puzzles):
    puzzler = registry.puzzler(game)
    for seed, (kind, (puzzle, answer)) in enumerate(puzzles.items()):
        disguised = puzzle.disguised(Random(seed))
        image = disguised.answer()
        assert (image.theme, image.difficulty, len(image.best)) == (*kind, len(answer.best))

        for move in (answer.best[0], answer.best[-1], answer.tempting):
            longer = replace(
                puzzle.record, entries=[*puzzle.record.entries, Move(puzzle.seat, move)]
            )
            mapped = puzzler.disguise(longer, Random(seed))
            assert mapped.entries[:-1] == disguised.record.entries
            assert (mapped.entries[-1].move in image.best) == (move in answer.best)
            assert puzzler.disguise(mapped, Random(seed), undo=True).entries == longer.entries


@pytest.mark.parametrize("setup", WITH_SECRETS, ids=name_of)
def test_twins_get_the_same_answer(setup):
    answered = 0
    for seed in range(20):
        match = finished(setup, seed)
        for keeper, *pair in twins(setup, seed):
            one, twin = (Puzzle(rebuilt(match, entries).record, other(keeper)) for entries in pair)
            if one.seat in one.match.to_move:
                answer = answer_or_none(one)
                assert answer_or_none(twin) == answer
                answered += answer is not None
            if answered == 3:
                return
    pytest.fail("Too few twins had an answer to compare.")


def test_the_other_players_card_does_not_change_the_answer(example):
    puzzle = make_puzzle(example, 0)
    entries, theirs = list(puzzle.record.entries), other(puzzle.seat)
    (spare,) = set(example.turn(example.start()).outcomes) - {x.chance for x in entries[:2]}
    entries[theirs] = ChanceOutcome(spare)
    twin = Puzzle(replace(puzzle.record, entries=entries), puzzle.seat)
    assert twin.match.view(theirs) != puzzle.match.view(theirs)
    assert twin.answer() == puzzle.answer()
