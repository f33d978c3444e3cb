"""The puzzles that a game gets with no code of its own."""

import pytest

from facedown.coach.puzzles import NoPuzzle, Puzzle, make_puzzle, themes
from facedown.engine.record import ChanceOutcome, Move, Record
from facedown.solver import puzzles
from facedown.solver.cache import policy
from facedown.solver.policy import Choice, Policy, view_key
from tests.solver.small_games import EXAMPLES

STARTER = EXAMPLES.parents[1] / "src/facedown/kit/_starter.py"


@pytest.fixture
def kuhn(load):
    return load(EXAMPLES / "kuhn_poker.py")


def dealt(game, cards, *moves):
    entries = [*map(ChanceOutcome, cards), *(Move(at % 2, x) for at, x in enumerate(moves))]
    return Puzzle(Record(game, ("", ""), entries), len(moves) % 2)


@pytest.mark.parametrize(
    ("cards", "moves", "best"),
    [("QJ", (), "check"), ("JK", ("check",), "bet"), ("KJ", ("bet",), "fold")],
)
def test_kuhns_dominated_moves_are_wrong(kuhn, cards, moves, best):
    puzzle = dealt(kuhn, cards, *moves)
    answer = puzzle.answer()
    assert answer.best == (best,)
    assert not puzzle.attempt(answer.tempting).is_right
    assert [bar["label"] for bar in answer.picture["bars"]] == [best, answer.tempting]


def test_a_bluff_that_belongs_to_the_mix_is_not_wrong(kuhn):
    with pytest.raises(NoPuzzle):
        dealt(kuhn, "QJ", "check").answer()


def test_a_views_reach_is_how_often_two_experts_meet_it(kuhn):
    first, second = (table.values() for table in policy(kuhn).choices)
    assert sorted(x.reach for x in first)[-1] == pytest.approx(1 / 3)
    assert sum(x.reach for x in second) == pytest.approx(1)


@pytest.mark.parametrize(
    ("loss", "reach", "exploitability", "is_puzzle"),
    [
        (0.2, 0.5, 0.001, True),
        (0.02, 0.5, 0.001, False),  # Wrong by a hair.
        (0.2, 0.005, 0.001, False),  # The solution's whole error may lie here.
        (0.2, 0, 0, False),  # Good play never comes here.
        (0.2, 0.5, 0.02, False),  # The solve ended early.
        (0.2, 0.5, None, False),  # It was sampled.
    ],
)
def test_only_a_clear_loss_in_an_exact_solution_is_wrong(
    kuhn, monkeypatch, loss, reach, exploitability, is_puzzle
):
    context = dealt(kuhn, "QJ").context
    choice = Choice(["check", "bet"], [1, 0], [0, -loss], reach=reach)
    solved = Policy(({view_key(context.view): choice}, {}), 0, (-1, 1), exploitability)
    monkeypatch.setattr(puzzles, "policy", lambda game: solved)
    assert bool(puzzles.PUZZLER.answer(context)) == is_puzzle
    assert bool(themes(kuhn)) == is_puzzle


@pytest.mark.parametrize(
    ("path", "options"), [(EXAMPLES / "liars_dice.py", {"sides": 3}), (STARTER, {"biggest": 3})]
)
def test_every_kind_on_offer_is_found_and_the_experts_mix_is_right(load, path, options):
    game = load(path, **options)
    kinds = [(theme, x) for theme, difficulties in themes(game).items() for x in difficulties]
    assert kinds
    for kind in kinds:
        puzzle = make_puzzle(game, 0, *kind)
        answer, choice = puzzle.answer(), policy(game).at(puzzle.seat, puzzle.context.view)
        assert (answer.theme, answer.difficulty) == kind
        mix = {move for move, x in zip(choice.moves, choice.probabilities, strict=True) if x > 1e-4}
        assert mix <= set(answer.best) < set(choice.moves)


def test_a_game_of_pure_guessing_has_no_puzzles(load):
    game = load(EXAMPLES / "which_hand.py")
    assert not themes(game)
    with pytest.raises(NoPuzzle):
        make_puzzle(game, 0)
