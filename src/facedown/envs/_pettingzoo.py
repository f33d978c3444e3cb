"""Both seats of a game, one action at a time."""

import operator
import os
from collections.abc import Mapping
from random import Random
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Dict, Discrete, Space
from pettingzoo import AECEnv
from pettingzoo.utils.env_logger import EnvLogger

from facedown import registry
from facedown.envs import _rendering
from facedown.envs._episode import NAMES, Episode, read_action
from facedown.jsonl import Json

_SEAT_OF = {name: seat for seat, name in enumerate(NAMES)}


class TwoSeatEnv(AECEnv[str, Json, Any]):
    """It makes its own checks: PettingZoo's wrappers would cost more than a move does."""

    def __init__(
        self,
        game: str | os.PathLike[str],
        options: Mapping[str, object] | None,
        random_setup: bool,
        render_mode: str | None,
    ) -> None:
        self._encoding = registry.encoding(registry.open_game(registry.find(game), options))
        self._random_setup = random_setup
        self._seeds = Random()
        self._current: Episode | None = None
        self.metadata = {
            **_rendering.METADATA,
            "name": f"facedown_{self._encoding.game.name}_v0",
            "is_parallelizable": False,
        }
        self.render_mode = _rendering.read_mode(render_mode)
        self.possible_agents = list(NAMES)
        shape, actions = self._encoding.shape, self._encoding.actions
        self.action_spaces = {name: Discrete(actions) for name in NAMES}
        self.observation_spaces = {
            name: Dict(
                observation=Box(0, 1, shape, np.float32), action_mask=Box(0, 1, (actions,), np.int8)
            )
            for name in NAMES
        }

    def observation_space(self, agent: str) -> Space[Json]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: Json | None = None) -> None:
        if seed is not None:
            self._seeds.seed(operator.index(seed))
        self._current = Episode(self._encoding, self._seeds.getrandbits(63), {}, self._random_setup)
        self.agents = list(NAMES)
        self.rewards = dict.fromkeys(NAMES, 0.0)
        self._cumulative_rewards = dict.fromkeys(NAMES, 0.0)
        self.terminations = dict.fromkeys(NAMES, False)
        self.truncations = dict.fromkeys(NAMES, False)
        self.infos = {name: {} for name in NAMES}
        self._go_on(self._current)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._require_episode()
        return super().agent_iter(max_iter)

    def last(self, observe: bool = True) -> tuple[Json | None, float, bool, bool, Json]:
        self._require_episode()
        return super().last(observe)

    def observe(self, agent: str) -> Json:
        episode, seat = self._require_episode(), _SEAT_OF[agent]
        # In a secret choice both seats are to move, but only the selected one may act.
        mask = episode.mask(seat)
        if agent != self.agent_selection:
            mask.fill(0)
        return {"observation": episode.observe(seat), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        episode, agent = self._require_episode(), self.agent_selection
        if not self.agents:
            EnvLogger.warn_step_after_terminated_truncated()
        elif self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
        else:
            episode.act(_SEAT_OF[agent], read_action(action, self._encoding))
            self._go_on(episode)

    def render(self) -> str | None:
        if self.render_mode is None:
            gymnasium.logger.warn("render() needs a render_mode: 'ansi' or 'human'")
        episode = self._require_episode()
        return _rendering.render(episode, _SEAT_OF[self.agent_selection], self.render_mode)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this wherever there is a `render`."""

    def record(self) -> str:
        """The record of the game since `reset`, as JSON Lines. It holds both seats' secrets."""
        return self._require_episode().match.record.text()

    def _require_episode(self) -> Episode:
        if self._current is None:
            raise ResetNeeded("call reset() first")
        return self._current

    def _go_on(self, episode: Episode) -> None:
        if episode.is_over:
            self._finish(episode)
        else:
            self.agent_selection = NAMES[episode.match.to_move[0]]
        if self.render_mode == "human":
            self.render()

    def _finish(self, episode: Episode) -> None:
        if episode.forfeited:
            EnvLogger.warn_on_illegal_move()
        for name, seat in _SEAT_OF.items():
            self.rewards[name] = episode.reward(seat)
            self.terminations[name] = True
            self.infos[name] = episode.info()
        self._accumulate_rewards()
