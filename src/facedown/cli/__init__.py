"""The entry point of `facedown`. Bad input is reported as one message and exit status 2."""

import os
import sys
from typing import NoReturn

import typer

from facedown import registry
from facedown.cli.settings import system_language, take_settings
from facedown.cli.usage import explain, with_our_help
from facedown.errors import BadInput
from facedown.i18n import switch_to, use_language
from facedown.terminal.commands import cannot_show, read_language
from facedown.terminal.plain import PLAIN
from facedown.terminal.streams import can_show, configure_stdio
from facedown.text import printable

BAD_INPUT = 2


def main() -> NoReturn:
    configure_stdio()
    lang, plain, arguments = take_settings(sys.argv[1:])
    if plain:
        os.environ[PLAIN] = "1"
    usual = system_language()
    with use_language(usual if can_show(usual) else "en"):
        try:
            if lang is not None:
                _choose(read_language(lang))
            status = _run(arguments or ["--help"])
        except BadInput as error:
            status = complain(str(error))
    sys.exit(status)


def complain(message: str) -> int:
    print(f"facedown: {printable(message)}", file=sys.stderr)
    return BAD_INPUT


def _choose(language: str) -> None:
    if can_show(language):
        switch_to(language)
    else:
        complain(cannot_show(language))


def _run(arguments: list[str]) -> int | None:
    # Imported after the language is chosen, because help texts are translated on import.
    from facedown.cli.app import app

    if os.environ.get("_FACEDOWN_COMPLETE"):  # Set by the shell when Tab is pressed.
        from facedown.cli.completion import complete

        complete(app)
    with_our_help(app)
    try:
        status: int | None = app(arguments, prog_name="facedown", standalone_mode=False)
    except typer.TyperException as error:
        raise BadInput(explain(error, app, arguments)) from None
    except Exception as error:
        if isinstance(error, BadInput) or not (crash := registry.explain_crash(error)):
            raise
        raise BadInput(crash) from None
    return status
