"""Passwords: made up, hashed and checked, always away from the event loop."""

import asyncio
import os
import secrets
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from facedown.errors import BadInput
from facedown.i18n import _

SHORTEST = 8
LONGEST = 256
# OWASP's argon2id: 19 MiB, two passes, one lane.
HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)

# The threads bound the memory that hashing takes, and leave a core for the moves.
_POOL = ThreadPoolExecutor(max(1, min(4, (os.cpu_count() or 1) - 1)), "facedown-password")
_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # None that looks like a digit on paper.


def generate() -> str:
    """54 bits as three groups of letters, which no spreadsheet takes for a number or a date."""
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))


def require_fit(password: str) -> None:
    if not SHORTEST <= len(password) <= LONGEST:
        message = _("A password must have from {least} to {most} characters.")
        raise BadInput(message.format(least=SHORTEST, most=LONGEST))


async def hashed(password: str) -> str:
    return await asyncio.get_running_loop().run_in_executor(_POOL, HASHER.hash, _bytes(password))


async def matches(password: str, stored: str | None) -> bool:
    """With no stored hash it takes as long to say no, so that time tells nobody who is listed."""
    if stored is None:
        await hashed(password)
        return False
    loop = asyncio.get_running_loop()
    try:
        return await loop.run_in_executor(_POOL, HASHER.verify, stored, _bytes(password))
    except (VerificationError, InvalidHashError):
        return False


def _bytes(password: str) -> bytes:
    # An input method may type the same password in full-width letters.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
