"""The source imports only what is declared, and its files can be checked out on any system."""

import ast
import re
import sys
import tomllib
from functools import cache
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.install.installing import PACKAGE, ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
# The parts that may import an extra, or a tool that only developers have.
ONLY_IN = {
    "distributed": "tournaments/",
    "gymnasium": "envs/",
    "pettingzoo": "envs/",
    "psycopg": "db/",
}
REFUSED_BY_WINDOWS = re.compile(r'[<>:"\\|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)


@cache
def calls_and_imports(file):
    nodes = ast.walk(ast.parse(file.read_bytes()))
    return [node for node in nodes if isinstance(node, ast.Call | ast.Import | ast.ImportFrom)]


def imports(file):
    for node in calls_and_imports(file):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_imported_package_is_declared():
    declared = {canonicalize_name(Requirement(line).name) for line in PROJECT["dependencies"]}
    allowed = {"facedown", *sys.stdlib_module_names}
    for module, providers in packages_distributions().items():
        if declared.intersection(map(canonicalize_name, providers)):
            allowed.add(module)
    files = {file.relative_to(PACKAGE).as_posix(): file for file in PACKAGE.rglob("*.py")}
    undeclared = {
        (name, module)
        for name, file in files.items()
        for module in imports(file)
        if module not in allowed and not name.startswith(ONLY_IN.get(module, ()))
    }
    assert not undeclared


def test_no_text_file_is_read_or_written_in_the_systems_own_encoding():
    """Ruff has this rule too, but only where it can tell that an object is a path."""
    place_of_encoding = {"read_text": 1, "write_text": 2}
    unspecified = [
        f"{file}:{node.lineno}"
        for file in [*PACKAGE.rglob("*.py"), ROOT / "dev"]
        for node in calls_and_imports(file)
        if isinstance(node, ast.Call)
        and len(node.args) < place_of_encoding.get(getattr(node.func, "attr", None), 0)
        and "encoding" not in [keyword.arg for keyword in node.keywords]
    ]
    assert not unspecified


def test_windows_and_macos_accept_every_files_name():
    folders = (ROOT / name for name in ("src", "tests", "docs", "examples", "benchmarks"))
    paths = [path for folder in folders for path in folder.rglob("*")]
    paths = [path for path in paths if "__pycache__" not in path.parts]
    assert not [path for path in paths if REFUSED_BY_WINDOWS.search(path.name)]
    assert len({str(path).casefold() for path in paths}) == len(paths)
