"""The limits on a bot's time, memory, output and processes."""

from dataclasses import dataclass

from facedown.i18n import _, format_number

MOVE_SECONDS = 10.0
MEGABYTE = 2**20
FILE_SPACE = 64 * MEGABYTE  # What a confined bot may write, besides the copy of its own files.
MOST_THREADS = 256  # In a sandbox, besides one for each process that a bot may run.


@dataclass(frozen=True)
class Limits:
    """Memory and processes are limited only for a bot that runs in a `Sandbox`."""

    move_seconds: float = MOVE_SECONDS
    start_seconds: float = 5.0  # Added to a process's first move, as the protocol has no greeting.
    memory: int = 512 * MEGABYTE  # Bytes in use, by all its processes together.
    output: int = MEGABYTE  # Bytes of log for one move. Its answer is limited to one short line.
    processes: int = 16

    def describe(self) -> list[str]:
        time = _("A bot has {move} s for a move, and {start} s more to start.")
        space = _("It may use {memory} MB of memory, and log {output} kB for a move.")
        return [
            time.format(
                move=format_number(self.move_seconds), start=format_number(self.start_seconds)
            ),
            space.format(
                memory=format_number(self.memory / MEGABYTE),
                output=format_number(self.output / 1024),
            ),
        ]
