"""Arena for learning environments. An action is a strategy, or a challenge, named or not."""

import numpy as np

from facedown.games.arena import rules
from facedown.games.arena.flow import Stage
from facedown.games.arena.game import Arena, FighterView, View
from facedown.games.arena.notation import FIGHT
from facedown.games.arena.rules import Strategy
from facedown.kit import SEATS, Seat
from facedown.kit.encoding import Encoding, Mask, Observation, Parts

_STRATEGIES = tuple(map(str, Strategy))
# The scales are those of the longest campaign, so a number means the same in a shorter one.
_MOST_FIGHTS = 10


class ArenaEncoding(Encoding[Arena, View]):
    def __init__(self, game: Arena) -> None:
        super().__init__(game)
        hero, foes = game.bestiary.adventurer, game.bestiary.adversaries
        self._foes = tuple(foe.name for foe in foes)
        self._moves = (*_STRATEGIES, FIGHT, *(f"{FIGHT} {name}" for name in self._foes))
        self._most_level = max(hero.level + _MOST_FIGHTS, *(foe.level for foe in foes))
        self._most_life = max(
            hero.life + rules.LIFE_PER_LEVEL * _MOST_FIGHTS, *(foe.life for foe in foes)
        )
        self._most_skill = max(
            max(hero.attack, hero.defence) + _MOST_FIGHTS,
            *(max(foe.attack, foe.defence) for foe in foes),
        )
        self._most_points = _MOST_FIGHTS * max(
            1, *(rules.reward(rules.fresh(hero), rules.fresh(foe)) for foe in foes)
        )
        self.actions = len(self._moves)
        self.shape = self.observe(game.view(game.start(), 0), 0, ()).shape

    def observe(self, view: View, seat: Seat, parts: Parts) -> Observation:
        hero, foe = view["adventurer"], view["adversary"]
        return np.array(
            [
                seat,
                view["phase"] == Stage.CHOOSE,
                view["phase"] == Stage.FIGHT,
                (self.game.options["fights"] - view["victories"]) / _MOST_FIGHTS,
                view["round"] / rules.LAST_ROUND,
                (view["penalties_end"] - view["round"]) / rules.RECOVERY_ROUNDS,
                hero["points"] / self._most_points,
                max(0, view["next_level"] - hero["points"]) / rules.POINTS_PER_LEVEL,
                *self._measures(hero),
                *self._measures(foe),
                *(number for each in SEATS for number in _strategy_features(view, each)),
                *(foe is not None and foe["name"] == name for name in self._foes),
            ],
            np.float32,
        )

    def mask(self, view: View, parts: Parts) -> Mask:
        choosing = view["phase"] == Stage.CHOOSE
        allowed = np.full(self.actions, choosing, np.int8)
        allowed[: len(_STRATEGIES)] = not choosing
        return allowed

    def spell(self, view: View, parts: Parts) -> str:
        return self._moves[parts[0]]

    def _measures(self, fighter: FighterView | None) -> list[float]:
        if fighter is None:
            return [0.0] * 7
        skills = (fighter[key] for key in ("attack", "max_attack", "defence", "max_defence"))
        return [
            fighter["level"] / self._most_level,
            fighter["life"] / self._most_life,
            fighter["max_life"] / self._most_life,
            *(skill / self._most_skill for skill in skills),
        ]


def _strategy_features(view: View, seat: Seat) -> list[float]:
    """A seat's strategy in the latest round, and then its share of each in the whole game."""
    latest = None if view["last"] is None else view["last"]["deeds"][seat]["strategy"]
    habit = view["habits"][seat]
    rounds = max(1, sum(habit.values()))
    return [
        *(strategy == latest for strategy in _STRATEGIES),
        *(habit[strategy] / rounds for strategy in _STRATEGIES),
    ]


ENCODING = ArenaEncoding
