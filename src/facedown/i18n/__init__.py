"""Translation. The language is a context variable, since one server speaks to many people."""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

CATALOGUES = Path(__file__).parent.parent / "locale"
LANGUAGES = {"en": "English", "ru": "Русский", "ja": "日本語", "zh": "简体中文", "ca": "Català"}
_WRITTEN_WITHOUT_SPACES = ("ja", "zh")
_WITH_A_DECIMAL_COMMA = ("ru", "ca")

_spoken = ContextVar[tuple[str, ...]]("languages", default=("en",))


def current_language() -> str:
    return _spoken.get()[0]


def languages_spoken() -> tuple[str, ...]:
    """The current language, and then those that were switched away from."""
    return _spoken.get()


def find_language(tag: str) -> str | None:
    """Our language for a tag such as `ru`, `zh-CN` or `ca_ES.UTF-8`."""
    code = tag.strip().lower().replace("-", "_").partition(".")[0].partition("_")[0]
    code = code.partition("@")[0]
    return code if code in LANGUAGES else None


@contextmanager
def use_language(language: str) -> Iterator[None]:
    token = _spoken.set((language,))
    try:
        yield
    finally:
        _spoken.reset(token)


def switch_to(language: str) -> None:
    """Change the language until the enclosing `use_language` ends."""
    _spoken.set(tuple(dict.fromkeys((language, *_spoken.get()))))


def catalogue_files(language: str) -> list[Path]:
    """The file of shared messages, and one for each game. English has none."""
    return [file for name in ("", "*/") for file in sorted(CATALOGUES.glob(f"{name}{language}.po"))]


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    chain = gettext.NullTranslations()
    for source in catalogue_files(language):
        from facedown.i18n.catalogues import load  # English needs none, so it starts faster.

        chain.add_fallback(load(source))
    return chain


def _(message: str) -> str:
    # In a catalogue, the translation of the empty string is the header.
    return message and _catalogue(_spoken.get()[0]).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(current_language()).ngettext(one, many, count)


def pgettext(context: str, message: str) -> str:
    """For English that has two meanings. The context tells translators which this is."""
    return _catalogue(current_language()).pgettext(context, message)


def translate_into(language: str, context: str, message: str) -> str:
    return _catalogue(language).pgettext(context, message)


def N_(message: str) -> str:
    """Mark a message for translators; `_` translates it later, when the reader is known."""
    return message


def join_list(items: Iterable[object]) -> str:
    return ("、" if current_language() in _WRITTEN_WITHOUT_SPACES else ", ").join(map(str, items))


def join_sentences(sentences: Iterable[str | None]) -> str:
    """Those that are empty or None are left out."""
    gap = "" if current_language() in _WRITTEN_WITHOUT_SPACES else " "
    return gap.join(filter(None, sentences))


def labelled(label: str, text: str) -> str:
    return _("{label}: {text}").format(label=label, text=text)


def with_aside(text: str, aside: str) -> str:
    return _("{text} ({aside})").format(text=text, aside=aside)


def format_number(number: float, spec: str = "g") -> str:
    """`format` with the reader's decimal mark. It is not for JSON, or for what is typed back."""
    text = format(number, spec)
    return text.replace(".", ",") if current_language() in _WITH_A_DECIMAL_COMMA else text
