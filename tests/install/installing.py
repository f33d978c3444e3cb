"""Facedown as a user has it: built, installed alone, and run far from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

ROOT = Path(__file__).parent.parent.parent
PACKAGE = ROOT / "src" / "facedown"
_PROGRAMS = "Scripts" if sys.platform == "win32" else "bin"


def uv(*arguments, **variables):
    environment = os.environ | {"UV_COMPILE_BYTECODE": "0", "UV_SYSTEM_CERTS": "1"} | variables
    command = [find_uv_bin(), *arguments]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


def build(folder):
    """The source distribution, and from that the wheel."""
    uv("build", "--no-build-isolation", "--python", sys.executable, "--out-dir", folder)
    (wheel,) = folder.glob("*.whl")
    return wheel


def install(wheel, folder):
    """The dependencies are the locked ones, as uv has those in its cache."""
    flags = ("--locked", "--no-dev", "--no-install-project", "--no-build")
    uv("sync", *flags, "--python", sys.executable, UV_PROJECT_ENVIRONMENT=str(folder))
    uv("pip", "install", "--no-index", "--python", folder, wheel)


def lend_kernels(folder):
    """Numba takes a kernel only if its source is the same to the byte, and else compiles it."""
    (installed,) = folder.glob("**/site-packages/facedown")
    for file in PACKAGE.rglob("*.nb[ic]"):
        copy = installed / file.relative_to(PACKAGE)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


class Installed:
    """Nothing is on its path but the environment's own programs: no Node, Graphviz or compiler."""

    def __init__(self, folder, home):
        self.home = home
        self.program, self.python = (folder / _PROGRAMS / name for name in ("facedown", "python"))
        kept = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
        places = dict.fromkeys(("HOME", "USERPROFILE", "FACEDOWN_HOME"), str(home))
        self.environment = {"PATH": str(folder / _PROGRAMS), "LANG": "C.UTF-8", **places, **kept}

    def run(self, *command, typed="", folder=None):
        done = subprocess.run(
            command,
            input=typed,
            cwd=folder or self.home,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def __call__(self, *arguments, **options):
        return self.run(self.program, *arguments, **options)
