"""One seat of a game, against an opponent that moves by itself."""

import os
from collections.abc import Mapping
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from facedown import registry
from facedown.engine.encoding import Mask, Observation
from facedown.engine.turn import SEATS, other
from facedown.envs import _rendering
from facedown.envs._episode import Episode, read_action
from facedown.envs._opponent import Given, Opponent
from facedown.jsonl import Json


class OneSeatEnv(gymnasium.Env[Observation, Any]):
    metadata = _rendering.METADATA

    def __init__(
        self,
        game: str | os.PathLike[str],
        options: Mapping[str, object] | None = None,
        opponent: Given | None = None,
        seat: int = 0,
        random_setup: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if seat not in SEATS:
            raise ValueError(f"a seat is 0 or 1, not {seat!r}")
        name = registry.find(game)
        self._encoding = registry.encoding(registry.open_game(name, options))
        self._seat = int(seat)
        self._random_setup = random_setup
        self._current: Episode | None = None
        self._terminated = False
        # Vector environments write in their first environment's metadata.
        self.metadata = dict(self.metadata)
        self.render_mode = _rendering.read_mode(render_mode)
        self.observation_space = Box(0, 1, self._encoding.shape, np.float32)
        self.action_space = Discrete(self._encoding.actions)
        # Last, so that no other refusal leaves its program running.
        self._opponent = Opponent(
            name, registry.default_agent(name) if opponent is None else opponent
        )

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[Observation, Json]:
        super().reset(seed=seed)
        luck = int(self.np_random.integers(2**63))
        opponents = {other(self._seat): self._opponent}
        self._current = Episode(self._encoding, luck, opponents, self._random_setup)
        self._terminated = False
        return self._observe(), {"action_mask": self._mask()}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Json]:
        episode = self._episode
        if self._terminated:
            raise ResetNeeded("the game is over: call reset() before step()")
        number = read_action(action, self._encoding)
        if not episode.is_over:
            episode.act(self._seat, number)
        self._terminated = episode.is_over
        info = {"action_mask": self._mask(), **episode.info()}
        return self._observe(), episode.reward(self._seat), self._terminated, False, info

    def render(self) -> Any:
        if self.render_mode is None:
            gymnasium.logger.warn("render() needs a render_mode: 'ansi' or 'human'")
        return _rendering.render(self._episode, self._seat, self.render_mode)

    def close(self) -> None:
        self._opponent.close()

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask again, by the name that maskable learners call."""
        return self._mask().astype(np.bool_)

    def record(self) -> str:
        """The record of the game since `reset`, as JSON Lines. It holds both seats' secrets."""
        return self._episode.match.record.text()

    @property
    def _episode(self) -> Episode:
        if self._current is None:
            raise ResetNeeded("call reset() first")
        return self._current

    def _mask(self) -> Mask:
        # A small fleet can be sunk before its owner's first shot, but `reset` cannot report an
        # end. To deal again would hide a loss, so any action is taken and brings the result.
        if self._episode.is_over and not self._terminated:
            return np.ones(self._encoding.actions, np.int8)
        return self._episode.mask(self._seat)

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._episode.observe(self._seat)
