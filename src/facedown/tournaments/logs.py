"""What bots write to standard error, kept within bounds."""

from pathlib import Path

_EXCERPT = 4 << 10  # Bytes from each end of a unit's output.
_EXTRA_OUTPUT = 256 << 10  # A log that has grown to this takes only units with a forfeit,
_LONGEST = 512 << 10  # and one that has grown to this takes nothing.


class Excerpt:
    """The start and the end of a stream, where a traceback would be."""

    def __init__(self) -> None:
        self._start = self._end = b""
        self._length = 0

    def add(self, chunk: bytes) -> None:
        room = _EXCERPT - len(self._start)
        self._start += chunk[:room]
        self._end = (self._end + chunk[room:])[-_EXCERPT:]
        self._length += len(chunk)

    def __bytes__(self) -> bytes:
        return self._start + (b"\n[...]\n" if self._length > 2 * _EXCERPT else b"") + self._end


def append(log: Path, heading: str, output: bytes, *, forfeited: bool) -> None:
    if not output:
        return
    log.parent.mkdir(exist_ok=True)
    with log.open("ab") as file:
        if file.tell() < (_LONGEST if forfeited else _EXTRA_OUTPUT):
            file.write(f"==== {heading}\n".encode() + output.removesuffix(b"\n") + b"\n")
