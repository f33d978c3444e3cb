"""Catalogues are shipped as text, and compiled on first use: Babel is too slow for every start."""

import gettext
import io
import os
import struct
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from facedown.system import data_folder

if TYPE_CHECKING:
    from babel.messages import Catalog


def load(source: Path) -> gettext.GNUTranslations:
    """The compiled form is kept beside the source or, if that is read-only, in the data folder."""
    name = f"{source.stem}-{zlib.crc32(source.read_bytes()):08x}.mo"
    fallback = data_folder() / "catalogues" / source.parent.name
    places = (source.parent / "__pycache__" / name, fallback / name)
    for place in places:
        with suppress(OSError, ValueError, LookupError, struct.error), place.open("rb") as file:
            return gettext.GNUTranslations(file)

    from babel.messages.mofile import write_mo

    compiled = io.BytesIO()
    write_mo(compiled, read_finished(source))
    for place in places:
        with suppress(OSError):
            _keep(compiled.getvalue(), place, replacing=f"{source.stem}-*.mo")
            break
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def read_finished(source: Path) -> "Catalog":
    """Only the messages that are wholly translated. The others stay English."""
    from babel.messages.pofile import read_po

    with source.open("rb") as file:
        catalogue = read_po(file)
    for message in list(catalogue):
        forms = [message.string] if isinstance(message.string, str) else message.string
        if message.id and (message.fuzzy or not forms or not all(forms)):
            catalogue.delete(message.id, message.context)
    return catalogue


def _keep(compiled: bytes, place: Path, *, replacing: str) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    for old in place.parent.glob(replacing):
        old.unlink(missing_ok=True)
    draft = place.with_suffix(f".{os.getpid()}")  # Another process must not read half of it.
    draft.write_bytes(compiled)
    draft.replace(place)
