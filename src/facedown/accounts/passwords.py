"""Generates, hashes and checks passwords. Hashing is slow, so it runs in a thread pool."""

import secrets
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from facedown import jobs
from facedown.errors import BadInput
from facedown.i18n import _

SHORTEST = 8
LONGEST = 256
# OWASP's recommended settings for argon2id: 19 MiB, two passes, one lane.
HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)

_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # Without i, l and o, which look like digits.


def generate() -> str:
    """54 bits as three groups of letters, which no spreadsheet takes for a number or a date."""
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))


def require_fit(password: str) -> None:
    if not SHORTEST <= len(password) <= LONGEST:
        message = _("A password must have from {least} to {most} characters.")
        raise BadInput(message.format(least=SHORTEST, most=LONGEST))


async def hashed(password: str) -> str:
    return await jobs.PASSWORDS.run(HASHER.hash, _bytes(password))


async def matches(password: str, stored: str | None) -> bool:
    """With no stored hash it takes just as long, so timing does not show which accounts exist."""
    if stored is None:
        await hashed(password)
        return False
    try:
        return await jobs.PASSWORDS.run(HASHER.verify, stored, _bytes(password))
    except (VerificationError, InvalidHashError):
        return False


def _bytes(password: str) -> bytes:
    # An input method may type the same password in full-width letters.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
