"""The command `new-game`, which writes the kit's starter game under the user's name for it."""

import json
import os
import re
import shlex
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Annotated
from zlib import crc32

import typer

from facedown import registry
from facedown.errors import BadInput
from facedown.files import write_output
from facedown.game_loader import require_name
from facedown.i18n import _
from facedown.text import fold, label_of, printable, quote

_STARTER = Path(__file__).parents[1] / "kit" / "_starter.py"


def new_game(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help=_("What to call the game and its file."))
    ],
) -> None:
    folder, typed = os.path.split(name)
    stem = re.sub(r"(?i)\.py$", "", typed.strip())
    file = Path(folder, f"{stem}.py")
    _require_not_a_module(file)
    title = label_of(stem.replace("-", " ") if stem.islower() else stem)
    own = {'"fish_story"': _game_name(stem), '"Fish Story"': title}
    source = re.sub(
        "|".join(own),
        lambda found: json.dumps(own[found[0]], ensure_ascii=False),
        _STARTER.read_text("utf-8"),
    )
    with suppress(OSError):  # Writing the file then says what is wrong.
        file.parent.mkdir(parents=True, exist_ok=True)
    write_output(file, source.encode())

    print(_("{file} is a working game to make your own. Next:").format(file=printable(str(file))))
    path = os.path.join(os.curdir, file)  # noqa: PTH118  With ./ no name is taken for a flag.
    for command in ("play", "check-game", "solve", "serve --game"):
        print(f"    facedown {command} {printable(shlex.quote(path))}")


def _game_name(stem: str) -> str:
    """The name for records and links, which is ASCII: `Liar's Dice` becomes `liars_dice`."""
    letters = unicodedata.normalize("NFKD", fold(stem))
    letters = "".join(x for x in letters if x not in "'’" and not unicodedata.combining(x))
    words = re.findall(r"[^\W_]+", letters)
    if not words or printable(stem) != stem:
        raise BadInput(_("Give the game a name of letters or digits, such as my_game."))
    name = "_".join(words)
    if not name.isascii():  # A checksum keeps two such games apart on one server.
        name = f"game_{crc32(fold(stem).encode()):08x}"
    require_name(name)
    if name in registry.names():
        message = _("Another game is already called {name}. Give this one another name.")
        raise BadInput(message.format(name=quote(name)))
    return name


def _require_not_a_module(file: Path) -> None:
    """A script in the same folder, such as a bot, would import the game in the module's place."""
    from importlib.metadata import packages_distributions

    if file.stem in {"facedown", *sys.stdlib_module_names, *packages_distributions()}:
        message = _("Choose another name: {file} would hide the Python module of that name.")
        raise BadInput(message.format(file=quote(file.name)))
