"""A run of different puzzles from one seed, and the line that gives one to a program."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from facedown import jsonl
from facedown.coach.puzzles import NoPuzzle, Puzzle, make_puzzle
from facedown.engine.agent import make_rng
from facedown.engine.game import AnyGame
from facedown.engine.puzzles import Difficulty
from facedown.jsonl import Json

# A small game is taken to have no more puzzles after so many repeats in a row for each one found.
_REPEATS = 30


def puzzle_series(
    game: AnyGame, seed: int | None, theme: str | None = None, difficulty: Difficulty | None = None
) -> Iterator[Puzzle]:
    """Endless. Puzzles come again only when no new one is found. Raises BadInput at the first."""
    seeds = make_rng(seed, "puzzles")
    seen: set[str] = set()
    found: list[int] = []
    repeats = 0
    while repeats < _REPEATS * (len(found) + 1):
        repeats += 1
        its_seed = seeds.getrandbits(64)
        try:
            puzzle = make_puzzle(game, its_seed, theme, difficulty)
        except NoPuzzle:
            if not found:
                raise
            continue
        # Games that differ only in a secret are the same puzzle.
        if (shown := jsonl.dump(_turn_line(puzzle))) not in seen:
            seen.add(shown)
            found.append(its_seed)
            repeats = 0
            yield puzzle
    for its_seed in cycle(found):
        yield make_puzzle(game, its_seed, theme, difficulty)


def puzzle_line(puzzle: Puzzle) -> Json:
    answer = puzzle.answer()
    return {
        "turn": _turn_line(puzzle),
        "best": answer.best,
        "theme": answer.theme,
        "difficulty": answer.difficulty,
        "task": answer.task,
        "why": answer.why,
    }


def _turn_line(puzzle: Puzzle) -> Json:
    return puzzle.match.turn_for(puzzle.seat, Random()).to_json()
