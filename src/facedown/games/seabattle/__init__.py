"""Sea Battle (Морской бой). This module lists its parts for the catalog."""

from facedown.engine.expert import LazyExpert
from facedown.engine.listing import Listing
from facedown.games.seabattle import agents
from facedown.games.seabattle.draft import A1
from facedown.games.seabattle.editor import editor_for
from facedown.games.seabattle.game import SeaBattle
from facedown.games.seabattle.robot import A2, A4
from facedown.games.seabattle.screen import SeaBattleScreen
from facedown.i18n import N_

LISTING = Listing(
    game=SeaBattle,
    title=N_("Sea Battle"),
    blurb=N_("Hide your fleet, then hunt theirs down, one shot at a time."),
    seats=(N_("Shoot first"), N_("Shoot second")),
    score=N_("Shots fired"),
    screen=SeaBattleScreen(),
    agents={
        "random": agents.random,
        "beginner": agents.beginner,
        "classic": agents.classic,
        "veteran": agents.veteran,
        "expert": LazyExpert(f"{__name__}.expert"),
    },
    editor=editor_for,
    controllers=(A1, A2, A4),
)
