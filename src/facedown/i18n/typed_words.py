"""Words that people type. English always works, and a catalogue adds its language's own."""

import re
from collections.abc import Mapping
from typing import Generic, TypeVar

from facedown.i18n import current_language, languages_spoken, translate_into
from facedown.text import fold

TYPED = "typed words"  # Their context in a catalogue.

Meaning = TypeVar("Meaning")

_CJK = "[\u2e80-\u9fff]"
_SCRIPT_CHANGES = re.compile(f"(?<={_CJK})(?=[a-z0-9])|(?<=[a-z0-9])(?={_CJK})")


def W_(spellings: str) -> str:
    """Mark the English words for one meaning. A translator answers with any number of others."""
    return spellings


def best_spelling(spellings: str) -> str:
    """The word to show to the current reader."""
    return translate_into(current_language(), TYPED, spellings).split()[0]


def spaced(typed: str) -> str:
    """Folded text with the spaces that Japanese and Chinese leave out: `船3` becomes `船 3`."""
    return typed if typed.isascii() else _SCRIPT_CHANGES.sub(" ", typed)


class Words(Generic[Meaning]):
    """Each meaning's spellings, marked with `W_`. Those in `always` work in every language."""

    def __init__(
        self, marked: Mapping[Meaning, str], always: Mapping[Meaning, str] | None = None
    ) -> None:
        self._marked = marked
        self._fixed = _meanings(always or {}) | _meanings(marked)
        self._tables: dict[tuple[str, ...], dict[str, Meaning]] = {}

    def get(self, word: str) -> Meaning | None:
        return self.table().get(word)

    def table(self) -> Mapping[str, Meaning]:
        """Each folded word. What was typed before a switch of language can still be read."""
        spoken = languages_spoken()
        if spoken not in self._tables:
            table: dict[str, Meaning] = {}
            for language in reversed(spoken):
                marked = self._marked.items()
                table |= _meanings({key: translate_into(language, TYPED, x) for key, x in marked})
            self._tables[spoken] = table | self._fixed
        return self._tables[spoken]


def _meanings(spellings: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {word: meaning for meaning, words in spellings.items() for word in fold(words).split()}
