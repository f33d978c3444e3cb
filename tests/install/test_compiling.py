"""Where compiled kernels are kept, that each is compiled once, and that none is used stale."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import sys
from facedown.jit import kernel
from facedown.jit.cache import compile_lock

@kernel(fastmath=True)
def double(number):
    return 2 * number

@kernel
def quadruple(number):
    return double(double(number))

print("ready", flush=True)
sys.stdin.read()
with compile_lock("program"):
    result = quadruple(3)
print(result, "loaded" if quadruple.stats.cache_hits else "compiled")
"""

SOLVER = """
import numba
from facedown.jit import kernel
from game.rules import Pair, STEP
from game.solver.steps import scale

@{decorator}
def total(pair):
    return scale(pair.first + pair.second) + STEP
"""
STEPS = """
from facedown.jit import kernel

@kernel
def scale(number):
    return {factor} * number
"""
PAIR = """
from collections import namedtuple
Pair = namedtuple("Pair", "first second")
"""
PLAY = """
from game.solver.search import Pair, total
print("ready", flush=True)
print(total(Pair(1, 2)), "loaded" if total.stats.cache_hits else "compiled")
"""


@pytest.fixture
def run_together(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM, "utf-8")
    environment = {key: value for key, value in os.environ.items() if "NUMBA" not in key}
    environment |= dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path / "home"))
    environment["PYTHONDONTWRITEBYTECODE"] = "1"  # Python misses an edit within the same second.

    def run(count, **variables):
        command = [sys.executable, tmp_path / "program.py"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        processes = [
            subprocess.Popen(command, env=environment | variables, **pipes) for _ in range(count)
        ]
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


def test_numba_cache_dir_holds_the_kernels_and_the_lock(run_together, tmp_path):
    assert run_together(1, NUMBA_CACHE_DIR=str(tmp_path / "chosen")) == ["12 compiled"]
    files = [*tmp_path.rglob("*.nb[ic]"), *tmp_path.rglob("*.lock")]
    assert {file.relative_to(tmp_path).parts[0] for file in files} == {"chosen"}


@pytest.fixture
def install(run_together, tmp_path):
    """Writes a small game over the last one, as `git pull` or pip does, and leaves its cache."""
    (tmp_path / "program.py").write_text(PLAY, "utf-8")
    (tmp_path / "game/solver").mkdir(parents=True)

    def write(decorator="kernel", factor=2, step=0, module="pairs"):
        for old in (tmp_path / "game").rglob("*.py"):
            old.unlink()
        files = {
            "__init__": "",
            module: PAIR,
            "rules": f"from game.{module} import Pair\nSTEP = {step}",
            "solver/search": SOLVER.format(decorator=decorator),
            "solver/steps": STEPS.format(factor=factor),
        }
        for name, text in files.items():
            (tmp_path / f"game/{name}.py").write_text(text, "utf-8")

    return write


def test_an_older_releases_cache_that_names_a_moved_module_is_removed_unread(
    install, run_together, tmp_path
):
    install(decorator="numba.njit(cache=True)", module="old_pairs")
    assert run_together(1) == ["6 compiled"]
    old = list(tmp_path.rglob("*.nb[ic]"))
    install()
    assert run_together(1) == ["6 compiled"]
    assert old
    assert not any(file.exists() for file in old)


def test_a_kernel_compiles_again_when_only_a_callee_or_a_constant_has_changed(
    install, run_together, tmp_path
):
    install()
    assert run_together(1) == ["6 compiled"]
    install(factor=3)
    assert run_together(1) == ["9 compiled"]
    install(factor=3, step=1)
    assert run_together(1) == ["10 compiled"]
    (tmp_path / "game/screen.py").write_text("# No kernel imports this.", "utf-8")
    assert run_together(1) == ["10 loaded"]
