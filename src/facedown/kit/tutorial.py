"""For a game that brings a guided first minute."""

from facedown.engine.match import Match
from facedown.engine.record import ChanceOutcome, Move
from facedown.engine.tutorial import GuidedGame, Step, Tutorial

__all__ = ["ChanceOutcome", "GuidedGame", "Match", "Move", "Step", "Tutorial"]
