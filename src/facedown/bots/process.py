"""One run of a bot, and our conversation with it."""

import subprocess
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from facedown.bots import pipes
from facedown.bots.faults import BotExited, BotTimeout, ExtraOutput, Forfeit
from facedown.bots.limits import Limits
from facedown.bots.process_tree import ProcessTree
from facedown.engine.match import LONGEST_MOVE
from facedown.i18n import _, format_number

Log = Callable[[bytes], object]

_LONGEST_LINE = 4 * LONGEST_MOVE  # Bytes: a character takes four at most.
_MOST_UNREAD = 2**20
_TAIL = 4096  # Bytes of the log that are kept, to explain a crash.
_TICK = 0.02  # Seconds after which a move is slow enough to be worth looking into.
_LEAVING_SECONDS = 1.0
_MOST_STRETCH = 4  # On a busy machine, a move may take this many times its limit by the clock.


class Process:
    """If it is `strict`, a second line is a fault. Otherwise that is the next move."""

    def __init__(
        self, process_tree: ProcessTree, limits: Limits, log: Log | None, *, strict: bool
    ) -> None:
        self._process_tree, self._limits, self._log, self._strict = (
            process_tree,
            limits,
            log,
            strict,
        )
        self._pipes = pipes.connect(process_tree.popen, self._hear, self._note)
        self.moves = 0
        self._answer = ""
        self._said = b""  # Output that has not been taken as a move.
        self._hung_up = False
        self._tail = b""
        self._logged = 0  # Bytes, since it was last asked for a move.

    def exchange(self, line: str) -> str:
        """Send a turn line, and return the answer. Raises Forfeit."""
        process_tree, first = self._process_tree, not self.moves
        if self._strict and not first:
            self._pipes.listen(0)
            if self._said:
                raise self._extra_output()
        self._logged = 0
        process_tree.begin_turn()
        self._pipes.send(line.encode() + b"\n")
        self._await_line(self._limits.move_seconds + (self._limits.start_seconds if first else 0))
        if first:
            process_tree.inspect()  # Its set-up must not depend on when the monitor looks.
        process_tree.end_turn()
        if process_tree.fault:
            raise Forfeit(process_tree.fault)
        answer, ended, self._said = self._said.partition(b"\n")
        if self._strict and not ended and len(answer) > _LONGEST_LINE:
            raise Forfeit(_("The bot flooded its output. A move is one short line."))
        self._answer = _text(answer)
        if self._strict and self._said:
            raise self._extra_output()
        self.moves += 1
        return self._answer

    def overhear(self, lines: str, seconds: float, *, last: bool) -> str | None:
        """An experiment: send some input, perhaps the `last`, and return whatever comes first."""
        self._process_tree.begin_turn()
        self._pipes.send(lines.encode())
        if last:
            self._pipes.end_input()
        with suppress(Forfeit):
            self._await_line(seconds)
        return self.unfinished_line() or None

    def unfinished_line(self) -> str:
        return _text(self._said.partition(b"\n")[0])

    def last_log_lines(self) -> list[str]:
        lines = self._tail.decode("utf-8", "replace").splitlines()
        return [line.rstrip() for line in lines if line.strip()]

    def stop(self, *, patiently: bool = False) -> None:
        try:
            # Otherwise its pipes stay open to the last, or its log would end in a false clue.
            if patiently:
                self._process_tree.begin_turn()
                self._pipes.end_input()
                self._await_exit()
        finally:
            self._process_tree.close()
            self._drain()
            self._pipes.close()

    def _await_line(self, seconds: float) -> None:
        began = monotonic()
        queued_before: float | None = None
        left = seconds
        while b"\n" not in self._said and len(self._said) <= _LONGEST_LINE:
            if self._hung_up:
                if self._said and not self._process_tree.fault:
                    return  # A last line needs no end.
                raise self._farewell()
            if left < 0:
                raise BotTimeout(seconds)
            # The clock is read before we listen, so that a delay of ours is not held against it.
            spent = monotonic() - began
            heard = self._pipes.listen(min(_TICK, left))
            if self._logged > self._limits.output:
                message = _("The bot flooded its log, with more than {kilobytes} kB for one move.")
                raise Forfeit(message.format(kilobytes=format_number(self._limits.output / 1024)))
            if not heard and self._process_tree.popen.poll() is not None:
                self._drain()
                self._hung_up = True  # A child of its may be holding the pipe open.
            left = seconds - spent
            if queued_before is None and (not heard or left < 0):
                queued_before = self._process_tree.seconds_queued()
            elif queued_before is not None and left < 0:
                queued = max(0, self._process_tree.seconds_queued() - queued_before)
                left += min(queued, (_MOST_STRETCH - 1) * seconds)

    def _await_exit(self) -> None:
        deadline = monotonic() + _LEAVING_SECONDS
        while (
            not self._hung_up and self._process_tree.popen.poll() is None and monotonic() < deadline
        ):
            self._pipes.listen(_TICK)
        with suppress(subprocess.TimeoutExpired):
            self._process_tree.popen.wait(max(0, deadline - monotonic()))

    def _farewell(self) -> Forfeit:
        self._await_exit()
        self._drain()
        if self._process_tree.fault:
            return Forfeit(self._process_tree.fault)
        return BotExited(self._process_tree.popen.poll(), self.last_log_lines())

    def _extra_output(self) -> ExtraOutput:
        return ExtraOutput(self._answer, self.unfinished_line())

    def _drain(self) -> None:
        """Take what is left in the pipes, but not for ever, as something may still be writing."""
        for _chunk in range(16):
            if not self._pipes.listen(0):
                break

    def _hear(self, data: bytes) -> None:
        if not data:
            self._hung_up = True
        elif len(self._said) <= _MOST_UNREAD:
            self._said += data

    def _note(self, data: bytes) -> None:
        room = self._limits.output - self._logged
        self._logged += len(data)
        self._tail = (self._tail + data)[-_TAIL:]
        if self._log and data and room > 0:
            self._log(data[:room])


def _text(line: bytes) -> str:
    return line.decode("utf-8", "replace").strip()
