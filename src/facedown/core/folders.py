"""Where a user's own files live."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """`FACEDOWN_HOME`, or the system's usual place. It may not exist yet."""
    chosen = os.environ.get("FACEDOWN_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("facedown", appauthor=False)
