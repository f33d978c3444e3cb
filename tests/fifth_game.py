"""Does what the student's guide says, in a copy of the package."""

import re
import shutil
from pathlib import Path

import facedown

PACKAGE = Path(facedown.__file__).parent
GUIDE = (Path(__file__).parent.parent / "docs" / "guide.md").read_text("utf-8")
# A block of code whose first line is a comment that names its file.
_FILE = re.compile(r"```\w+\n\S+ (\S+whichhand/\S+)[^\n]*\n(.*?)```", re.DOTALL)


def install_fifth_game(folder, monkeypatch):
    """From now on, processes that the test starts run the copy."""
    copy = shutil.copytree(PACKAGE, folder / "src" / "facedown")
    for name, code in _FILE.findall(GUIDE):
        (copy / name).parent.mkdir(exist_ok=True)
        (copy / name).write_text(code, "utf-8")
    catalog = copy / "catalog.py"
    catalog.write_text(catalog.read_text().replace("GAMES = (\n", 'GAMES = (\n    "whichhand",\n'))
    monkeypatch.setenv("PYTHONPATH", str(copy.parent))
