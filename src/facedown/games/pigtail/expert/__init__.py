"""The Pig's Tail expert: exact values where the game is solved, and otherwise a neural network."""

from facedown.games.pigtail import notation
from facedown.games.pigtail.expert.choosing import choose
from facedown.games.pigtail.expert.evaluators import MOST_RANKS_IN_MEMORY, evaluator_for
from facedown.games.pigtail.game import PigsTail, Position
from facedown.games.pigtail.rules import suit_of
from facedown.games.pigtail.solver.positions import DRAW, MOVES, NO_MOVE, opening, position_of
from facedown.kit import Json, Turn
from facedown.kit.expert import Expert, Solution, Task


class PigsTailExpert(Expert[PigsTail, Position]):
    """Looks up the value of each move, and plays the best."""

    solve_takes = frozenset({"keep"})

    def prepare(self, game: PigsTail) -> None:
        ranks = game.options["ranks"]
        evaluator_for(ranks).moves(opening(ranks))

    def answers_unprepared(self, game: PigsTail) -> bool:
        return bool(game.options["ranks"] > MOST_RANKS_IN_MEMORY)  # Only solving needs kernels.

    def move(self, turn: Turn[PigsTail, Position]) -> str:
        return str(self.advise(turn)["move"]) if turn.view["hand"] else notation.DRAW

    def advise(self, turn: Turn[PigsTail, Position]) -> Json:
        view, evaluator = turn.view, evaluator_for(turn.game.options["ranks"])
        position = position_of(view, evaluator.ranks)
        values = evaluator.moves(position)[0]
        chosen = choose(position, values, view.get("stood", {}), evaluator)
        held = {suit_of(card): card for card in view["hand"]}
        return {
            "move": notation.DRAW if chosen == DRAW else notation.play(held[MOVES[chosen]]),
            "exact": evaluator.exact,
            "values": {
                move: round(float(value), 5) + 0.0  # Never a negative zero.
                for move, value in zip(MOVES, values, strict=True)
                if value != NO_MOVE
            },
        }

    def solve(self, game: PigsTail, task: Task) -> Solution:
        from facedown.games.pigtail.expert.solving import solve  # Play has no need of Numba.

        return solve(game.options["ranks"], task)


EXPERT = PigsTailExpert()
