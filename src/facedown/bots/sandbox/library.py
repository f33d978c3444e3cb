"""Builds the copy of Facedown that a confined bot imports: the rules, without any agent."""

import ast
import shutil
import sys
import tempfile
import threading
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path

from facedown import registry
from facedown.bots.sandbox import reaper

PACKAGE = Path(__file__).parents[2]

# `cache` lets two first calls overlap, and the copy that it then drops would be deleted in use.
_BUILDING = threading.Lock()
_SHARED = (
    *("__init__.py", "_api.py", "registry.py", "game_loader.py", "game_files.py"),
    "games/__init__.py",
    *("errors.py", "files.py", "jsonl.py", "system.py", "text.py"),
    *("engine/*.py", "kit/*.py", "i18n/*.py", "spreadsheets/*.py", "envs/*.py"),
    *("solver/encoding.py", "solver/survey.py"),  # For the environments. Neither plays.
    # For `check-game`, which checks each submitted game in the sandbox.
    *("testing/*.py", "locale/*.po"),
    *(f"inspector/{name}.py" for name in ("__init__", "checks", "describe", "schemas")),
)
_SPEC = """\
from facedown.engine.spec import GameSpec
from {game.__module__} import {game.__name__}

GAME = GameSpec({game.__name__}, encoding={spec.encoding!r})
"""


def library() -> Path:
    """A folder for `PYTHONPATH`. It is made once, and lasts as long as this process."""
    with _BUILDING:
        return Path(_built().name)


@cache
def _built() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix="facedown-library-", ignore_cleanup_errors=True)
    reaper.expect(Path(folder.name))
    copy = Path(folder.name, PACKAGE.name)
    files = [file for pattern in _SHARED for file in PACKAGE.glob(pattern)]
    for name in registry.GAMES:
        spec, home = registry.spec(name), PACKAGE / "games" / name
        rules = Path(sys.modules[spec.game.__module__].__file__ or "")
        for module in _with_imports([rules, *home.glob("encoding.py")], home):
            files += home.glob(f"{module.stem}.*")  # With its data, as bestiary.py has a .csv.
        (copy / "games" / name).mkdir(parents=True)
        source = _SPEC.format(spec=spec, game=spec.game)
        (copy / "games" / name / "__init__.py").write_text(source, "utf-8")
    _copy(Path(__file__).with_name("no_agents.py"), copy / "solver" / "__init__.py")
    for file in files:
        _copy(file, copy / file.relative_to(PACKAGE))
    return folder


def _with_imports(modules: list[Path], home: Path) -> list[Path]:
    """These modules, and those beside them that they need. Whatever is not needed is left out."""
    package = ".".join(home.relative_to(PACKAGE.parent).parts)
    beside = {f"{package}.{file.stem}": file for file in home.glob("*.py")}
    for module in modules:
        for node in ast.walk(ast.parse(module.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                names = [str(node.module), *(f"{node.module}.{x.name}" for x in node.names)]
                modules += [beside[x] for x in names if x in beside and beside[x] not in modules]
    return modules


def _copy(file: Path, target: Path) -> None:
    """With its bytecode, or every start of a bot would compile it again."""
    bytecode = Path(cache_from_source(str(file)))
    (target.parent / "__pycache__").mkdir(parents=True, exist_ok=True)
    shutil.copy2(file, target)
    if bytecode.is_file():
        shutil.copyfile(bytecode, target.parent / "__pycache__" / bytecode.name)
