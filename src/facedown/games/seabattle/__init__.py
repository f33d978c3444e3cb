"""Sea Battle (Морской бой)."""

from pathlib import Path

from facedown.games.seabattle import agents
from facedown.games.seabattle.draft import A1
from facedown.games.seabattle.editor import editor_for
from facedown.games.seabattle.game import SeaBattle
from facedown.games.seabattle.presenter import SeaBattlePresenter
from facedown.games.seabattle.robot import A2, A4
from facedown.games.seabattle.tutorial import TUTORIAL
from facedown.kit import GameSpec
from facedown.kit.text import N_

GAME = GameSpec(
    SeaBattle,
    title=N_("Sea Battle"),
    blurb=N_("Hide your fleet, then hunt theirs down, one shot at a time."),
    seats=(N_("Shoot first"), N_("Shoot second")),
    score=N_("Shots fired"),
    presenter=SeaBattlePresenter(),
    board="../../web/boards/seabattle",
    starters=Path(__file__).with_name("starters"),
    agents={
        "random": agents.random,
        "beginner": agents.beginner,
        "classic": agents.classic,
        "veteran": agents.veteran,
    },
    expert=f"{__name__}.expert:EXPERT",
    coach=f"{__name__}.coach:COACH",
    puzzles=f"{__name__}.coach.puzzles:PUZZLER",
    encoding=f"{__name__}.encoding:ENCODING",
    tutorial=TUTORIAL,
    editor=editor_for,
    controllers=(A1, A2, A4),
)
