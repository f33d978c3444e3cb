"""Arena's coach. It names no adversary that the player has not met."""

from collections.abc import Sequence
from random import Random

from facedown.engine.coach import Coach, Hint, Page, Scale, Verdict
from facedown.engine.screen import Scene
from facedown.engine.turn import Result, Seat
from facedown.games.arena.coach import challenges, paper, strategies, wording
from facedown.games.arena.game import Arena
from facedown.games.arena.rules import ADVENTURER
from facedown.games.arena.views import View
from facedown.i18n import N_


class ArenaCoach(Coach[Arena, View]):
    scale = Scale(
        unit=N_("Worth of a move (winning the fight unhurt is 100%)"),
        standing=N_("Chance to win"),
        percent=True,
        standing_percent=True,
        limits=(0.01, 0.03, 0.08),
        score=N_("Points"),
        low_is_best=False,
    )

    def hint(self, scene: Scene[Arena, View], rng: Random) -> Hint:
        if scene.view["adversary"] is None:
            return challenges.hint(scene)
        return strategies.hint(scene, rng)

    def judge(self, scene: Scene[Arena, View], move: str) -> Verdict:
        if scene.view["adversary"] is None:
            return challenges.judge(scene, move)
        return strategies.judge(scene, move)

    def luck(self, scene: Scene[Arena, View], move: str, after: View) -> float | None:
        if scene.view["adversary"] is None:
            return challenges.luck(scene, move, after)
        return strategies.luck(scene, after)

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
