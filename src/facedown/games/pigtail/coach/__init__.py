"""The Pig's Tail coach. A move's loss is the expected result that it gives up."""

from collections.abc import Sequence
from random import Random

from facedown.games.pigtail.coach import hints, kinds, paper, verdicts
from facedown.games.pigtail.coach.evaluation import Evaluation, choice_of, show
from facedown.games.pigtail.game import PigsTail, Position
from facedown.kit import ViewContext
from facedown.kit.coach import Coach, Hint, Page, Scale, Verdict
from facedown.kit.text import N_, W_, _

PigsTailContext = ViewContext[PigsTail, Position]


class PigsTailCoach(Coach[PigsTail, Position]):
    """Hints, verdicts and paper help for Pig's Tail."""

    scale = Scale(
        unit=N_("Expected result"),
        standing=N_("Expected result (win 1, tie 0, loss -1)"),
        percent=False,
        standing_percent=False,
        limits=(0.05, 0.15, 0.3),
        score=N_("Cards in hand"),
        low_is_best=True,
    )
    kinds = kinds.LABELS

    quick_verdicts = 1500

    def hint(self, context: PigsTailContext, rng: Random) -> Hint:
        return hints.for_move(Evaluation(context.game, context.view))

    def judge(self, context: PigsTailContext, move: str) -> Verdict:
        return verdicts.for_move(Evaluation(context.game, context.view), move)

    def luck(self, context: PigsTailContext, move: str, after: Position) -> float | None:
        return verdicts.luck(Evaluation(context.game, context.view), move, after)

    def show(self, game: PigsTail, move: str) -> str:
        return show(choice_of(move))

    def paper(self, game: PigsTail, entries: Sequence[str], settings: frozenset[str]) -> Page:
        return paper.page(game, entries, seat=1 if "second" in settings else 0)

    def paper_help(self, game: PigsTail, settings: frozenset[str]) -> list[str]:
        return paper.typing_help()

    def paper_settings(self, game: PigsTail) -> dict[str, str]:
        return {W_("second"): _("The other player began")}


COACH = PigsTailCoach()
