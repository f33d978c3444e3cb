"""For a game that brings its own puzzles."""

from facedown.engine.agent import Agent
from facedown.engine.match import Match
from facedown.engine.puzzles import Answer, Difficulty, Puzzler
from facedown.engine.record import ChanceOutcome, Move, Record

__all__ = ["Agent", "Answer", "ChanceOutcome", "Difficulty", "Match", "Move", "Puzzler", "Record"]
