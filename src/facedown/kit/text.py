"""For a game that words its own sentences, or reads moves in its own way."""

from facedown.engine.record import RESIGN
from facedown.i18n import (
    LANGUAGES,
    N_,
    _,
    current_language,
    format_number,
    join_list,
    join_sentences,
    labelled,
    ngettext,
    pgettext,
    with_aside,
)
from facedown.i18n.typed_words import W_, Words, best_spelling, spaced
from facedown.text import clip, fold, printable, quote, width, wrap

__all__ = [
    "LANGUAGES",
    "N_",
    "RESIGN",
    "W_",
    "Words",
    "_",
    "best_spelling",
    "clip",
    "current_language",
    "fold",
    "format_number",
    "join_list",
    "join_sentences",
    "labelled",
    "ngettext",
    "pgettext",
    "printable",
    "quote",
    "spaced",
    "width",
    "with_aside",
    "wrap",
]
