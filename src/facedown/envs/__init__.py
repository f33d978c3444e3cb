"""Each game as a learning environment, for PettingZoo and for Gymnasium.

The names in `__all__` are public, and so are the ids that importing this module registers.
"""

from collections.abc import Mapping
from dataclasses import replace

from facedown import catalog
from facedown.i18n import _

try:
    import gymnasium

    from facedown.envs._gymnasium import OneSeatEnv
    from facedown.envs._pettingzoo import TwoSeatEnv
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "pettingzoo"):
        raise
    _message = _("The environments need {package}: install Facedown's learning extra.")
    raise ModuleNotFoundError(_message.format(package=error.name), name=error.name) from None

__all__ = ["gymnasium_env", "pettingzoo_env"]


def pettingzoo_env(
    game: str,
    options: Mapping[str, object] | None = None,
    *,
    random_setup: bool = False,
    render_mode: str | None = None,
) -> TwoSeatEnv:
    """An AEC environment in which `player_0` and `player_1` take the two seats.

    With `random_setup`, their fleets or secret codes are chosen at random.
    """
    return TwoSeatEnv(game, options, random_setup, render_mode)


def gymnasium_env(
    game: str,
    options: Mapping[str, object] | None = None,
    opponent: str = catalog.DEFAULT_AGENT,
    seat: int = 0,
    *,
    random_setup: bool = False,
    render_mode: str | None = None,
) -> OneSeatEnv:
    """An environment in which the learner takes `seat`, and a built-in agent the other.

    With `random_setup`, the learner's fleet or secret code is chosen at random.
    """
    env = OneSeatEnv(game, options, opponent, seat, random_setup, render_mode)
    # Gymnasium's tools make more environments like this one from its spec.
    arguments = {
        "game": game,
        "options": None if options is None else dict(options),
        "opponent": opponent,
        "seat": seat,
        "random_setup": random_setup,
        "render_mode": render_mode,
    }
    env.spec = replace(gymnasium.spec(_id(game)), kwargs=arguments)
    return env


def _id(game: str) -> str:
    return f"facedown/{game}-v0"


for _game in catalog.GAMES:
    gymnasium.register(_id(_game), "facedown.envs._gymnasium:OneSeatEnv", kwargs={"game": _game})
