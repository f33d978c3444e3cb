"""The `facedown` command. Bad input ends here, as one message and exit status 2."""

import io
import os
import sys
from typing import NoReturn

import typer

from facedown.core.errors import BadInput
from facedown.core.language import find_language, speaking
from facedown.core.text import printable

BAD_INPUT = 2


def main() -> NoReturn:
    _tame_streams()
    with speaking(_system_language()):
        # Only now, as the help texts are translated when their module is imported.
        from facedown.cli.app import app

        try:
            status = app(sys.argv[1:] or ["--help"], prog_name="facedown", standalone_mode=False)
        except BadInput as error:
            status = complain(str(error))
        except typer.TyperException as error:
            status = complain(error.format_message())
    sys.exit(status)


def complain(message: str) -> int:
    print(f"facedown: {printable(message)}", file=sys.stderr)
    return BAD_INPUT


def _system_language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if tags := os.environ.get(variable):
            return next(filter(None, map(find_language, tags.split(":"))), "en")
    return "en"


def _tame_streams() -> None:
    """A character that the console cannot take, in or out, must not end a game."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
