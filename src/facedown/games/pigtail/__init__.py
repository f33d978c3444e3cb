"""Pig's Tail (猪尾巴), a card game."""

from pathlib import Path

from facedown.games.pigtail import agents
from facedown.games.pigtail.game import PigsTail
from facedown.games.pigtail.presenter import PigsTailPresenter
from facedown.games.pigtail.tutorial import TUTORIAL
from facedown.kit import GameSpec
from facedown.kit.text import N_

GAME = GameSpec(
    PigsTail,
    title=N_("Pig's Tail"),
    blurb=N_("Draw or play, but mind the suit: a match costs you the whole pile."),
    seats=(N_("Move first"), N_("Move second")),
    score=N_("Cards in hand"),
    presenter=PigsTailPresenter(),
    board="../../web/boards/pigtail",
    starters=Path(__file__).with_name("starters"),
    agents={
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
