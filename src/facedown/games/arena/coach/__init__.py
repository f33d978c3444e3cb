"""The Arena coach. It names no adversary that the player has not met."""

from collections.abc import Sequence
from random import Random

from facedown.games.arena.coach import hints, kinds, paper, verdicts, wording
from facedown.games.arena.game import Arena, View
from facedown.games.arena.rules import ADVENTURER
from facedown.kit import Result, Seat, ViewContext
from facedown.kit.coach import Coach, Hint, Page, Scale, Verdict
from facedown.kit.text import N_


class ArenaCoach(Coach[Arena, View]):
    """Hints, verdicts and paper help for Arena, both for challenges and for rounds."""

    scale = Scale(
        unit=N_("Worth of a move (winning the fight unhurt is 100%)"),
        standing=N_("Chance to win"),
        percent=True,
        standing_percent=True,
        limits=(0.01, 0.03, 0.08),
        score=N_("Points"),
        low_is_best=False,
    )
    kinds = kinds.LABELS

    def hint(self, context: ViewContext[Arena, View], rng: Random) -> Hint:
        if context.view["adversary"] is None:
            return hints.for_challenge(context)
        return hints.for_round(context, rng)

    def judge(self, context: ViewContext[Arena, View], move: str) -> Verdict:
        if context.view["adversary"] is None:
            return verdicts.for_challenge(context, move)
        return verdicts.for_round(context, move)

    def luck(self, context: ViewContext[Arena, View], move: str, after: View) -> float | None:
        return verdicts.luck(context, move, after)

    def show(self, game: Arena, move: str) -> str:
        return wording.say(game.bestiary, move)

    def paper(self, game: Arena, entries: Sequence[str], settings: frozenset[str]) -> Page:
        return paper.page(game, entries, self.hint)

    def paper_help(self, game: Arena, settings: frozenset[str]) -> list[str]:
        return paper.typing_help()

    def score(self, game: Arena, seat: Seat, result: Result) -> int | None:
        """A fallen Adventurer keeps the points, and the adversaries never earn any."""
        return result.scores[seat] if seat == ADVENTURER else None


COACH = ArenaCoach()
