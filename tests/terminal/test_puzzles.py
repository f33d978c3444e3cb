"""`facedown puzzle`, for a person and for a program."""

import io
import json
from itertools import islice
from random import Random

import pytest

from facedown import registry
from facedown.bots.turn_lines import read_turn
from facedown.i18n import use_language
from facedown.terminal.puzzle_series import puzzle_line, puzzle_series
from facedown.terminal.puzzles import PuzzleSession

SMALL = {"length": 3, "symbols": 6}


def first(count, options=SMALL, seed=1, theme=None):
    return list(islice(puzzle_series(registry.open_game("hitblow", options), seed, theme), count))


@pytest.fixture
def play(monkeypatch, capsys):
    def run(puzzles, *typed):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        with use_language("en"):
            PuzzleSession(puzzles[0].record.game).run(puzzles)
        return capsys.readouterr().out

    return run


def test_the_lines_are_the_seeds_puzzles_and_a_bot_can_read_them(facedown):
    command = ("puzzle", "hitblow", "-o", "length=3", "-o", "symbols=6", "--seed", 1)
    lines = [json.loads(x) for x in facedown(*command, "--json", "--count", 3).stdout.splitlines()]
    assert lines == [json.loads(json.dumps(puzzle_line(puzzle))) for puzzle in first(3)]
    for line in lines:
        assert set(line) == {"turn", "best", "theme", "difficulty", "task", "why"}
        turn = read_turn(json.dumps(line["turn"]).encode(), Random(0))
        assert registry.agent("hitblow", "expert")(turn) in line["best"]


def test_a_small_game_repeats_a_puzzle_only_after_all_the_others():
    # Of 11, 12, 21 and 22, a guess of 11 or 22 can leave one code, and so can 12 or 21 in one way.
    tiny = {"length": 2, "symbols": 2, "repeats": True, "tries": 2}
    shown = [str(x.context.view["guesses"]) for x in first(8, tiny)]
    assert len(set(shown[:4])) == 4
    assert shown[4:] == shown[:4]


def test_an_illegal_move_is_no_attempt_and_the_tally_counts_the_rest(play):
    puzzles = first(4)
    right, wrong = puzzles[0].answer(), puzzles[1].answer()
    said = play(puzzles, "12", "", " ".join(right.best[-1]), wrong.tempting, "resign", "quit")
    _, one, two, three, _four = said.split("\nPuzzle ")
    assert "A code has 3 digits" in one
    assert "Right!" in one
    assert puzzles[1].attempt(wrong.tempting).refutation in two
    for puzzle, part in zip(puzzles, (one, two, three), strict=False):
        assert puzzle.answer().why in part
        assert puzzle.answer().picture["caption"] in part
    assert said.endswith("Puzzles solved: 1 of 3.\n")


def test_the_cards_of_a_suit_are_named_as_one_move(play):
    series = puzzle_series(registry.open_game("pigtail", {"ranks": 3}), 1, "top-suit")
    puzzle = next(x for x in series if len(x.answer().best) > 1)
    (line,) = (x for x in play([puzzle], "resign").splitlines() if ": Play " in x)
    assert line.count("Play ") == len({move[:6] for move in puzzle.answer().best}) == 1


def test_no_command_shows_the_answer_before_the_attempt(play):
    puzzles = first(1, theme="only-one-fits")
    said = play(puzzles, "hint", "board", "help", "blow", "lang ru", "подсказка")
    assert "Theme: Only one code fits" in said
    assert "Игрок" in said
    assert puzzles[0].answer().best[0] not in said.replace(" ", "")
