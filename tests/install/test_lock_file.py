"""The locked packages install without a compiler on every system that a school is likely to own."""

import sys

import pytest

from tests.install.installing import uv

SYSTEMS = [
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_locked_package_has_a_wheel(system, tmp_path):
    """With `--no-build`, uv fails on a package that has only its source for this system."""
    if system == "x86_64-apple-darwin" and sys.version_info >= (3, 14):
        pytest.skip("Numba has no build for this Python on an Intel Mac.")
    flags = "--frozen --dry-run --offline --no-build --no-dev --no-install-project --all-extras"
    target = ("--python", sys.executable, "--python-platform", system)
    uv("sync", *flags.split(), *target, UV_PROJECT_ENVIRONMENT=str(tmp_path / "venv"))
