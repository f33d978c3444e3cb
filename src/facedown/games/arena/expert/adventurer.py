"""The expert as the Adventurer: the best response to `classic`, for the chance to survive."""

from collections.abc import Iterable, Sequence

from facedown.games.arena.bestiary import Creature
from facedown.games.arena.expert import precomputed, survival
from facedown.games.arena.expert.online_search import EXACT_WITHIN, Estimate, evaluate_strategies
from facedown.games.arena.expert.survival import Choices
from facedown.games.arena.game import Arena, FighterView, Position
from facedown.games.arena.notation import FIGHT
from facedown.games.arena.rules import Strategy
from facedown.games.arena.solver.campaign import Stage
from facedown.games.arena.solver.matchup import Matchup, Stats
from facedown.kit import BadPosition, Json, Turn
from facedown.kit.text import _


def prepare(game: Arena) -> None:
    if "bestiary" not in game.options:
        bounds = precomputed.campaign_bounds()
        for upper in (False, True):
            bounds.best(bounds.start._replace(left=game.options["fights"]), upper)


def move(turn: Turn[Arena, Position]) -> str:
    chosen: str = advise(turn)["move"]
    return chosen


def advise(turn: Turn[Arena, Position]) -> Json:
    game, view = turn.game, turn.view
    if view["adversary"] is None:
        if game.has_ids_only or game.bestiary.withheld:  # The crowd's pick cannot be compared.
            return {"move": FIGHT, "exact": False, "values": {}}
        foes = game.bestiary.shortlist.adversaries
        return _advice([foe.name for foe in foes], challenges(game, view, foes), f"{FIGHT} ")
    return _advice(map(str, Strategy), strategies(game, view))


def challenges(game: Arena, view: Position, foes: Sequence[Creature]) -> Choices:
    """The chance to survive after calling each of these adversaries."""
    hero, stage = view["adventurer"], _stage(game, view)
    if _now(hero)._replace(life=stage.stats.life) != stage.stats:
        raise BadPosition(_("Penalties end with the fight."))
    return survival.choices(game.bestiary, stage, hero["points"], hero["life"], foes)


def strategies(game: Arena, view: Position, against: Strategy | None = None) -> Estimate:
    """The chance to survive after each strategy, against the habit or one known strategy."""
    hero, foe = view["adventurer"], view["adversary"]
    assert foe is not None, "no fight is on"
    won = prize(game, view, foe["name"])
    matchup = Matchup(_full(hero), _full(foe), precomputed.CLASSIC)
    found = evaluate_strategies(matchup, won.values, view["round"], _now(hero), _now(foe), against)
    return Estimate(found.values, found.error + won.error)


def prize(game: Arena, view: Position, name: str) -> Estimate:
    """The chance to survive after beating this adversary, for each life that may be left."""
    points = view["adventurer"]["points"]
    return survival.prize(game.bestiary.shortlist, _stage(game, view), points, game.bestiary[name])


def _stage(game: Arena, view: Position) -> Stage:
    hero = view["adventurer"]
    if hero["level"] - game.bestiary.adventurer.level >= view["fight"]:
        raise BadPosition(_("The Adventurer has more levels than victories."))
    return Stage(game.options["fights"] - view["fight"] + 1, hero["level"], _full(hero))


def _advice(names: Iterable[str], found: Estimate | Choices, verb: str = "") -> Json:
    values = dict(zip(names, found.values.tolist(), strict=True))
    best = max(values, key=values.__getitem__)
    return {"move": verb + best, "exact": bool(found.error <= EXACT_WITHIN), "values": values}


def _full(fighter: FighterView) -> Stats:
    return Stats(fighter["max_life"], fighter["max_attack"], fighter["max_defence"])


def _now(fighter: FighterView) -> Stats:
    return Stats(fighter["life"], fighter["attack"], fighter["defence"])
