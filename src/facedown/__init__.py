"""Four classic games of secrets and chance, on one engine of visible automata.

The names in `__all__`, and those of `facedown.kit` with its submodules, `facedown.testing` and
`facedown.envs`, are the whole public API. The rest may change.
"""

from facedown._api import GAMES, Match, play, run_bot
from facedown.errors import BadInput, IllegalMove, UnreadableMove

__all__ = ["GAMES", "BadInput", "IllegalMove", "Match", "UnreadableMove", "play", "run_bot"]
