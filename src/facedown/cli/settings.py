"""Reads `--lang` and `--plain` before Typer starts, as help texts are translated on import."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from facedown.i18n import find_language


class Settings(NamedTuple):
    lang: str | None
    plain: bool
    others: list[str]


def take_settings(arguments: list[str]) -> Settings:
    """Remove the two flags from the arguments. They may come before the command or after it."""
    lang, plain, others = None, False, []
    unread = iter(arguments)
    for argument in unread:
        if argument == "--":
            others += [argument, *unread]
        elif argument == "--plain":
            plain = True
        elif argument == "--lang":
            lang = next(unread, "")
        elif argument.startswith("--lang="):
            lang = argument.removeprefix("--lang=")
        else:
            others.append(argument)
    return Settings(lang, plain, others)


def system_language() -> str:
    """The first of the user's languages that we have."""
    variables = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, variables), None)
    tags = chosen.split(":") if chosen else _desktop_languages(sys.platform)
    return next(filter(None, map(find_language, tags)), "en")


def _desktop_languages(platform: str) -> list[str]:
    """Windows and macOS keep the choice in their settings, and need not set a variable."""
    if platform == "win32":
        import ctypes
        import locale

        number = vars(ctypes)["windll"].kernel32.GetUserDefaultUILanguage()
        return [locale.windows_locale.get(number, "")]
    if platform == "darwin":
        import plistlib

        file = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
        with suppress(OSError, ValueError, LookupError, TypeError):
            return list(map(str, plistlib.loads(file.read_bytes())["AppleLanguages"]))
    return []
