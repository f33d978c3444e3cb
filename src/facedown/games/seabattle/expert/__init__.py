"""The Sea Battle expert. It counts the fleets that fit if it can, and otherwise samples them."""

from random import Random

from facedown.games.seabattle import notation
from facedown.games.seabattle.expert import choosing
from facedown.games.seabattle.game import Position, SeaBattle
from facedown.games.seabattle.rules import OPEN, Sea
from facedown.games.seabattle.solver import counting, hiding, openings, sampling
from facedown.games.seabattle.solver.counting import Count
from facedown.kit import Json, Turn
from facedown.kit.expert import Expert

_DECIMALS = 9


class SeaBattleExpert(Expert[SeaBattle, Position]):
    """Shoots where a ship is likeliest, and hides its fleet by a mixed strategy."""

    def prepare(self, game: SeaBattle) -> None:
        sea, unmarked = game.sea, [OPEN * game.sea.size] * game.sea.size
        if not sea.touching:
            counting.prepare()
        if _count(sea, unmarked) is None:
            sampling.prepare()
        choosing.shoot(sea, unmarked, Random(0))

    def answers_unprepared(self, game: SeaBattle) -> bool:
        return True

    def move(self, turn: Turn[SeaBattle, Position]) -> str:
        if turn.view["phase"] == "place":
            return notation.write_fleet(hiding.hide(turn.game.sea, turn.rng))
        return choosing.shoot(turn.game.sea, turn.view["target"], turn.rng)

    def advise(self, turn: Turn[SeaBattle, Position]) -> Json:
        sea, target = turn.game.sea, turn.view["target"]
        if (count := _count(sea, target)) is None:
            found = sampling.estimate(sea, target, turn.rng)
            chances, layouts, exact = found.chances, found.layouts, found.exact
        else:
            chances, layouts, exact = count.chances, count.layouts, True
        if count is None and turn.view["phase"] == "battle":
            move = choosing.likeliest(target, chances)
        else:
            move = self.move(turn)
        advice: Json = {"move": move, "exact": exact, "chances": chances.round(_DECIMALS).tolist()}
        return advice if layouts is None else advice | {"layouts": layouts}


def _count(sea: Sea, target: list[str]) -> Count | None:
    return None if sea.touching else openings.count(sea, target)


EXPERT = SeaBattleExpert()
