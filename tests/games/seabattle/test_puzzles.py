"""Sea Battle's puzzles, against brute force and on boards made for the purpose."""

from random import Random

import pytest

from facedown import registry
from facedown.coach.puzzles import NoPuzzle, Puzzle, make_puzzle, themes
from facedown.engine.match import Match
from facedown.engine.puzzles import Difficulty
from facedown.engine.record import Move, Record
from facedown.games.seabattle.coach.evaluation import evaluate
from facedown.games.seabattle.coach.knowledge import seen_in
from facedown.games.seabattle.coach.puzzles import PUZZLER
from facedown.games.seabattle.game import SeaBattle
from tests.games.seabattle.brute_force import right_moves

CELLS = [f"{column}{row}" for row in range(1, 6) for column in "ABCDE"]


def with_only(water, ship, *hits):
    """One ship on a small board, where every cell but these has been tried."""
    game = SeaBattle({"size": 5, "fleet": [3 if ship == "A1-C1" else 2], "extra_shot": False})
    match = Match(game)
    match.play(0, "A1-A3" if ship == "A1-C1" else "A1-A2")
    match.play(1, ship)
    shots = [cell for cell in CELLS if cell not in water.split()] + list(hits)
    for shot, reply in zip(shots, reversed(CELLS[1:]), strict=False):
        match.play(0, shot)
        match.play(1, reply)
    return Puzzle(match.record, 0)


@pytest.mark.parametrize("preset", ["russian", "western"])
@pytest.mark.parametrize("theme", PUZZLER.themes)
def test_brute_force_finds_the_same_right_shots(preset, theme):
    for difficulty in Difficulty:
        puzzle = make_puzzle(SeaBattle({"preset": preset}), 1, theme, difficulty)
        answer = puzzle.answer()
        assert (answer.theme, answer.difficulty) == (theme, difficulty)
        assert set(answer.best) == right_moves(puzzle)
        assert answer.tempting in puzzle.attempt(answer.tempting).refutation


def test_the_last_ship_must_cover_the_middle_of_its_only_gap():
    answer = with_only("A1 B1 C1 D1 E1 A5 B5", "A1-C1").answer()
    assert (answer.theme, answer.best) == ("last-ship", ("C1",))
    assert "3 ways to lie. It must cover C1." in answer.why


def test_a_likeliest_cell_is_wrong_only_where_the_task_asks_for_the_fewest_shots():
    puzzle = with_only("A1 B1 C1 D1 E1", "A1-B1")
    answer = puzzle.answer()
    assert (answer.theme, answer.best, answer.tempting) == ("fewest-shots", ("B1", "D1"), "C1")
    assert answer.task.startswith("With 2 well-chosen shots")
    assert "may take 3 shots, and not 2" in puzzle.attempt("c1").refutation
    assert [cell["text"] for cell in answer.picture["cells"][0]] == list("32323")


def test_a_wounded_ship_lies_where_it_has_room():
    answer = with_only("A1 B1 C1 B2", "A1-C1", "B1").answer()
    assert (answer.theme, answer.best, answer.tempting) == ("wounded-ship", ("A1", "C1"), "B2")


def test_a_board_whose_open_cells_are_all_alike_is_no_puzzle():
    with pytest.raises(NoPuzzle):
        with_only("A1 B1 D4 D5", "A1-B1").answer()


def test_an_ordinary_position_is_proved_only_if_its_fleets_are_counted():
    game, rng = SeaBattle({"preset": "western"}), Random(3)
    match, proved = Match(game), []
    while match.to_move:
        seat = match.to_move[0]
        context = match.context(seat, ("", ""))
        if seat == 0 and (answer := PUZZLER.answer(context)):
            assert evaluate(seen_in(context)).exact
            proved.append((Puzzle(match.fork().record, seat), answer))
        match.ask(seat, registry.agent("seabattle", "classic"), rng)
    unthemed = [(puzzle, answer) for puzzle, answer in proved if answer.theme is None]
    assert unthemed
    for puzzle, answer in unthemed[-3:]:
        assert set(answer.best) == right_moves(puzzle)


def test_a_disguise_is_any_of_eight_images_with_the_image_of_the_answer():
    puzzle = make_puzzle(SeaBattle(), 2, "last-ship", Difficulty.HARD)
    shots = Record(puzzle.record.game, ("", ""), [Move(0, x) for x in puzzle.answer().best])
    images = {}
    for seed in range(40):
        image = PUZZLER.disguise(puzzle.record, Random(seed))
        assert PUZZLER.disguise(image, Random(seed), undo=True) == puzzle.record
        images[image.text()] = seed
    assert len(images) == 8
    for seed in images.values():
        expected = {x.move for x in PUZZLER.disguise(shots, Random(seed)).entries}
        assert set(puzzle.disguised(Random(seed)).answer().best) == expected


def test_other_options_offer_only_the_themes_that_they_have():
    assert not themes(SeaBattle({"size": 5, "fleet": [1, 1]}))
    game = SeaBattle({"size": 5, "fleet": [3]})
    assert "sure-hit" not in themes(game)
    assert make_puzzle(game, 0, "last-ship").answer().theme == "last-ship"
