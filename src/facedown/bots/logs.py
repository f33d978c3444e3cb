"""Keeps a bounded part of what a bot writes to standard error."""

import re

from facedown.text import printable

# A bot's log for each of its moves that has one, by the move's step. Steps count both seats'
# moves from 1, as the viewer does. A forfeit takes the step after the last move.
MoveLogs = dict[int, str]

_GAP = "\n[...]\n"
_LINE_END = re.compile(r"\r\n?|\n")
_COLOURS = re.compile(r"\x1b\[[0-9;]*[mK]")


class Excerpt:
    """The start and the end of a stream, where a traceback would be."""

    def __init__(self, each_end: int) -> None:
        self._each_end = each_end  # Bytes.
        self._start = self._end = b""
        self._length = 0

    def add(self, chunk: bytes) -> None:
        room = self._each_end - len(self._start)
        self._start += chunk[:room]
        self._end = (self._end + chunk[room:])[-self._each_end :]
        self._length += len(chunk)

    def __bytes__(self) -> bytes:
        is_cut = self._length > 2 * self._each_end
        return self._start + (_GAP.encode() if is_cut else b"") + self._end


class GameLog:
    """One bot's log in one game. Once it is long, each further move keeps about a line."""

    _MOVE, _LATE_MOVE, _LONG = 1000, 100, 32_000  # Characters.

    def __init__(self) -> None:
        self.moves: MoveLogs = {}
        self._length = 0

    def add(self, step: int, written: bytes, *, forfeited: bool) -> None:
        text = written.decode("utf-8", "replace").strip("\r\n").rstrip()
        room = self._MOVE if self._length < self._LONG else self._LATE_MOVE
        if len(text) > room and not forfeited:
            text = text[: room // 2] + _GAP + text[-room // 2 :]
        if text:
            self.moves[step] = text
            self._length += len(text)


def readable(log: str) -> str:
    """A log or a compiler's message with its lines and indents, and no other control character."""
    lines = _LINE_END.split(_COLOURS.sub("", log))
    return "\n".join(printable(line.expandtabs()) for line in lines)
