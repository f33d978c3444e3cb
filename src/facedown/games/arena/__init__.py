"""Arena: an Adventurer against one adversary after another."""

from facedown.core.expertise import LazyExpert
from facedown.core.language import N_
from facedown.core.listing import Listing
from facedown.games.arena import agents
from facedown.games.arena.game import Arena
from facedown.games.arena.screen import ArenaScreen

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
