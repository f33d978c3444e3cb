"""Whether words look as if they were written in a script, or like another script's bytes."""

import re
import unicodedata
from collections.abc import Callable, Sequence

Judge = Callable[[Sequence[str]], bool]

# Punctuation that names have. Any other sign stays in its word, and counts against it.
_BETWEEN_WORDS = re.compile(r"[\s\x00-\x40\x5b-\x60\x7b-\x7f·・’«»“”–—（），、]+")
_RUSSIAN = re.compile("[А-ЯЁІЇЄ]?[а-яёіїє]+|[А-ЯЁІЇЄ]+")
_RUSSIAN_VOWELS = frozenset("аеёиоуыэюяіїє")


def foreign_words(texts: Sequence[str]) -> list[str]:
    return [word for text in texts for word in _BETWEEN_WORDS.split(text) if not word.isascii()]


def any_one_script(words: Sequence[str]) -> bool:
    def is_fit(word: str) -> bool:
        letters = unicodedata.normalize("NFC", word)
        scripts = {unicodedata.name(char, "").partition(" ")[0] for char in letters}
        caseless = word.lower() == word.upper()
        return letters.isalpha() and len(scripts) == 1 and (caseless or _has_usual_case(word))

    return all(map(is_fit, words))


def russian(words: Sequence[str]) -> bool:
    def is_fit(word: str) -> bool:
        sayable = len(word) < 3 or not _RUSSIAN_VOWELS.isdisjoint(word.lower())
        return sayable and _RUSSIAN.fullmatch(word) is not None

    return _share(words, is_fit) >= 0.9 and any(word[0].isupper() for word in words)


def latin(*alphabets: str) -> Judge:
    """Each alphabet is the accented letters of languages that may share a list."""

    def judge(words: Sequence[str]) -> bool:
        accented = {char for word in words for char in word.lower() if not char.isascii()}
        letters = "".join(words)
        return (
            any(accented <= set(alphabet) for alphabet in alphabets)
            and _share(letters, str.isascii) >= 0.5
            and _share(words, _has_usual_case) >= 0.9
        )

    return judge


def ideographs(encoding: str, everyday: range, rarer: range) -> Judge:
    """National standards put the everyday characters first, so a code tells how usual one is."""

    def judge(words: Sequence[str]) -> bool:
        codes = [int.from_bytes(char.encode(encoding, "replace")) for char in "".join(words)]
        usual = sum(code in everyday for code in codes)
        known = usual + sum(code in rarer for code in codes)
        return usual > 0.6 * len(codes) and known >= 0.9 * len(codes)

    return judge


def _has_usual_case(word: str) -> bool:
    return word.isupper() or word[1:] == word[1:].lower()


def _share(items: Sequence[str], is_fit: Callable[[str], bool]) -> float:
    return sum(map(is_fit, items)) / max(1, len(items))
