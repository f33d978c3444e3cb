"""For an agent or an editor that runs on automata of its own."""

from facedown.engine.automaton import Data
from facedown.engine.game import Editor
from facedown.engine.interpreter import begin, step
from facedown.engine.trace import Trace

__all__ = ["Data", "Editor", "Trace", "begin", "step"]
