"""Each game as a learning environment, for PettingZoo and for Gymnasium.

The names in `__all__` are public, and so are the ids that importing this module registers.
"""

import os
from collections.abc import Mapping
from dataclasses import replace

from facedown import registry
from facedown.i18n import _

try:
    import gymnasium
    from gymnasium.envs.registration import EnvSpec

    from facedown.envs._gymnasium import OneSeatEnv
    from facedown.envs._opponent import Given
    from facedown.envs._pettingzoo import TwoSeatEnv
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "pettingzoo"):
        raise
    _message = _("The environments need {package}: install Facedown's learning extra.")
    raise ModuleNotFoundError(_message.format(package=error.name), name=error.name) from None

__all__ = ["gymnasium_env", "pettingzoo_env"]


def pettingzoo_env(
    game: str | os.PathLike[str],
    options: Mapping[str, object] | None = None,
    *,
    random_setup: bool = False,
    render_mode: str | None = None,
) -> TwoSeatEnv:
    """An AEC environment in which `player_0` and `player_1` take the two seats.

    `game` is a name, or the path of a game's file.
    With `random_setup`, their fleets or secret codes are chosen at random.
    """
    return TwoSeatEnv(game, options, random_setup, render_mode)


def gymnasium_env(
    game: str | os.PathLike[str],
    options: Mapping[str, object] | None = None,
    opponent: Given | None = None,
    seat: int = 0,
    *,
    random_setup: bool = False,
    render_mode: str | None = None,
) -> OneSeatEnv:
    """An environment in which the learner takes `seat`, and `opponent` the other.

    The opponent is an agent's name (`classic` by default), a function from a turn line to a move,
    a bot's file or `cmd:` and a command. A bot runs until the environment is closed.
    With `random_setup`, the learner's fleet or secret code is chosen at random.
    """
    name = registry.find(game)
    env = OneSeatEnv(name, options, opponent, seat, random_setup, render_mode)
    # Gymnasium's tools make more environments like this one from its spec.
    arguments = {
        "options": None if options is None else dict(options),
        "opponent": opponent,
        "seat": seat,
        "random_setup": random_setup,
        "render_mode": render_mode,
    }
    spec = _register(name)
    env.spec = replace(spec, kwargs=spec.kwargs | arguments)
    return env


def _register(name: str) -> EnvSpec:
    """A game from a file is named by its path, so that another process can make it too."""
    file = None if name in registry.GAMES else registry.file_of(name)
    arguments = {"game": str(file.path) if file else name}
    spec = EnvSpec(f"facedown/{name}-v0", "facedown.envs._gymnasium:OneSeatEnv", kwargs=arguments)
    gymnasium.registry[spec.id] = spec  # `register` would warn when a game is loaded again.
    return spec


for _name in registry.names():
    _register(_name)
