"""Replaces each game's `Listing` in the copy of Facedown that a confined bot imports.

library.py copies this file there. It gives the rules, and refuses the built-in agents.
"""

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
