"""The general expert: it draws each move from an equilibrium of the game."""

from facedown.engine.agent import AnyTurn, random_move
from facedown.engine.expert import Expert, Solution, Task, Unsolvable
from facedown.engine.game import AnyGame
from facedown.errors import BadInput, BadPosition
from facedown.i18n import _
from facedown.jsonl import Json
from facedown.solver import report
from facedown.solver.cache import policy
from facedown.solver.policy import Policy

_CLOSE_ENOUGH = 0.01  # The most exploitability, as a share of the stake, that is called exact.


def stake(solved: Policy) -> float:
    """Half the range of the payoffs, so 1 for a game that is only won or lost."""
    low, high = solved.payoffs
    return (high - low) / 2 or 1


def is_exact(solved: Policy) -> bool:
    """Not after sampling, or a solve that ended far from an equilibrium."""
    if solved.exploitability is None:
        return False
    return solved.exploitability <= _CLOSE_ENOUGH * stake(solved)


class GeneralExpert(Expert[AnyGame, Json]):
    """Where sampling never met a view, it knows nothing and plays at random."""

    solve_takes = report.SOLVE_TAKES

    def prepare(self, game: AnyGame) -> None:
        try:
            policy(game)
        except BadInput as error:
            raise Unsolvable(str(error)) from error
        except Exception as error:  # The game's own code may fail in any way.
            message = _("The expert cannot solve {game}: {cause}. Try facedown check-game.")
            cause = f"{type(error).__name__}: {error}"
            raise Unsolvable(message.format(game=game.name, cause=cause)) from error

    def move(self, turn: AnyTurn) -> str:
        choice = policy(turn.game).at(turn.seat, turn.view)
        if choice is None:
            return random_move(turn)
        return turn.rng.choices(choice.moves, choice.probabilities)[0]

    def advise(self, turn: AnyTurn) -> Json:
        solved = policy(turn.game)
        choice = solved.at(turn.seat, turn.view)
        if choice is None and solved.exact:
            raise BadPosition(_("That is not the view of a seat that is to move in this game."))
        advice = {"move": self.move(turn), "exact": is_exact(solved)}
        if choice is None:
            return advice | {"mix": None, "values": None}
        return advice | {
            "mix": _by_move(choice.moves, choice.probabilities),
            "values": _by_move(choice.moves, choice.values),
        }

    def solve(self, game: AnyGame, task: Task) -> Solution:
        return report.solve(game, task)


def _by_move(moves: list[str], numbers: list[float]) -> dict[str, float]:
    # Adding zero removes the sign of a negative zero.
    return {move: round(x, 5) + 0.0 for move, x in zip(moves, numbers, strict=True)}


EXPERT = GeneralExpert()
