"""Plain mode, for screen readers: words in the place of symbols."""

import os
import re

from facedown.engine.coach import Grid, Picture
from facedown.i18n import _, join_list, labelled, with_aside

PLAIN = "FACEDOWN_PLAIN"

_CARD = re.compile(r"([♠♥♣♦])(10|[2-9AJQK])|(10|[2-9AJQK])([♠♥♣♦])(?![\dAJQK])")
_LIKELIEST_TOLD = 5


def is_plain() -> bool:
    return os.environ.get(PLAIN, "") not in ("", "0")


def in_words(sentence: str) -> str:
    return _CARD.sub(lambda x: _card(x[1] or x[4], x[2] or x[3]), sentence).replace(" · ", "; ")


def tell_picture(picture: Picture) -> list[str]:
    if picture["kind"] == "grid":
        return _tell_grid(picture)
    return [picture["caption"], *(labelled(bar["label"], bar["text"]) for bar in picture["bars"])]


def _tell_grid(grid: Grid) -> list[str]:
    """Of a board, the likeliest moves. Of any other table, the likeliest columns of each row."""
    moves = [
        (x.get("said", x["move"]), x["share"]) for row in grid["cells"] for x in row if x["move"]
    ]
    if moves:
        return [grid["caption"], _("Likeliest: {chances}.").format(chances=_likeliest(moves))]
    sentences = []
    for head, row in zip(grid["rows"], grid["cells"], strict=True):
        chances = [(name, x["share"]) for name, x in zip(grid["columns"], row, strict=True)]
        sentence = _("{row}, likeliest: {chances}.")
        sentences.append(sentence.format(row=head, chances=_likeliest(chances)))
    return sentences


def _likeliest(chances: list[tuple[str, float]]) -> str:
    best = sorted(chances, key=lambda pair: -pair[1])[:_LIKELIEST_TOLD]
    return join_list(with_aside(name, f"{share:.0%}") for name, share in best if share)


def _card(sign: str, rank: str) -> str:
    ranks = {"A": _("Ace"), "J": _("Jack"), "Q": _("Queen"), "K": _("King")}
    names = {
        "♠": _("{rank} of spades"),
        "♥": _("{rank} of hearts"),
        "♣": _("{rank} of clubs"),
        "♦": _("{rank} of diamonds"),
    }
    return names[sign].format(rank=ranks.get(rank, rank))
