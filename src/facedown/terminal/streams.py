"""Supports consoles that are not UTF-8, by replacing the characters that they cannot show."""

import codecs
import io
import sys
import unicodedata

from facedown.i18n import LANGUAGES

_HANDLER = "facedown.substitute"
# Each is one column wide, as is the symbol that it stands for.
_SYMBOLS = str.maketrans("♠♥♣♦■●○▲▼◆★⬢⬟✚✓·×▁▂▃▄▅▆▇█", "SHCD@*o^v+*0%+!.x_.-:=+*#")
_PUNCTUATION = {
    **dict.fromkeys("–—−", "-"),
    **dict.fromkeys("«»“”„", '"'),
    **dict.fromkeys("‘’", "'"),
    "→": "->",
    "±": "+/-",
    "≈": "~",
    "≤": "<=",
    "≥": ">=",
    "¬": "!",
    "ε": "eps",
    "・": ".",
}


def configure_stdio() -> None:
    """A character that the console cannot take, in or out, must not end a game."""
    codecs.register_error(_HANDLER, _substitute)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, _HANDLER), (sys.stderr, _HANDLER)):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def can_show(language: str) -> bool:
    """Whether the console has the language's script. Accents can be done without."""
    return b"?" not in LANGUAGES[language].encode(_encoding(), _HANDLER)


def drawable(text: str) -> str:
    """A picture's text. An older encoding that has a symbol may well draw it twice as wide."""
    return text if _encoding().startswith("utf") else text.translate(_SYMBOLS)


def _encoding() -> str:
    return codecs.lookup(getattr(sys.stdout, "encoding", None) or "utf-8").name


def _substitute(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    char = error.object[error.start]
    simple = _PUNCTUATION.get(char) or unicodedata.normalize("NFKD", char.translate(_SYMBOLS))
    return simple.encode("ascii", "ignore").decode() or "?", error.start + 1
