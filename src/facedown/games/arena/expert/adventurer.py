"""The expert as the Adventurer: it plays for the best chance to survive against `classic`."""

from collections.abc import Iterable

import numpy as np

from facedown.core.agent import Turn
from facedown.core.errors import BadPosition
from facedown.core.jsonl import Json
from facedown.core.language import _
from facedown.games.arena.bestiary import standard
from facedown.games.arena.expert import outlook, shipped
from facedown.games.arena.expert.spot import EXACT_WITHIN, Estimate, weigh_strategies
from facedown.games.arena.game import Arena
from facedown.games.arena.notation import FIGHT
from facedown.games.arena.rules import Strategy
from facedown.games.arena.solver.campaign import Stage
from facedown.games.arena.solver.fight import Fight
from facedown.games.arena.solver.ring import Body, Matchup
from facedown.games.arena.views import FighterView, Position


def prepare(game: Arena) -> None:
    tiny = Body(2, 1, 1)
    Fight(Matchup(tiny, tiny, shipped.CLASSIC), np.ones(tiny.life), cycles=2)
    if game.bestiary == standard():
        prospects = shipped.prospects()
        for upper in (False, True):
            prospects.best(prospects.start._replace(left=game.options["fights"]), upper)


def move(turn: Turn[Arena, Position]) -> str:
    chosen: str = advise(turn)["move"]
    return chosen


def advise(turn: Turn[Arena, Position]) -> Json:
    view, bestiary = turn.view, turn.game.bestiary
    hero, foe = view["adventurer"], view["adversary"]
    if hero["level"] - bestiary.adventurer.level >= view["fight"]:
        raise BadPosition(_("The Adventurer has more levels than victories."))
    stage = Stage(turn.game.options["fights"] - view["fight"] + 1, hero["level"], _full(hero))
    names = [creature.name for creature in bestiary.adversaries]
    if foe is None:
        if _now(hero)._replace(life=stage.body.life) != stage.body:
            raise BadPosition(_("Penalties end with the fight."))
        found = outlook.choices(bestiary, stage, hero["points"], hero["life"])
        return _advice(names, found, f"{FIGHT} ")

    prize = outlook.prize(bestiary, stage, hero["points"], names.index(foe["name"]))
    matchup = Matchup(stage.body, _full(foe), shipped.CLASSIC)
    values, error = weigh_strategies(matchup, prize.values, view["round"], _now(hero), _now(foe))
    return _advice(map(str, Strategy), Estimate(values, error + prize.error))


def _advice(names: Iterable[str], found: Estimate, verb: str = "") -> Json:
    values = dict(zip(names, found.values.tolist(), strict=True))
    best = max(values, key=values.__getitem__)
    return {"move": verb + best, "exact": bool(found.error <= EXACT_WITHIN), "values": values}


def _full(fighter: FighterView) -> Body:
    return Body(fighter["max_life"], fighter["max_attack"], fighter["max_defence"])


def _now(fighter: FighterView) -> Body:
    return Body(fighter["life"], fighter["attack"], fighter["defence"])
