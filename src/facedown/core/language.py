"""Translation. The language belongs to the current task, as one server speaks to many people."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

CATALOGUES = Path(__file__).parent.parent / "locale"
LANGUAGES = {"en": "English", "ru": "Русский", "ja": "日本語", "zh": "简体中文", "ca": "Català"}

_current = ContextVar("language", default="en")


def current_language() -> str:
    return _current.get()


def find_language(tag: str) -> str | None:
    """Our language for a tag such as `ru`, `zh-CN` or `ca_ES.UTF-8`."""
    code = tag.strip().lower().replace("-", "_").partition(".")[0].partition("_")[0]
    return code if code in LANGUAGES else None


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    source = CATALOGUES / f"{language}.po"
    if not source.exists():
        return gettext.NullTranslations()
    # Compiling on first use keeps binary files out of the source, and English never pays for it.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _(message: str) -> str:
    return _catalogue(_current.get()).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(_current.get()).ngettext(one, many, count)


def N_(message: str) -> str:
    """Mark a message for translators; `_` translates it later, when the reader is known."""
    return message
