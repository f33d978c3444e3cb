"""Users' text: normalised for parsing, made safe for printing, and measured for terminals."""

import re
import unicodedata

from facedown.i18n import current_language

_LONGEST_QUOTE = 40
_QUOTATION_MARKS = {"ru": "«»", "ca": "«»", "ja": "「」", "zh": "“”"}
# Control characters, lone surrogates, and line and paragraph breaks.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Japanese and Chinese may break after any character, but not before a closing mark.
_WIDE = "\u2e80-\u9fff\uff00-\uff60"
_UNBREAKABLE = re.compile(rf" *[「『（]*(?:[{_WIDE}]|[^ {_WIDE}]+)[、。，：；！？」』）ー]*")


def fold(text: str) -> str:
    """Typed text in one form: `Ｅ　５ ` becomes `e 5`."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("\ufeff", "")
    return " ".join(text.casefold().split())


def label_of(name: str) -> str:
    """A name from a program as words: `last_bid` becomes `Last bid`."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def printable(text: str) -> str:
    """The text without control characters, which could send commands to a terminal."""
    return "".join(
        "\ufffd"
        if unicodedata.category(char) in _UNPRINTABLE or char in _DIRECTION_OVERRIDES
        else char
        for char in text
    )


def quote(value: object, *, to_type: bool = False) -> str:
    """A short, safe mention of somebody's input, for an error message.

    What the reader is `to_type` keeps the marks that a shell understands.
    """
    text = str(value)
    if len(text) > _LONGEST_QUOTE:
        text = text[: _LONGEST_QUOTE - 3] + "..."
    marks = '""' if to_type else _QUOTATION_MARKS.get(current_language(), '""')
    return f"{marks[0]}{printable(text)}{marks[1]}"


def width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
        if unicodedata.category(char) not in ("Mn", "Me", "Cf")
    )


def clip(text: str, columns: int) -> str:
    if width(text) <= columns:
        return text
    text = text[:columns]
    while width(text) >= columns:
        text = text[:-1]
    return text + "…"


def wrap(text: str, columns: int) -> list[str]:
    """Lines of at most so many columns. A word that is longer has a line to itself."""
    lines: list[str] = []
    for piece in _UNBREAKABLE.findall(text):
        if lines and width(lines[-1] + piece) <= columns:
            lines[-1] += piece
        else:
            lines.append(piece.lstrip() if lines else piece)
    return lines
