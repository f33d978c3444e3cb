"""Reads an entry of a game played elsewhere: a guess, and then its answer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from facedown.games.hitblow import notation
from facedown.games.hitblow.coach.wording import Wording
from facedown.games.hitblow.rules import Code, Codes, Guess
from facedown.kit import IllegalMove, UnreadableMove
from facedown.kit.text import W_, Words, _, current_language, fold, quote

_LONGEST = 200  # Characters.
# Numbers, words, a minus sign, and whatever else is not mere punctuation.
_TOKENS = re.compile(r"[0-9]+|(?<= )-(?=[0-9])|[^\W\d_]+|[^\s,、;:=/()>→.-]")
_HITS, _BLOW, _NEAR = "hits", "blow", "near"
_MEANINGS = Words(
    {
        _HITS: W_("hit hits h bull bulls black blacks"),
        _BLOW: W_("blow blows"),
        _NEAR: W_("near cow cows c white whites w"),
    },
    always={
        _HITS: "a ● ヒット 黒 黑 ч б бык быка быки быков toro toros",
        _BLOW: "ブロー ブロウ",
        _NEAR: "○ 白 к корова коровы коров vaca vaques",
    },
)
_COLOURS = Words(
    {
        "0": W_("grey"),
        "1": W_("red"),
        "2": W_("blue"),
        "3": W_("green"),
        "4": W_("yellow"),
        "5": W_("purple"),
        "6": W_("orange"),
        "7": W_("turquoise"),
        "8": W_("pink"),
        "9": W_("brown"),
    }
)
_BLACK_PEGS, _WHITE_PEGS = "●黑黒чn", "○白бw"
_PEGS = re.compile(f"[b{_BLACK_PEGS}{_WHITE_PEGS}]+")
_PEGS_AT_THE_END = re.compile("(.+?)([黑黒白]*)")
_EITHER_COUNT = ("b", "б")


class Entry(NamedTuple):
    code: Code
    hits: int
    second: int
    is_blow: bool  # Blow may include the Hits, which no other second number does.

    def written(self) -> str:
        """The entry in a form that reads the same in every language."""
        return f"{self.code} {self.hits} {_HITS} {self.second} {_BLOW if self.is_blow else _NEAR}"

    def guess(self, with_hits: bool) -> Guess:
        """The entry as a `Guess`, unchecked: it may be an answer that no code gives."""
        if self.hits == len(self.code) and self.second in (0, self.hits):
            return Guess(self.code, self.hits, 0)  # Under either count, this means found.
        included = self.hits if with_hits and self.is_blow else 0
        return Guess(self.code, self.hits, self.second - included)


def read(text: str, codes: Codes, wording: Wording) -> Entry:
    tokens = _TOKENS.findall(fold(text)) if len(text) <= _LONGEST else []
    if wording.style == "mastermind":
        tokens = [part for token in tokens for part in _read_colours(token, codes.length)]
    code, rest = _take_code(tokens, codes.length)
    counts = _read_answer(rest, wording)
    if not code or counts is None:
        message = _("{text} is not a guess with its answer. Type both, such as {example}.")
        raise UnreadableMove(message.format(text=quote(text), example=example(codes, wording)))
    try:
        notation.check(code, codes)
    except IllegalMove as error:
        raise UnreadableMove(str(error)) from None
    if max(counts.values()) > codes.length:
        message = _("No number in an answer can be more than {most}.")
        raise UnreadableMove(message.format(most=codes.length))
    second = counts.get(_BLOW, counts.get(_NEAR, 0))
    return Entry(code, counts.get(_HITS, 0), second, _BLOW in counts)


def example(codes: Codes, wording: Wording) -> str:
    return f"{notation.example(codes)} 1 {int(wording.with_hits)}"


def _read_colours(token: str, length: int) -> list[str]:
    """The digits of the colours in a word such as 红红蓝黄. Any other token stays as it is."""
    found = _PEGS_AT_THE_END.fullmatch(token)
    assert found is not None
    word, pegs = found.groups()
    ways = set(_spelled_by(word, length))
    # 粉红 is pink, or pink and red: the length of a code may tell which.
    ways = {way for way in ways if len(way) == length} or ways
    if colour := _COLOURS.get(word):
        ways = {colour}
    return [*ways.pop(), *filter(None, [pegs])] if len(ways) == 1 else [token]


def _spelled_by(word: str, most: int) -> Iterator[Code]:
    if not word:
        yield ""
    for name, digit in _COLOURS.table().items() if most else ():
        if word.startswith(name):
            yield from (digit + rest for rest in _spelled_by(word[len(name) :], most - 1))


def _take_code(tokens: list[str], length: int) -> tuple[Code, list[str]]:
    """The code is one run of digits, or they are typed one by one."""
    if tokens and len(tokens[0]) > 1:
        code, rest = tokens[0], tokens[1:]
    else:
        code, rest = "".join(tokens[:length]), tokens[length:]
    return (code if _is_number(code) else ""), rest


def _read_answer(tokens: list[str], wording: Wording) -> dict[str, int] | None:
    pegs = "".join(tokens)
    if wording.style == "mastermind" and _PEGS.fullmatch(pegs):
        return _count_pegs(pegs)
    numbers = [int(token) for token in tokens if _is_number(token)]
    words = [token for token in tokens if not _is_number(token)]
    if words:
        meanings = [_meaning(word, words, wording) for word in words]
    else:
        meanings = [_HITS, _BLOW if wording.style == "hitblow" else _NEAR]
    if "" in meanings or len(meanings) != len(numbers):
        return None
    counts = dict(zip(meanings, numbers, strict=True))
    return None if len(counts) < len(numbers) or {_BLOW, _NEAR} <= counts.keys() else counts


def _count_pegs(pegs: str) -> dict[str, int] | None:
    """`b` is black beside `w`, and Catalan blanca beside `n`. Alone, the language decides."""
    if {"b", "n", "w"} <= set(pegs):
        return None
    b_is_white = "n" in pegs or (current_language() == "ca" and "w" not in pegs)
    black = sum(peg in _BLACK_PEGS or (peg == "b" and not b_is_white) for peg in pegs)
    return {_HITS: black, _NEAR: len(pegs) - black}


def _meaning(word: str, words: list[str], wording: Wording) -> str:
    """B is for Blow, bulls and black, and in 1A2B for near. The other word tells which."""
    others = {_MEANINGS.get(other) for other in words if other != word}
    if word not in _EITHER_COUNT:
        meaning = _MEANINGS.get(word) or ""
    elif "a" in words:
        meaning = _NEAR
    elif _HITS in others:
        meaning = _BLOW
    else:
        meaning = _HITS if others else _lone_b(word, wording)
    return _NEAR if meaning == _BLOW and wording.style != "hitblow" else meaning


def _lone_b(letter: str, wording: Wording) -> str:
    if letter == "b" and current_language() == "zh":
        return _NEAR  # 2B is short for 0A2B.
    if wording.style == "mastermind" and (letter == "б" or current_language() == "ca"):
        return _NEAR  # Белые, blanques.
    return _BLOW if wording.style == "hitblow" else _HITS


def _is_number(token: str) -> bool:
    return token.isascii() and token.isdigit()
