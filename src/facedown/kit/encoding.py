"""For a game that brings its own observations and actions for learning."""

from facedown.engine.encoding import Encoding, Mask, Observation, Parts

__all__ = ["Encoding", "Mask", "Observation", "Parts"]
