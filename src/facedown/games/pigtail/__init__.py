"""Pig's Tail (猪尾巴)."""

from facedown.core.expertise import LazyExpert
from facedown.core.language import N_
from facedown.core.listing import Listing
from facedown.games.pigtail import agents
from facedown.games.pigtail.game import PigsTail
from facedown.games.pigtail.screen import PigsTailScreen

LISTING = Listing(
    game=PigsTail,
    title=N_("Pig's Tail"),
    blurb=N_("Draw or play, but mind the suit: a match costs you the whole pile."),
    seats=(N_("Move first"), N_("Move second")),
    score=N_("Cards in hand"),
    screen=PigsTailScreen(),
    agents={
        "random": agents.random,
        "beginner": agents.beginner,
        "classic": agents.classic,
        "veteran": agents.veteran,
        "expert": LazyExpert(f"{__name__}.expert"),
    },
)
