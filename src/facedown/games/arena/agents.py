"""Computer players for Arena. As the Adventurer, none of them names an adversary."""

from facedown.games.arena.game import Arena, FighterView, Position
from facedown.games.arena.notation import FIGHT
from facedown.games.arena.rules import ADVENTURER, EFFECTS, Effect, Strategy
from facedown.kit import Turn, other

# Percentages for attack, defend, feint and maneuver.
USUAL_MIX = (30, 30, 20, 20)
WOUNDED_MIX = (10, 50, 20, 20)
WOUNDED_BELOW = 2
BEGINNERS_MIX = (40, 15, 5, 40)

_BY_RANK = (50, 25, 15, 10)  # How often the veteran plays its first choice, its second and so on.
_ROUNDS_ASSUMED = 10  # The veteran's prior: the rival has played so many rounds as `classic`.
_PENALTY_COST = 0.3  # In life, for each head.


def random(turn: Turn[Arena, Position]) -> str:
    strategies = turn.legal
    return FIGHT if strategies is None else turn.rng.choice(strategies)


def beginner(turn: Turn[Arena, Position]) -> str:
    """Attacks and maneuvers whatever its wounds, and seldom defends or feints."""
    strategies = turn.legal
    return FIGHT if strategies is None else turn.rng.choices(strategies, BEGINNERS_MIX)[0]


def classic(turn: Turn[Arena, Position]) -> str:
    """Keeps to one mix of strategies, and defends more when it is nearly beaten."""
    strategies = turn.legal
    own = turn.view["adventurer"] if turn.seat == ADVENTURER else turn.view["adversary"]
    if strategies is None or own is None:
        return FIGHT
    return turn.rng.choices(strategies, classic_mix(own["life"]))[0]


def classic_mix(life: int) -> tuple[int, ...]:
    return WOUNDED_MIX if life < WOUNDED_BELOW else USUAL_MIX


def veteran(turn: Turn[Arena, Position]) -> str:
    """Looks one round ahead against the other's habits, and varies its play."""
    view = turn.view
    if view["adversary"] is None:
        return FIGHT
    fighters = view["adventurer"], view["adversary"]
    own, rival = fighters[turn.seat], fighters[other(turn.seat)]
    seen = view["habits"][other(turn.seat)] if "habits" in view else {}
    expected = {
        theirs: seen.get(theirs, 0) + _ROUNDS_ASSUMED * percent / 100
        for theirs, percent in zip(Strategy, classic_mix(rival["life"]), strict=True)
    }

    def worth(mine: Strategy) -> float:
        return sum(
            (_gain(EFFECTS[mine, theirs], own, rival) - _gain(EFFECTS[theirs, mine], rival, own))
            * often
            for theirs, often in expected.items()
        )

    return turn.rng.choices(sorted(Strategy, key=worth, reverse=True), _BY_RANK)[0].value


def _gain(effect: Effect, fighter: FighterView, rival: FighterView) -> float:
    """What an average throw does to a fighter, as a share of the life that it has."""
    life = fighter["life"]
    changes = {
        Effect.NONE: 0.0,
        Effect.HURT: -min(life, rival["attack"] / 2),
        Effect.HURT_DOUBLE: -min(life, rival["attack"]),
        Effect.HEALED: min(life, fighter["max_life"] - life, fighter["defence"] / 2),
        Effect.PENALISED: -_PENALTY_COST * min(life, rival["defence"] / 2),
    }
    return changes[effect] / life
