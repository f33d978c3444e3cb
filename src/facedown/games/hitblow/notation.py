"""Codes, as people type them and as records keep them."""

import re

from facedown.games.hitblow.rules import Code, Codes
from facedown.kit import IllegalMove, UnreadableMove
from facedown.kit.text import _, fold, ngettext, quote

_SEPARATORS = re.compile("[ ,、]")
_NOT_A_DIGIT = re.compile("[^0-9]")


def parse(text: str, codes: Codes) -> Code:
    code = _SEPARATORS.sub("", fold(text))
    if not code:
        message = ngettext(
            "Type a code of {count} digit, such as {example}.",
            "Type a code of {count} digits, such as {example}.",
            codes.length,
        )
        raise UnreadableMove(message.format(count=codes.length, example=example(codes)))
    if sign := _NOT_A_DIGIT.search(code):
        message = _("{text} is not a digit. Type a code such as {example}.")
        raise UnreadableMove(message.format(text=quote(sign[0]), example=example(codes)))
    return code


def check(code: Code, codes: Codes) -> None:
    """Raises IllegalMove. The same codes are legal as a secret and as a guess."""
    if len(code) != codes.length:
        message = ngettext(
            "A code has {count} digit, and this one has {given}.",
            "A code has {count} digits, and this one has {given}.",
            codes.length,
        )
        raise IllegalMove(message.format(count=codes.length, given=len(code)))
    for symbol in code:
        if symbol not in codes.symbols:
            message = _("There is no {symbol} in this game. Use {first} to {last}.")
            raise IllegalMove(message.format(symbol=quote(symbol), **ends(codes)))
        if not codes.repeats and code.count(symbol) > 1:
            message = _("{symbol} is repeated. A code may use each digit only once.")
            raise IllegalMove(message.format(symbol=symbol))


def example(codes: Codes) -> Code:
    return (codes.symbols * codes.length)[: codes.length]


def ends(codes: Codes) -> dict[str, str]:
    """The facts for a sentence that says `{first} to {last}`."""
    return {"first": codes.symbols[0], "last": codes.symbols[-1]}
