"""Arena's puzzles. They are the Adventurer's, since the adversary's seat has only estimates."""

from collections.abc import Iterator, Mapping
from random import Random

from facedown.games.arena.coach import evaluation, puzzle_positions, puzzle_reasons, puzzle_themes
from facedown.games.arena.coach.evaluation import ArenaContext
from facedown.games.arena.coach.puzzle_themes import call_puzzle, round_puzzle
from facedown.games.arena.game import Arena, View
from facedown.games.arena.rules import ADVENTURER, Strategy
from facedown.kit import Seat
from facedown.kit.puzzles import Agent, Answer, Difficulty, Match, Puzzler

_FIGHTS_FOR_A_LEVEL = 3  # In fewer, no fight that the crowd picks brings a level before the last.


class ArenaPuzzler(Puzzler[Arena, View]):
    """The best move gives the best chance to survive, against `classic`'s habits.

    No two strategies or adversaries can change places, so a position has no disguise.
    """

    themes = puzzle_themes.LABELS

    def difficulties(self, game: Arena, theme: str) -> tuple[Difficulty, ...]:
        # Puzzles on demand would let anybody read an uploaded list without playing it.
        if not puzzle_themes.has_standard_list(game):
            return ()
        if theme == puzzle_themes.WOUNDS and game.options["fights"] < _FIGHTS_FOR_A_LEVEL:
            return ()
        return puzzle_themes.DIFFICULTIES[theme]

    def positions(
        self,
        game: Arena,
        levels: Mapping[str, Agent],
        theme: str,
        difficulty: Difficulty,
        rng: Random,
    ) -> Iterator[tuple[Match, Seat]]:
        for branch in puzzle_positions.search(game, theme, rng):
            puzzle = round_puzzle(branch.context)
            if puzzle and puzzle.difficulty == difficulty and puzzle.theme == theme:
                yield branch.match(), ADVENTURER

    def answer(self, context: ArenaContext) -> Answer | None:
        if context.seat != ADVENTURER or ADVENTURER not in context.to_move:
            return None
        return _for_call(context) if context.view["adversary"] is None else _for_round(context)

    def refute(self, context: ArenaContext, move: str) -> str:
        if context.view["adversary"] is None:
            return puzzle_reasons.why_worse_call(puzzle_themes.call_worths(context), move)
        found = puzzle_themes.round_worths(context)
        return puzzle_reasons.why_worse(context, found, Strategy(move))


def _for_round(context: ArenaContext) -> Answer | None:
    if (puzzle := round_puzzle(context)) is None:
        return None
    return Answer(
        theme=puzzle.theme,
        difficulty=puzzle.difficulty,
        task=puzzle_reasons.round_task(context),
        best=(puzzle.evaluation.best.value,),
        tempting=puzzle.tempting.value,
        why=puzzle_reasons.why_best(puzzle),
        picture=puzzle_reasons.round_picture(context, puzzle.evaluation),
    )


def _for_call(context: ArenaContext) -> Answer | None:
    """A call has no theme, since the same few adversaries would be the answer every time."""
    if (puzzle := call_puzzle(context)) is None:
        return None
    found = puzzle.evaluation
    return Answer(
        theme=None,
        difficulty=puzzle.difficulty,
        task=puzzle_reasons.call_task(),
        best=(found.best,),
        tempting=puzzle.tempting,
        why=puzzle_reasons.why_worse_call(found, puzzle.tempting),
        picture=evaluation.challenge_picture(context, found),
    )


PUZZLER = ArenaPuzzler()
