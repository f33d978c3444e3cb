"""Arena: an Adventurer against a series of adversaries."""

from pathlib import Path

from facedown.games.arena import agents
from facedown.games.arena.game import Arena
from facedown.games.arena.presenter import ArenaPresenter
from facedown.games.arena.tutorial import TUTORIAL
from facedown.kit import GameSpec
from facedown.kit.text import N_

GAME = GameSpec(
    Arena,
    title=N_("Arena"),
    blurb=N_("Outguess one monster after another, and let the coins say how hard you hit."),
    seats=(N_("Adventurer"), N_("Adversaries")),
    score=N_("Points"),
    presenter=ArenaPresenter(),
    board="../../web/boards/arena",
    starters=Path(__file__).with_name("starters"),
    agents={
        "random": agents.random,
        "beginner": agents.beginner,
        "classic": agents.classic,
        "veteran": agents.veteran,
    },
    # The expert's Adventurer is made to beat `classic` alone, and simple bots outscore it.
    top_score=90,
    daily_options={"fights": 3},  # Ten are almost never survived.
    expert=f"{__name__}.expert:EXPERT",
    coach=f"{__name__}.coach:COACH",
    puzzles=f"{__name__}.coach.puzzles:PUZZLER",
    tutorial=TUTORIAL,
    encoding=f"{__name__}.encoding:ENCODING",
)
