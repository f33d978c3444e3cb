"""A bot's process and all that it starts. This is the unconfined kind, which the others extend."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path


class ProcessTree:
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
