"""Compiles every expert's kernels, so that no test has to wait for that inside a timed request."""

import subprocess
import sys

from facedown import catalog

# With each game's own options, these run all the kernels that a move or a hint can need.
OTHER_OPTIONS = [("seabattle", '{"preset": "western"}'), ("pigtail", '{"ranks": 3}')]


def prepare_experts():
    """A process for each, as Numba compiles on one core. Once compiled, it takes seconds."""
    wanted = [(name, "{}") for name in catalog.GAMES] + OTHER_OPTIONS
    command = [sys.executable, "-m", "facedown.tables.workshop"]
    for process in [subprocess.Popen([*command, *each]) for each in wanted]:
        process.wait()  # An expert that fails here fails its own tests, which say more.


if __name__ == "__main__":
    prepare_experts()
