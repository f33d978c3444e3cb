"""One run of a bot: its processes, and the exchange of lines with them under a time limit."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic

from facedown.bots import pipes
from facedown.bots.faults import BotExited, BotTimeout, ExtraOutput, Forfeit
from facedown.bots.languages import without_java_notice
from facedown.bots.limits import Limits
from facedown.bots.logs import Excerpt
from facedown.engine.match import LONGEST_MOVE
from facedown.i18n import _, format_number

Log = Callable[[bytes], object]

_LONGEST_LINE = 4 * LONGEST_MOVE  # Bytes: a character takes four at most.
_MOST_UNREAD = 2**20
_TAIL = 4096  # Bytes of the log that are kept, to explain a crash.
_MOVE_LOG = 2048  # Bytes that are kept from each end of the log of one move.
_TICK = 0.02  # Seconds between checks on a bot that has not answered yet.
_LOG_SECONDS = 0.5  # A child of the bot may hold its log open for ever.
_EXIT_SECONDS = 1.0
_MOST_STRETCH = 4  # On a busy machine, a move may take this many times its limit by the clock.


class ProcessTree:
    """A bot's process and all that it starts, unconfined. The sandboxes extend this class."""

    fault: str | None = None  # Why it was killed, if it broke a limit.

    def __init__(
        self,
        words: Sequence[str],
        environment: Mapping[str, str],
        *,
        logged: bool,
        folder: Path | None = None,
    ) -> None:
        self.popen = subprocess.Popen(
            words,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if logged else None,
            cwd=folder,
            env=environment,
            start_new_session=True,
        )

    def begin_turn(self) -> None:
        pass

    def end_turn(self) -> None:
        pass

    def inspect(self) -> None:
        """Kill it and set `fault` if it is over a limit."""

    def has_room(self) -> bool:
        """Whether it uses at most half of each limit, on a machine that has memory to spare."""
        return True

    def seconds_queued(self) -> float:
        """How long it has been ready to run while others had the processors."""
        return 0.0

    def kill(self) -> None:
        if sys.platform == "win32":
            self.popen.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.popen.pid, signal.SIGKILL)

    def close(self) -> None:
        """Kill it, wait until it is gone, and clear up."""
        self.kill()
        self.popen.wait()


class Process:
    """Sends turn lines to a running bot and reads its moves.

    If it is `strict`, a second line for one move is a fault. Otherwise that is the next move.
    """

    def __init__(self, tree: ProcessTree, limits: Limits, log: Log | None, *, strict: bool) -> None:
        self._tree, self._limits, self._log, self._strict = tree, limits, log, strict
        self._pipes = pipes.connect(tree.popen, self._on_output, self._on_log)
        self.moves = 0
        self._answer = ""
        self._unread = b""  # Output that has not been taken as a move.
        self._output_closed = self._log_closed = False
        self._tail = b""
        self._logged = 0  # Bytes, since it was last asked for a move.
        self._move_log: Excerpt | None = None

    def exchange(self, line: str) -> str:
        """Send a turn line, and return the answer. Raises Forfeit."""
        tree, first = self._tree, not self.moves
        if self._strict and not first:
            self._pipes.poll(0)
            if self._unread:
                raise self._extra_output()
        self._logged = 0
        tree.begin_turn()
        self._pipes.send(line.encode() + b"\n")
        self._await_line(self._limits.move_seconds + (self._limits.start_seconds if first else 0))
        if first:
            tree.inspect()  # Check its start-up now, whenever the monitor thread last ran.
        tree.end_turn()
        if tree.fault:
            raise Forfeit(tree.fault)
        answer, ended, self._unread = self._unread.partition(b"\n")
        if self._strict and not ended and len(answer) > _LONGEST_LINE:
            raise Forfeit(_("The bot flooded its output. A move is one short line."))
        self._answer = _text(answer)
        if self._strict and self._unread:
            raise self._extra_output()
        self.moves += 1
        return self._answer

    def probe(self, lines: str, seconds: float, *, last: bool) -> str | None:
        """For diagnosis: send some input, close it if it is the `last`, and return any output."""
        self._tree.begin_turn()
        self._pipes.send(lines.encode())
        if last:
            self._pipes.end_input()
        with suppress(Forfeit):
            self._await_line(seconds)
        return self.unfinished_line() or None

    def has_room(self) -> bool:
        return self._tree.has_room()

    def is_broken(self) -> bool:
        """Whether it has ended, broken a limit or written a further line since its last move."""
        self._drain()
        has_ended = self._output_closed or self._tree.popen.poll() is not None
        return has_ended or bool(self._tree.fault or self._unread)

    def unfinished_line(self) -> str:
        return _text(self._unread.partition(b"\n")[0])

    def last_log_lines(self) -> list[str]:
        lines = self._tail.decode("utf-8", "replace").splitlines()
        return [line.rstrip() for line in lines if line.strip()]

    def take_log(self) -> bytes:
        """The start and the end of what it has logged since the last call."""
        log, self._move_log = self._move_log, None
        return b"" if log is None else bytes(log)

    def stop(self, *, patiently: bool = False) -> None:
        try:
            # An impatient stop leaves its input open, or an EOF error would end its log.
            if patiently:
                self._tree.begin_turn()
                self._pipes.end_input()
                self._await_exit()
        finally:
            self._tree.close()
            self._drain()
            self._pipes.close()

    def _await_line(self, seconds: float) -> None:
        """Wait for a line. Time that the bot spent waiting for a processor is not counted."""
        began = monotonic()
        queued_before: float | None = None
        left = seconds
        while b"\n" not in self._unread and len(self._unread) <= _LONGEST_LINE:
            if self._output_closed:
                if self._unread and not self._tree.fault:
                    return  # The last line needs no newline.
                raise self._exit_fault()
            if left < 0:
                raise BotTimeout(seconds)
            # The clock is read before polling, so that a delay of ours is not charged to the bot.
            spent = monotonic() - began
            active = self._pipes.poll(min(_TICK, left))
            if self._logged > self._limits.output:
                message = _("The bot flooded its log, with more than {kilobytes} kB for one move.")
                raise Forfeit(message.format(kilobytes=format_number(self._limits.output / 1024)))
            if not active and self._tree.popen.poll() is not None:
                self._drain()
                self._output_closed = True  # A child of its may be holding the pipe open.
            left = seconds - spent
            if queued_before is None and (not active or left < 0):
                queued_before = self._tree.seconds_queued()
            elif queued_before is not None and left < 0:
                queued = max(0, self._tree.seconds_queued() - queued_before)
                left += min(queued, (_MOST_STRETCH - 1) * seconds)

    def _await_exit(self) -> None:
        deadline = monotonic() + _EXIT_SECONDS
        while (
            not self._output_closed and self._tree.popen.poll() is None and monotonic() < deadline
        ):
            self._pipes.poll(_TICK)
        with suppress(subprocess.TimeoutExpired):
            self._tree.popen.wait(max(0, deadline - monotonic()))

    def _exit_fault(self) -> Forfeit:
        self._await_exit()
        # The end of the log may still be on its way from the thread that reads it.
        deadline = monotonic() + _LOG_SECONDS
        while self._tree.popen.stderr and not self._log_closed and monotonic() < deadline:
            self._pipes.poll(_TICK)
        self._drain()
        if self._tree.fault:
            return Forfeit(self._tree.fault)
        return BotExited(self._tree.popen.poll(), self.last_log_lines())

    def _extra_output(self) -> ExtraOutput:
        return ExtraOutput(self._answer, self.unfinished_line())

    def _drain(self) -> None:
        """Take what is left in the pipes, but not for ever, as something may still be writing."""
        for _chunk in range(16):
            if not self._pipes.poll(0):
                break

    def _on_output(self, data: bytes) -> None:
        if not data:
            self._output_closed = True
        elif len(self._unread) <= _MOST_UNREAD:
            self._unread += data

    def _on_log(self, data: bytes) -> None:
        room = self._limits.output - self._logged
        self._log_closed = not data
        data = without_java_notice(data)
        self._logged += len(data)
        self._tail = (self._tail + data)[-_TAIL:]
        self._move_log = self._move_log or Excerpt(_MOVE_LOG)
        self._move_log.add(data)
        if self._log and data and room > 0:
            self._log(data[:room])


def _text(line: bytes) -> str:
    return line.decode("utf-8", "replace").strip()
