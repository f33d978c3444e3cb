"""Hit & Blow, with Bulls and Cows, Mastermind and Super Mastermind."""

from pathlib import Path

from facedown.games.hitblow import agents
from facedown.games.hitblow.game import HitAndBlow
from facedown.games.hitblow.presenter import HitAndBlowPresenter
from facedown.games.hitblow.tutorial import TUTORIAL
from facedown.kit import GameSpec
from facedown.kit.text import N_

GAME = GameSpec(
    HitAndBlow,
    title=N_("Hit & Blow"),
    blurb=N_("Crack a hidden code. Each guess tells you how close you are, but not where."),
    seats=(N_("Guess the code"), N_("Set the code")),
    roles=lambda game: (N_("Racer"), N_("Racer")) if game.race else None,
    score=N_("Guesses made"),
    presenter=HitAndBlowPresenter(),
    board="../../web/boards/hitblow",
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
    tutorial=TUTORIAL,
    encoding=f"{__name__}.encoding:ENCODING",
)
