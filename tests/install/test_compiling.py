"""Where compiled kernels are kept, and that each is compiled once."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import sys
from facedown.jit import kernel

@kernel(fastmath=True)
def double(number):
    return 2 * number

@kernel
def quadruple(number):
    return double(double(number))

print("ready", flush=True)
sys.stdin.read()
print(quadruple(3), "loaded" if quadruple.stats.cache_hits else "compiled")
"""


@pytest.fixture
def run_together(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM, "utf-8")
    environment = {key: value for key, value in os.environ.items() if "NUMBA" not in key}
    environment |= dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path / "home"))

    def run(count):
        command = [sys.executable, tmp_path / "program.py"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        processes = [subprocess.Popen(command, env=environment, **pipes) for _ in range(count)]
        assert [process.stdout.readline() for process in processes] == ["ready\n"] * count
        for process in processes:
            process.stdin.close()
        said = []
        for process in processes:
            with process:
                said.append(process.stdout.read().strip())
        return sorted(said)

    return run


def forbid(folder):
    """A file in its place stops root too, as permissions would not."""
    folder.touch()


def test_of_two_processes_one_compiles_and_the_other_loads(run_together):
    assert run_together(2) == ["12 compiled", "12 loaded"]


@pytest.mark.skipif(sys.platform == "win32", reason="Its cache folder cannot be redirected.")
def test_a_read_only_install_keeps_kernels_in_the_users_folder(run_together, tmp_path):
    forbid(tmp_path / "__pycache__")
    assert run_together(1) == ["12 compiled"]
    assert list((tmp_path / "home").rglob("*quadruple*.nbc"))


def test_kernels_run_though_no_folder_can_be_written(run_together, tmp_path):
    forbid(tmp_path / "__pycache__")
    forbid(tmp_path / "home")
    assert run_together(1) == ["12 compiled"]
