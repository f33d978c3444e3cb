"""The general expert, coach and encoding, for any small game that brings none of its own.

They are named here and imported when first used, since they need NumPy.
"""

from facedown.engine.agent import Agent
from facedown.engine.expert import LazyExpert, SlippingExpert

COACH = "facedown.solver.coach:COACH"
PUZZLER = "facedown.solver.puzzles:PUZZLER"
ENCODING = "facedown.solver.encoding:ENCODING"

# How often each weaker level plays a random move in place of the expert's.
SLIPS = {"beginner": 0.6, "classic": 0.3, "veteran": 0.1}


def agents() -> dict[str, Agent]:
    """The levels of one game, by name. They all wait for the same solution."""
    expert = LazyExpert("facedown.solver.expert:EXPERT")
    weaker = {name: SlippingExpert(expert, chance) for name, chance in SLIPS.items()}
    return {**weaker, "expert": expert}
