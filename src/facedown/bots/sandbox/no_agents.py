"""Replaces `solver/__init__.py` in the copy of Facedown that a confined bot imports.

No game has agents of its own there, so the registry asks this module for them.
"""

from typing import NoReturn

from facedown.errors import BadInput
from facedown.i18n import _

ENCODING = "facedown.solver.encoding:ENCODING"


def agents() -> NoReturn:
    raise BadInput(_("A tournament's bots cannot use the built-in agents."))
