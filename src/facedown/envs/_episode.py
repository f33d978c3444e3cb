"""One match, played by numbered actions. Both kinds of environment are thin layers over it."""

import operator
from collections.abc import Mapping
from typing import SupportsIndex

import numpy as np

from facedown.engine.agent import make_rng
from facedown.engine.encoding import AnyEncoding, Mask, Observation, Parts
from facedown.engine.match import Match
from facedown.engine.record import Ending
from facedown.engine.turn import SEATS, Seat
from facedown.envs._opponent import Opponent
from facedown.i18n import _
from facedown.jsonl import Json

NAMES = ("player_0", "player_1")


class Episode:
    """The `opponents` move by themselves, so it only ever waits for a learner."""

    def __init__(
        self,
        encoding: AnyEncoding,
        seed: int,
        opponents: Mapping[Seat, Opponent],
        random_setup: bool,
    ) -> None:
        first, second = (opponents[x].name if x in opponents else NAMES[x] for x in SEATS)
        self.match = Match(encoding.game, (first, second), luck=make_rng(seed, "luck"))
        self.encoding = encoding
        self.parts: list[Parts] = [(), ()]
        self.forfeited = False
        self._opponents = opponents
        self._random_setup = random_setup
        self._rngs = [make_rng(seed, seat) for seat in SEATS]
        self._masks: dict[Seat, Mask] = {}
        self.match.run()
        self._let_agents_move()

    @property
    def is_over(self) -> bool:
        return not self.match.to_move

    def observe(self, seat: Seat) -> Observation:
        return self.encoding.observe(self.match.shared_view(seat), seat, self.parts[seat])

    def mask(self, seat: Seat) -> Mask:
        return self._mask(seat).copy()

    def act(self, seat: Seat, action: int) -> None:
        """Take an action of the space. One that the mask rules out forfeits the game."""
        if self._mask(seat)[action]:
            self._add_part(seat, action)
        else:
            why = _("The action {action} is not legal here.").format(action=action)
            self.match.end(Ending("forfeit", seat, why))
            self.forfeited = True
        self._masks.clear()

    def reward(self, seat: Seat) -> float:
        """The game's payoff. A forfeit costs the most that can be lost, so it never pays."""
        result, state = self.match.result, self.match.state
        if result is None:
            return 0.0
        if state.stopped is not None:
            return float(self.encoding.stake if result.winner == seat else -self.encoding.stake)
        payoff = self.match.game.payoff(state.data)
        return float(0 - payoff if seat else payoff)  # Never a negative zero.

    def info(self) -> Json:
        result = self.match.result
        return {} if result is None else {"scores": result.scores, "illegal_action": self.forfeited}

    def _mask(self, seat: Seat) -> Mask:
        if seat not in self.match.to_move:
            return np.zeros(self.encoding.actions, np.int8)
        if seat not in self._masks:
            self._masks[seat] = self.encoding.mask(self.match.shared_view(seat), self.parts[seat])
        return self._masks[seat]

    def _add_part(self, seat: Seat, action: int) -> None:
        view, parts = self.match.shared_view(seat), (*self.parts[seat], action)
        if self.encoding.is_whole(view, parts):
            self.match.play(seat, self.encoding.spell(view, parts))
            self.parts[seat] = ()
            self._let_agents_move()
        else:
            self.parts[seat] = parts

    def _let_agents_move(self) -> None:
        while due := self._agent_due():
            seat, opponent = due
            opponent.move(self.match, seat, self._rngs[seat])

    def _agent_due(self) -> tuple[Seat, Opponent] | None:
        for seat in self.match.to_move:
            if seat in self._opponents:
                return seat, self._opponents[seat]
            if self._random_setup and self.encoding.is_setup(self.match.shared_view(seat)):
                return seat, Opponent(self.match.game.name, "random")
        return None


def read_action(action: SupportsIndex | None, encoding: AnyEncoding) -> int:
    """What is not even in the action space is a fault of the caller, and no move of the game."""
    try:
        number = -1 if action is None else operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < encoding.actions:
        last = encoding.actions - 1
        raise ValueError(f"an action is a whole number from 0 to {last}, not {action!r}")
    return number
