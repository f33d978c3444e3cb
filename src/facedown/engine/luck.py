"""Shared luck: every match with the same seed gets the same draws, whatever is played in it."""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random

from facedown.engine.automaton import Path
from facedown.engine.turn import Seat


@dataclass(frozen=True)
class SharedLuck:
    """Derives each draw from a secret seed and the draw's position, so no generator is stored.

    Each state counts its own draws. A longer fight in Arena then tosses more coins, and still
    leaves the next adversary's draw the same.
    """

    seed: str = field(repr=False)
    drawn: Mapping[Path, int] = field(default_factory=dict)

    def for_chance(self, state: Path) -> Random:
        """The generator for the next chance event in a state."""
        return self._generator("chance", *state, self.drawn.get(state, 0))

    def for_agent(self, seat: Seat, turn: int) -> Random:
        """The generator for one move of the computer, such as the choice of its code."""
        return self._generator("agent", seat, turn)

    def after_chance(self, state: Path) -> "SharedLuck":
        return replace(self, drawn={**self.drawn, state: self.drawn.get(state, 0) + 1})

    def _generator(self, *position: object) -> Random:
        # `Random` can be predicted from its output. With an HMAC, that tells nothing of the seed.
        message = "/".join(map(str, position))
        return Random(hmac.digest(self.seed.encode(), message.encode(), "sha256"))
