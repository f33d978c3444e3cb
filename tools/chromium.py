"""Finds the browser for the browser tests and the screenshots."""

import os
import shutil


def find_chromium() -> str | None:
    """None leaves it to Playwright's own download."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    installed = map(shutil.which, names)
    return os.environ.get("FACEDOWN_CHROMIUM") or next(filter(None, installed), None)
