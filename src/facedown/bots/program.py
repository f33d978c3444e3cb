"""An outside program as an agent: a turn line goes in, and a move comes out."""

import os
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from facedown import jsonl
from facedown.bots.faults import Forfeit
from facedown.bots.launch import cannot_start
from facedown.bots.limits import MOVE_SECONDS, Limits
from facedown.bots.process import Log, Process
from facedown.bots.process_tree import ProcessTree
from facedown.engine.agent import AnyTurn
from facedown.errors import BadInput

if TYPE_CHECKING:  # It imports psutil, which a game at the terminal should not wait for.
    from facedown.bots.sandbox import Sandbox

__all__ = ["MOVE_SECONDS", "Forfeit", "Program"]


class Program:
    """One process serves many games. After `stop`, the next turn starts a new one.

    With a `sandbox` it is confined. Its standard error goes to `log`, or else to ours. One that
    has either is held to the protocol strictly: extra output is a fault.
    """

    def __init__(
        self,
        words: Sequence[str],
        limits: Limits,
        *,
        sandbox: "Sandbox | None" = None,
        log: Log | None = None,
    ) -> None:
        self.limits = limits
        self._words, self._cell = words, sandbox
        self._log = _to_standard_error if sandbox and log is None else log
        self._process: Process | None = None

    def __call__(self, turn: AnyTurn) -> str:
        try:
            process = self._process or self.start()
        except BadInput as error:
            raise Forfeit(str(error)) from None
        return process.exchange(jsonl.dump(turn.to_json()))

    def start(self, environment: Mapping[str, str] | None = None) -> Process:
        """Start afresh, without waiting for a turn. Raises BadInput."""
        self.stop()
        extra, logged = dict(environment or {}), self._log is not None
        try:
            if self._cell:
                process_tree = self._cell.start(self._words, self.limits, extra)
            else:
                process_tree = ProcessTree(
                    self._words, os.environ | {"PYTHONUTF8": "1"} | extra, logged=logged
                )
        except (OSError, ValueError) as error:
            raise cannot_start(" ".join(self._words), error) from None
        self._process = Process(process_tree, self.limits, self._log, strict=logged)
        return self._process

    def copy(self) -> "Program":
        """The same program, with no process yet."""
        return Program(self._words, self.limits, sandbox=self._cell, log=self._log)

    def stop(self, *, patiently: bool = False) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.stop(patiently=patiently)


def _to_standard_error(data: bytes) -> None:
    sys.stderr.write(data.decode("utf-8", "replace"))
