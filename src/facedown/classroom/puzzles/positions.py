"""Makes a set of puzzles, takes a position from a replay, and disguises a puzzle for a student.

These functions think, so call them through `CoachService.ask`.
"""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from facedown import jsonl, registry
from facedown.coach.puzzles import NoPuzzle, Puzzle, make_puzzle
from facedown.engine.agent import make_rng
from facedown.engine.game import AnyGame
from facedown.engine.puzzles import Answer, Difficulty
from facedown.engine.record import Move, Record
from facedown.engine.turn import Seat
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.replays.film import cut

_TRIES_A_PUZZLE = 3  # Small rules have few positions, so different seeds may find the same one.


def make_set(
    game: AnyGame, seed: str, theme: str | None, difficulty: Difficulty | None, count: int
) -> list[Puzzle]:
    """Puzzles that all look different, the easiest first. Raises BadInput."""
    found: dict[str, Puzzle] = {}
    for number in range(count * _TRIES_A_PUZZLE):
        with suppress(NoPuzzle):
            puzzle = make_puzzle(game, f"{seed}/{number}", theme, difficulty)
            found.setdefault(jsonl.dump(puzzle.context.view), puzzle)
        if len(found) == count:
            order = list(Difficulty)
            return sorted(found.values(), key=lambda x: order.index(x.answer().difficulty))
    message = _("These rules have too few such puzzles. Found: {found} of {count}.")
    raise BadInput(message.format(found=len(found), count=count))


def position_in(record: Record, step: int, seat: Seat) -> Puzzle:
    """The position after `step` moves, without the players' names. It may have no answer."""
    entries = [
        Move(x.seat, x.move) if isinstance(x, Move) else x for x in cut(record, step).entries
    ]
    puzzle = Puzzle(Record(record.game, ("", ""), entries), seat)
    if seat not in puzzle.match.to_move or not (proven_answer(puzzle) or _is_judged(puzzle)):
        raise BadInput(_("There is no choice to judge here. Go to another position."))
    return puzzle


def proven_answer(puzzle: Puzzle) -> Answer | None:
    if registry.has_puzzles(puzzle.record.game.name):
        with suppress(NoPuzzle):
            return puzzle.answer()
    return None


def _is_judged(puzzle: Puzzle) -> bool:
    """A forced move is not, and neither is the choice of a secret."""
    coach, context = registry.coach(puzzle.record.game), puzzle.context
    return coach.judge(context, coach.hint(context, Random(0)).move).loss is not None


@dataclass(frozen=True)
class Disguise:
    """One student's symmetry of one puzzle. It follows from the seed, so it is never stored."""

    original: Puzzle
    seed: str

    @property
    def puzzle(self) -> Puzzle:
        return self.original.disguised(make_rng(self.seed))

    def shown_move(self, move: str) -> str:
        """A move of the original, as the student sees it."""
        return self._image(self.original, move, undo=False)

    def original_move(self, move: str) -> str:
        return self._image(self.puzzle, move, undo=True)

    def _image(self, puzzle: Puzzle, move: str, *, undo: bool) -> str:
        game, entries = puzzle.record.game, [*puzzle.record.entries, Move(puzzle.seat, move)]
        record = Record(game, puzzle.record.players, entries)
        image = registry.puzzler(game).disguise(record, make_rng(self.seed), undo=undo).entries[-1]
        assert isinstance(image, Move)
        return image.move
