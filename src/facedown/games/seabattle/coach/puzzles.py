"""Sea Battle's puzzles. The likeliest cell is not always the best shot, so each names its aim."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from facedown.games.seabattle import grid, notation, random_fleets
from facedown.games.seabattle.coach import evaluation, knowledge, puzzle_positions, puzzle_reasons
from facedown.games.seabattle.coach.knowledge import Knowledge
from facedown.games.seabattle.coach.puzzle_positions import Ending, Hunt
from facedown.games.seabattle.coach.puzzle_themes import (
    FEWEST_SHOTS,
    LABELS,
    LAST_SHIP,
    SURE_HIT,
    WOUNDED_SHIP,
    Idea,
    idea_in,
)
from facedown.games.seabattle.game import SeaBattle, View
from facedown.games.seabattle.grid import CELLS, NAMES, Cell, Cells
from facedown.games.seabattle.rules import Sea
from facedown.kit import Seat, ViewContext
from facedown.kit.puzzles import Agent, Answer, Difficulty, Match, Move, Puzzler, Record
from facedown.kit.text import RESIGN

EASY, MEDIUM, HARD = Difficulty

_ENDINGS = {
    LAST_SHIP: dict.fromkeys(Difficulty, Ending(1)),
    WOUNDED_SHIP: {
        EASY: Ending(1, wounded=True),
        MEDIUM: Ending(1, wounded=True),
        HARD: Ending(2, wounded=True),
    },
    SURE_HIT: {EASY: Ending(1, others=2), MEDIUM: Ending(1, others=1), HARD: Ending(2, swept=True)},
    FEWEST_SHOTS: dict.fromkeys(Difficulty, Ending(1, swept=True)),
}
_GAMES = 600  # Played for one puzzle, at most.
_TRIAL_GAMES = 40  # Played to see whether other options than a preset's have a kind of puzzle.

# A wrong shot's chance is lower than the best by this much, and by this share of the best.
_LEAST_GAP, _LEAST_SHARE = 0.05, 0.15
# Fleets are counted in milliseconds up to so many unknown cells, or ships where they may touch.
_MOST_UNKNOWN, _MOST_TOUCHING = 75, 5


class _Proof(NamedTuple):
    best: Cells
    idea: Idea | None  # The theme's way to find those shots, if there is one.


class SeaBattlePuzzler(Puzzler[SeaBattle, View]):
    """Finds late positions that a person can count, and proves them by counting every fleet."""

    themes = LABELS

    def difficulties(self, game: SeaBattle, theme: str) -> tuple[Difficulty, ...]:
        if game.schema.preset_of(game.options):
            return tuple(Difficulty)
        return _difficulties_found(game.sea, theme)

    def positions(
        self,
        game: SeaBattle,
        levels: Mapping[str, Agent],
        theme: str,
        difficulty: Difficulty,
        rng: Random,
    ) -> Iterator[tuple[Match, Seat]]:
        for hunt in _hunts(game.sea, theme, difficulty, _GAMES, rng):
            if found := puzzle_positions.played(game, hunt, levels["beginner"], rng):
                yield found

    def answer(self, context: ViewContext[SeaBattle, View]) -> Answer | None:
        if context.view["phase"] != "battle":
            return None
        board = knowledge.seen_in(context)
        if (proof := _prove(board, idea_in(board))) is None:
            return None
        best, idea = proof
        tempting = _tempting(board, proof)
        return Answer(
            theme=idea and idea.theme,
            difficulty=idea.difficulty if idea else _difficulty_of_gap(board, tempting),
            task=puzzle_reasons.task(board, idea),
            best=grid.names_of(best),
            tempting=NAMES[tempting],
            why=puzzle_reasons.explain(board, idea, tempting),
            picture=puzzle_reasons.picture(board, idea),
        )

    def refute(self, context: ViewContext[SeaBattle, View], move: str) -> str:
        board = knowledge.seen_in(context)
        return puzzle_reasons.refute(board, idea_in(board), CELLS[move])

    def disguise(self, record: Record, rng: Random, *, undo: bool = False) -> Record:
        assert isinstance(record.game, SeaBattle)
        images = random_fleets.random_symmetry(record.game.sea, rng, undo=undo)
        # A shot is written like a fleet with one ship of length 1.
        entries = [
            x._replace(move=notation.write_fleet(images(grid.ships_named(x.move))))
            if isinstance(x, Move) and x.move != RESIGN
            else x
            for x in record.entries
        ]
        return replace(record, entries=entries)


@lru_cache(maxsize=256)
def _difficulties_found(sea: Sea, theme: str) -> tuple[Difficulty, ...]:
    return tuple(x for x in Difficulty if any(_hunts(sea, theme, x, _TRIAL_GAMES, Random(0))))


def _hunts(sea: Sea, theme: str, difficulty: Difficulty, games: int, rng: Random) -> Iterator[Hunt]:
    """Of each game, the first position that is such a puzzle."""
    for _game in range(games):
        for hunt, board in puzzle_positions.hunts(sea, _ENDINGS[theme][difficulty], rng):
            idea = idea_in(board)
            if idea and (idea.theme, idea.difficulty) == (theme, difficulty):
                proof = _prove(board, idea)
                if proof and proof.idea:
                    yield hunt
                    break


def _prove(board: Knowledge, idea: Idea | None) -> _Proof | None:
    """The right shots, if exact figures set them clearly above the rest."""
    if idea and idea.theme == FEWEST_SHOTS:
        return _Proof(idea.shots, idea)
    if board.sea.touching:
        is_quick = len(board.afloat) <= _MOST_TOUCHING
    else:
        is_quick = board.unknown.bit_count() <= _MOST_UNKNOWN
    if not is_quick or not (found := evaluation.evaluate(board)).exact:
        return None
    best = sum(1 << cell for cell in found.best)
    gap = min(filter(None, map(found.loss, found.chances)), default=0)
    if gap < max(_LEAST_GAP, _LEAST_SHARE * found.top):
        return None
    return _Proof(best, idea if idea and idea.shots == best else None)


def _tempting(board: Knowledge, proof: _Proof) -> Cell:
    """The likeliest wrong cell, and of equal ones a neighbour of a hit or of a right one."""
    wrong, chances = board.open & ~proof.best, evaluation.evaluate(board).chances
    near = grid.beside(board.wounds or proof.best)
    if proof.idea and proof.idea.theme == WOUNDED_SHIP:
        wrong &= near
    return max(grid.each(wrong), key=lambda cell: (chances[cell], near >> cell & 1))


def _difficulty_of_gap(board: Knowledge, tempting: Cell) -> Difficulty:
    found = evaluation.evaluate(board)
    share = found.chances[tempting] / found.top
    return EASY if not share else MEDIUM if share <= 0.5 else HARD


PUZZLER = SeaBattlePuzzler()
