"""Hit & Blow, with Bulls and Cows and Mastermind. This module lists its parts for the catalog."""

from facedown.engine.expert import LazyExpert
from facedown.engine.listing import Listing
from facedown.games.hitblow import agents
from facedown.games.hitblow.game import HitAndBlow
from facedown.games.hitblow.screen import HitAndBlowScreen
from facedown.i18n import N_

LISTING = Listing(
    game=HitAndBlow,
    title=N_("Hit & Blow"),
    blurb=N_("Crack a hidden code. Each guess tells you how close you are, but not where."),
    seats=(N_("Guess the code"), N_("Set the code")),
    roles=lambda game: (N_("Racer"), N_("Racer")) if game.race else None,
    score=N_("Guesses made"),
    screen=HitAndBlowScreen(),
    agents={
        "random": agents.random,
        "beginner": agents.beginner,
        "classic": agents.classic,
        "veteran": agents.veteran,
        "expert": LazyExpert(f"{__name__}.expert"),
    },
)
