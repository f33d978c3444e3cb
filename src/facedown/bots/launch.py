"""How a bot's file, or the text after `cmd:`, becomes an argument list."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from facedown.errors import BadInput
from facedown.files import system_cause
from facedown.i18n import _
from facedown.text import quote

PYTHON = (".py",)
JAVASCRIPT = (".js", ".mjs", ".cjs")
_WINDOWS_PROGRAMS = (".exe", ".bat", ".cmd")


def words_for(path: Path) -> list[str]:
    """The words that run a file from its own folder. Raises BadInput if nothing here can."""
    # With its folder in front, a name is taken neither for a flag nor for an installed program.
    here = os.curdir + os.sep + path.name
    suffix = path.suffix.lower()
    if suffix in PYTHON:
        return [sys.executable, here]
    if suffix in JAVASCRIPT:
        if node := shutil.which("node") or shutil.which("nodejs"):
            return [node, here]
        message = _("{file} needs Node.js, which is not installed.")
    elif _is_program(path):
        return [here]
    else:
        message = _("{file} is not a Python file, a JavaScript file or an executable program.")
    raise BadInput(message.format(file=quote(path.name)))


def _is_program(path: Path) -> bool:
    if sys.platform == "win32":
        return path.suffix.lower() in _WINDOWS_PROGRAMS
    return path.is_file() and os.access(path, os.X_OK)


def split(command: str) -> list[str]:
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":  # Its paths are full of backslashes.
        words.escape, words.quotes = "", '"'
    try:
        found = list(words)
    except ValueError as error:
        raise cannot_start(command, error) from None
    if not found:
        raise BadInput(_("Name a program after cmd:, as in cmd:python my_bot.py"))
    return found


def cannot_start(command: str, cause: object) -> BadInput:
    if isinstance(cause, OSError):
        cause = system_cause(cause)
    message = _("The bot {command} cannot be started: {cause}.")
    return BadInput(message.format(command=quote(command), cause=cause))
