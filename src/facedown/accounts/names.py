"""Checks and normalises players' names and student ids."""

import unicodedata

from facedown.errors import BadInput
from facedown.i18n import _
from facedown.text import printable

LONGEST_NAME = 64
LONGEST_ID = 64


def read_name(text: str) -> str:
    name = text.strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadInput(_("A name must have from 1 to {most} characters.").format(most=LONGEST_NAME))
    if printable(name) != name:
        raise BadInput(_("A name cannot hold line breaks or control characters."))
    return name


def tidy_id(text: str) -> str:
    """A student id as it is stored, whether it was typed in full-width digits or pasted."""
    visible = (char for char in text if unicodedata.category(char) != "Cf")
    return printable(unicodedata.normalize("NFKC", "".join(visible)).strip())
