"""An outside program as an agent: a turn line goes in, and a move comes out."""

import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO

from facedown.core import jsonl
from facedown.core.agent import AnyTurn
from facedown.core.errors import BadInput
from facedown.core.language import _
from facedown.core.match import LONGEST_MOVE
from facedown.core.text import quote

MOVE_SECONDS = 10.0
_LEAVING_SECONDS = 1.0
_LONGEST_LINE = 4 * LONGEST_MOVE  # Bytes: a character takes four at most.


class Forfeit(Exception):
    """A bot failed to answer, and loses this game."""


class Program:
    """One process serves many games. After `stop`, the next turn starts a new one."""

    def __init__(self, command: str, move_seconds: float = MOVE_SECONDS) -> None:
        self._command = command
        self._move_seconds = move_seconds
        self._process: _Process | None = _Process(command)

    def __call__(self, turn: AnyTurn) -> str:
        if self._process is None:
            try:
                self._process = _Process(self._command)
            except BadInput as error:
                raise Forfeit(str(error)) from None
        return self._process.exchange(jsonl.dump(turn.to_json()), self._move_seconds)

    def stop(self, *, patiently: bool = False) -> None:
        if self._process is not None:
            self._process.stop(_LEAVING_SECONDS if patiently else 0)
            self._process = None


class _Process:
    """Pipes have no portable timeout, so a thread does the talking and we wait for the thread."""

    def __init__(self, command: str) -> None:
        try:
            # Windows parses a command line itself, and its paths are full of backslashes.
            words = command if sys.platform == "win32" else shlex.split(command)
            if not words:
                raise BadInput(_("Name a program after cmd:, as in cmd:python my_bot.py"))
            self._popen = subprocess.Popen(
                words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONUTF8": "1"},
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            message = _("The bot {command} cannot be started: {cause}.")
            cause = error.strerror if isinstance(error, OSError) else error
            raise BadInput(message.format(command=quote(command), cause=cause)) from None
        self._questions: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        pipes = (self._popen.stdin, self._popen.stdout)
        threading.Thread(target=self._talk, args=pipes, daemon=True).start()

    def exchange(self, line: str, seconds: float) -> str:
        self._questions.put(line)
        try:
            answer = self._answers.get(timeout=seconds)
        except queue.Empty:
            message = _("The bot gave no move in {seconds} s. Does it flush its output?")
            raise Forfeit(message.format(seconds=f"{seconds:g}")) from None
        if not answer:
            raise Forfeit(_("The bot ended without giving a move."))
        return answer.decode("utf-8", "replace").strip()

    def stop(self, patience: float) -> None:
        # Without patience its pipes stay open to the last, or its log would end in a false clue.
        if patience:
            self._questions.put(None)
            with suppress(subprocess.TimeoutExpired):
                self._popen.wait(patience)
        if sys.platform == "win32":
            self._popen.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._popen.pid, signal.SIGKILL)  # Its children too.
        self._popen.wait()
        self._questions.put(None)

    def _talk(self, to_bot: IO[bytes], from_bot: IO[bytes]) -> None:
        with suppress(OSError), from_bot, to_bot:
            for line in iter(self._questions.get, None):
                to_bot.write(line.encode() + b"\n")
                to_bot.flush()
                self._answers.put(from_bot.readline(_LONGEST_LINE))
        self._answers.put(b"")
