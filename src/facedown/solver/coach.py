"""The general coach. A move's loss is the expected payoff that it gives up against the expert."""

from math import inf
from random import Random

from facedown.engine.coach import Bar, Bars, Coach, Hint, Scale, Verdict
from facedown.engine.game import AnyGame
from facedown.engine.presenter import ViewContext
from facedown.i18n import N_, _, format_number, join_sentences
from facedown.jsonl import Json
from facedown.solver.cache import policy
from facedown.solver.expert import is_exact, stake
from facedown.solver.policy import RARE, Choice, Policy

Context = ViewContext[AnyGame, Json]

# A move that the expert plays this often loses nothing. A rarer one may be the solver's noise.
_IN_THE_MIX = 0.005
# Smaller gaps between values, as shares of the stake, are put down to the solver's error.
_LEAST_ERROR, _SAMPLING_ERROR = 0.002, 0.02
MOST_BARS = 8
_THINK = N_("Think about what you know, and what the other player can know.")


class Evaluation:
    """What the solution says about the moves of one view."""

    def __init__(self, solved: Policy, choice: Choice) -> None:
        self.exact = is_exact(solved)
        self.values = dict(zip(choice.moves, choice.values, strict=True))
        self.shares = dict(zip(choice.moves, choice.probabilities, strict=True))
        self._margins = dict(zip(choice.moves, choice.margins(stake(solved)), strict=True))
        self.standing = sum(self.shares[move] * value for move, value in self.values.items())
        self.best = max(self.values, key=self.values.__getitem__)
        self._least = _IN_THE_MIX if self.exact else RARE
        if solved.exploitability is None:
            self._error = _SAMPLING_ERROR * stake(solved)
        else:
            self._error = max(2 * solved.exploitability, _LEAST_ERROR * stake(solved))

    def loss(self, move: str) -> float:
        gap = self.values[self.best] - self.values[move]
        return 0 if gap <= self._error or self.shares[move] >= self._least else gap

    def can_grade(self, move: str) -> bool:
        """After sampling, a loss must be over two standard errors, or it may be only luck."""
        return self._margins[move] < inf and not 0 < self.loss(move) <= self._margins[move]

    def mix(self) -> dict[str, float]:
        """The expert's mix without the solver's noise, the most frequent move first."""
        kept = {x: p for x, p in self.shares.items() if p >= _IN_THE_MIX and not self.loss(x)}
        total, ordered = sum(kept.values()), sorted(kept, key=lambda move: -kept[move])
        return {move: kept[move] / total for move in ordered} or {self.best: 1}

    def picture(self) -> Bars:
        mix = list(self.mix().items())
        if len(mix) > MOST_BARS:
            rest = sum(share for _move, share in mix[MOST_BARS - 1 :])
            mix[MOST_BARS - 1 :] = [(_("Other moves"), rest)]
        bars = [Bar(label=move, share=x, text=say_share(x)) for move, x in mix]
        return {"kind": "bars", "caption": _("How often the expert plays each move"), "bars": bars}

    def told(self, *sentences: str) -> str:
        caveat = [] if self.exact else [_("These figures are estimates.")]
        return join_sentences([*sentences, *caveat])


class GeneralCoach(Coach[AnyGame, Json]):
    """Hints, verdicts and luck, all looked up in the general expert's solution."""

    scale = Scale(
        unit=N_("Payoff"),
        standing=N_("Expected payoff"),
        percent=False,
        standing_percent=False,
        limits=(0.03, 0.1, 0.25),  # For a stake of 1.
    )

    quick_verdicts = 1500

    def scale_for(self, game: AnyGame) -> Scale:
        inaccuracy, mistake, blunder = (x * stake(policy(game)) for x in self.scale.limits)
        return self.scale._replace(limits=(inaccuracy, mistake, blunder))

    def hint(self, context: Context, rng: Random) -> Hint:
        found = _evaluate(context, context.view)
        if found is None:
            return Hint(
                nudge=_(_THINK),
                reason=_("The expert never met this position, so its move is only a guess."),
                move=rng.choice(context.game.legal(context.view) or ()),
                exact=False,
            )
        mix = found.mix()
        if len(mix) == 1:
            nudge = _("There is only one legal move.") if len(found.values) == 1 else _(_THINK)
            reason = _("The expert always makes the same move here.")
        else:
            nudge = _("Do not be predictable: more than one move is right here.")
            reason = _("The expert picks at random here, in these shares, and so does the hint.")
        worth = _("You can expect a payoff of {value}.").format(value=say_payoff(found.standing))
        return Hint(
            nudge=nudge,
            reason=found.told(reason, worth),
            picture=found.picture(),
            move=rng.choices(list(mix), list(mix.values()))[0],
            exact=found.exact,
        )

    def judge(self, context: Context, move: str) -> Verdict:
        found = _evaluate(context, context.view)
        if found is None:
            why = _("The expert never met this position, so the move is not graded.")
            return Verdict(best=None, loss=None, exact=False, why=why)
        if len(found.values) == 1:
            why = _("There is only one legal move.")
            return Verdict(
                best=None, loss=None, exact=found.exact, why=why, standing=found.standing
            )
        if not found.can_grade(move):
            why = _("The expert met this position too seldom, so the move is not graded.")
            return Verdict(best=None, loss=None, exact=False, why=why)
        loss, share = found.loss(move), found.mix().get(move)
        if loss:
            why = _("Its expected payoff is {value}, and that of {best} is {most}.").format(
                value=say_payoff(found.values[move]),
                best=found.best,
                most=say_payoff(found.values[found.best]),
            )
        elif share:
            why = _("The expert makes this move {share} of the time.").format(
                share=say_share(share)
            )
        else:
            why = _("The expert avoids this move, but it loses nothing against the expert's play.")
        return Verdict(
            best=found.best if loss else move,
            loss=loss,
            exact=found.exact,
            why=found.told(why),
            standing=found.standing,
            picture=found.picture(),
        )

    def luck(self, context: Context, move: str, after: Json) -> float | None:
        """It is known only if the mover has the next choice too, as no other view has a value."""
        then = None if after == context.view else _evaluate(context, after)
        return None if then is None else self.final_luck(context, move, after, then.standing)

    def final_luck(self, context: Context, move: str, after: Json, payoff: float) -> float | None:
        found = _evaluate(context, context.view)
        return None if found is None else round(payoff - found.values[move], 3) + 0.0


def _evaluate(context: Context, view: Json) -> Evaluation | None:
    solved = policy(context.game)
    choice = None if context.seat is None else solved.at(context.seat, view)
    return None if choice is None else Evaluation(solved, choice)


def say_share(share: float) -> str:
    return format_number(share, ".0%" if 0.01 <= share <= 0.99 or share == 1 else ".1%")


def say_payoff(value: float) -> str:
    rounded = round(value, 2 if abs(value) >= 0.1 else 3)
    return format_number(rounded, "+g") if rounded else "0"


COACH = GeneralCoach()
