"""A game's listing as a confined bot finds it, in a copy of Facedown that has no agents."""

from dataclasses import dataclass
from typing import NoReturn

from facedown.engine.game import AnyGame
from facedown.errors import BadInput
from facedown.i18n import _


@dataclass(frozen=True)
class RulesOnly:
    game: type[AnyGame]

    @property
    def agents(self) -> NoReturn:
        raise BadInput(_("A tournament's bots cannot use the built-in agents."))
