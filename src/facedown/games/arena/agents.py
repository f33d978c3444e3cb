"""Computer players for Arena. As the Adventurer, neither names an adversary."""

from facedown.core.agent import Turn
from facedown.games.arena.game import Arena
from facedown.games.arena.notation import FIGHT
from facedown.games.arena.rules import ADVENTURER
from facedown.games.arena.views import Position

# Percentages for attack, defend, feint and maneuver.
USUAL_MIX = (30, 30, 20, 20)
WOUNDED_MIX = (10, 50, 20, 20)
WOUNDED_BELOW = 2


def random(turn: Turn[Arena, Position]) -> str:
    strategies = turn.legal
    return FIGHT if strategies is None else turn.rng.choice(strategies)


def classic(turn: Turn[Arena, Position]) -> str:
    """Keeps to one mix of strategies, and defends more when it is nearly beaten."""
    strategies = turn.legal
    own = turn.view["adventurer"] if turn.seat == ADVENTURER else turn.view["adversary"]
    if strategies is None or own is None:
        return FIGHT
    mix = WOUNDED_MIX if own["life"] < WOUNDED_BELOW else USUAL_MIX
    return turn.rng.choices(strategies, mix)[0]
