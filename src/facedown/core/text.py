"""Text that came from outside: made regular for reading, and harmless for showing."""

import unicodedata

_LONGEST_QUOTE = 40
# Control characters, lone surrogates, and line and paragraph breaks.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def fold(text: str) -> str:
    """Typed text in one form: `Ｅ　５ ` becomes `e 5`."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("\ufeff", "")
    return " ".join(text.casefold().split())


def printable(text: str) -> str:
    """The text with nothing in it that could steer a terminal."""
    return "".join(
        "\ufffd"
        if unicodedata.category(char) in _UNPRINTABLE or char in _DIRECTION_OVERRIDES
        else char
        for char in text
    )


def quote(value: object) -> str:
    """A short, safe mention of somebody's input, for an error message."""
    text = str(value)
    if len(text) > _LONGEST_QUOTE:
        text = text[: _LONGEST_QUOTE - 3] + "..."
    return f'"{printable(text)}"'
