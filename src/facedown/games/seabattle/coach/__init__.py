"""The Sea Battle coach. A shot's loss is the chance of a hit that it gives up."""

from collections.abc import Sequence
from random import Random

from facedown.games.seabattle import grid, notation
from facedown.games.seabattle.coach import evaluation as evaluation
from facedown.games.seabattle.coach import hints, kinds, knowledge, paper, verdicts
from facedown.games.seabattle.game import SeaBattle, View
from facedown.games.seabattle.rules import MISS as MISS
from facedown.kit import ViewContext
from facedown.kit.coach import Coach, Hint, Page, Scale, Verdict
from facedown.kit.text import N_


class SeaBattleCoach(Coach[SeaBattle, View]):
    """Hints, verdicts and paper help for Sea Battle."""

    scale = Scale(
        unit=N_("Chance of a hit"),
        standing=N_("Share of the enemy fleet hit"),
        percent=True,
        standing_percent=True,
        limits=evaluation.LIMITS,
        score=N_("Shots fired"),
        low_is_best=True,
    )
    kinds = kinds.LABELS

    def hint(self, context: ViewContext[SeaBattle, View], rng: Random) -> Hint:
        if context.view["phase"] == "place":
            return hints.for_fleet(context.game.sea, rng)
        return hints.for_shot(knowledge.seen_in(context), rng)

    def judge(self, context: ViewContext[SeaBattle, View], move: str) -> Verdict:
        if context.view["phase"] == "place":
            return verdicts.for_fleet(context.game.sea, grid.ships_named(move))
        return verdicts.for_shot(knowledge.seen_in(context), grid.CELLS[move])

    def luck(self, context: ViewContext[SeaBattle, View], move: str, after: View) -> float | None:
        if context.view["phase"] == "place":
            return None
        return verdicts.luck(knowledge.seen_in(context), grid.CELLS[move], after)

    def show(self, game: SeaBattle, move: str) -> str:
        return notation.shown(move)

    def paper(self, game: SeaBattle, entries: Sequence[str], settings: frozenset[str]) -> Page:
        return paper.page(game.sea, entries)

    def paper_help(self, game: SeaBattle, settings: frozenset[str]) -> list[str]:
        return paper.typing_help(game.sea)


COACH = SeaBattleCoach()
