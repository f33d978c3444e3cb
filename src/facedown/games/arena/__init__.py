"""Arena: an Adventurer against a series of adversaries. This lists its parts for the catalog."""

from facedown.engine.expert import LazyExpert
from facedown.engine.listing import Listing
from facedown.games.arena import agents
from facedown.games.arena.game import Arena
from facedown.games.arena.screen import ArenaScreen
from facedown.i18n import N_

LISTING = Listing(
    game=Arena,
    title=N_("Arena"),
    blurb=N_("Outguess one monster after another, and let the coins say how hard you hit."),
    seats=(N_("Adventurer"), N_("Adversaries")),
    score=N_("Points"),
    screen=ArenaScreen(),
    agents={
        "random": agents.random,
        "beginner": agents.beginner,
        "classic": agents.classic,
        "veteran": agents.veteran,
        "expert": LazyExpert(f"{__name__}.expert"),
    },
)
