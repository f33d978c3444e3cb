"""Compiles every expert's kernels, so that no test has to wait for that inside a timed request."""

from concurrent.futures import wait
from contextlib import closing

from facedown import registry
from facedown.jobs import ProcessPool
from facedown.warm_up.background import compile_expert

# With each game's presets, these run all the kernels that a move or a hint can need.
OTHER_OPTIONS = [("pigtail", {"ranks": 3})]


def prepare_experts():
    """A process for each, as Numba compiles on one core. Once compiled, it takes seconds."""
    wanted = [(name, None) for name in registry.GAMES] + OTHER_OPTIONS
    with closing(ProcessPool("compile", len(wanted))) as pool:
        # An expert that fails here fails its own tests, which say more.
        wait([pool.submit(compile_expert, *each) for each in wanted])


if __name__ == "__main__":
    prepare_experts()
