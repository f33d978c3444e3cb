"""Pig's Tail (猪尾巴), a card game. This module lists its parts for the catalog."""

from facedown.engine.expert import LazyExpert
from facedown.engine.listing import Listing
from facedown.games.pigtail import agents
from facedown.games.pigtail.game import PigsTail
from facedown.games.pigtail.screen import PigsTailScreen
from facedown.i18n import N_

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
