"""Reads and runs a game's file, with the modules that it imports from its own folder.

The code is read once and run from memory. So a worker process can be sent the very code that its
parent runs, even if the file has been edited since, or the worker is on another machine.
"""

import ast
import builtins
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Self

_DIGEST_LENGTH = 12
_DATA_SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".jsonl", ".toml", ".yaml", ".yml", ".xml")


class GameFile(NamedTuple):
    path: Path
    # By module name. The game's own file is the empty name, and a bare folder has no source.
    modules: dict[str, tuple[Path, bytes]]
    data: tuple[bytes, ...]  # See `data_hashes`.

    @classmethod
    def read(cls, path: Path) -> Self:
        modules = {"": (path, path.read_bytes())}
        unread = [""]
        for name in unread:
            place, source = modules[name]
            package = place.parent.relative_to(path.parent).parts
            for imported in _imports(ast.parse(source, place), package):
                if imported not in modules and (found := _find(path.parent, imported)):
                    modules[imported] = found
                    unread.append(imported)
        return cls(path, modules, data_hashes([x for _name, x in sorted(modules.items())]))

    @property
    def paths(self) -> tuple[Path, ...]:
        return tuple(place for place, _source in self.modules.values())

    @property
    def sources(self) -> list[bytes]:
        return [source for _name, (_place, source) in sorted(self.modules.items())]

    @property
    def digest(self) -> str:
        return digest(self.sources, self.data)

    def run(self) -> ModuleType:
        """Its modules go into a package of their own, so two games may each have a `rules.py`."""
        importer = _Importer(self)
        sys.meta_path.insert(0, importer)  # It stays, for imports inside functions.
        return import_module(importer.package)


def package_digest(files: Iterable[Path]) -> str:
    modules = [(file, file.read_bytes()) for file in files]
    return digest((source for _file, source in modules), data_hashes(modules))


def data_hashes(modules: Sequence[tuple[Path, bytes]]) -> tuple[bytes, ...]:
    """A hash of each data file that a string in the code names, as a list of words may be.

    Other files do not count, since records and exports are often saved beside a game.
    """
    texts = {
        node.value
        for _place, source in modules
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    names = sorted(x.lstrip("/") for x in texts if x.lower().endswith(_DATA_SUFFIXES))
    if not names:
        return ()
    folders = list(dict.fromkeys(place.parent for place, _source in modules))
    # For a path that is put together, such as `here / "data" / "words.txt"`.
    folders += [x for top in folders for x in sorted(top.iterdir()) if x.name in texts]
    files = (folder / name for folder in folders for name in names)
    return tuple(
        sha256(file.read_bytes().replace(b"\r\n", b"\n")).digest()
        for file in files
        if os.path.isfile(file)  # noqa: PTH113  Path.is_file raises if the name is too long.
    )


def digest(sources: Iterable[bytes], data: Iterable[bytes] = ()) -> str:
    """A hash of what the code does, whatever its comments, docstrings and layout.

    `ast.dump` will not do, as each Python version adds empty fields to it.
    """
    hashed = sha256(b"".join(data))
    for source in sources:
        nodes: list[ast.AST] = [ast.parse(source)]
        for node in nodes:
            hashed.update(f"\n{type(node).__name__}".encode())
            for field, value in sorted(ast.iter_fields(node)):
                items = value if isinstance(value, list) else [] if value is None else [value]
                for item in items:
                    if not isinstance(item, ast.AST):
                        hashed.update(f" {field}={item!a}".encode())
                    elif not _has_no_effect(item, node):
                        hashed.update(f" {field}".encode())
                        nodes.append(item)
    return hashed.hexdigest()[:_DIGEST_LENGTH]


def _has_no_effect(node: ast.AST, parent: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Constant(str())):  # A docstring.
            return True
        case ast.Constant(""):  # Some Python versions put these into f-strings.
            return isinstance(parent, ast.JoinedStr)
    return False


def _imports(tree: ast.AST, package: tuple[str, ...]) -> Iterator[str]:
    """Each name that may be a module which the code imports, and each package above it."""
    for node in ast.walk(tree):
        names: list[list[str]] = []
        if isinstance(node, ast.Import):
            names = [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            above = package[: len(package) + 1 - node.level] if node.level else ()
            module = node.module.split(".") if node.module else []
            names = [[*above, *module, alias.name] for alias in node.names]
        for parts in names:
            # A stray `random.py` in the folder must not take the place of Python's.
            if parts[0] not in sys.stdlib_module_names and parts[0] != "facedown":
                yield from (".".join(parts[: end + 1]) for end in range(len(parts)))


def _find(folder: Path, module: str) -> tuple[Path, bytes] | None:
    place = folder.joinpath(*module.split("."))
    for file in (place / "__init__.py", place.with_suffix(".py")):
        if file.is_file():
            return file, file.read_bytes()
    return (place / "__init__.py", b"") if any(place.glob("*.py")) else None


class _Importer:
    """A finder and loader, in the sense of `importlib`, for one game's modules."""

    def __init__(self, file: GameFile) -> None:
        self._modules = file.modules
        self.package = f"facedown_game_{sha256(ascii(file).encode()).hexdigest()[:_DIGEST_LENGTH]}"

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _dot, module = name.partition(".")
        if package != self.package or module not in self._modules:
            return None
        place = self._modules[module][0]
        is_package = not module or place.name == "__init__.py"
        loader: Any = self
        spec = ModuleSpec(name, loader, origin=str(place), is_package=is_package)
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        place, source = self._modules[module.__name__.partition(".")[2]]
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        exec(compile(source, place, "exec"), vars(module))

    def _import(
        self,
        name: str,
        globals: dict[str, object] | None = None,
        locals: dict[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        """Reads `import rules` as `from . import rules`, if that is one of the game's modules."""
        if level == 0 and name.partition(".")[0] in self._modules:
            globals, level = {"__package__": self.package}, 1
        return __import__(name, globals, locals, fromlist, level)
