"""The codes by which students join a class."""

import secrets

from facedown.text import fold

# As in RFC 8628: no digits to take for letters, and no vowels to spell a word.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


def generate() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(2))


def tidy(typed: str) -> str:
    """A code as it is stored, whatever its case, width, spaces and dashes."""
    letters = "".join(char for char in fold(typed).upper() if char.isascii() and char.isalnum())
    return f"{letters[:4]}-{letters[4:]}"
