"""Runs the page's unit tests, which are written for `node --test`."""

import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda file: file.name
)
def test_node_passes(file):
    done = subprocess.run(["node", "--test", file], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
