"""How a read or a write can fail."""

from sqlalchemy.exc import DBAPIError


class StoreFailure(Exception):
    """The database did not do what was asked. A write is all or nothing."""


class Conflict(StoreFailure):
    """Another writer got there first."""


class UnknownOutcome(StoreFailure):
    """The connection was lost during the commit, so the write may have landed, or may yet land."""


def cause_of(error: Exception) -> str:
    """The driver's own words, without the statement and its values."""
    words = str(error.orig if isinstance(error, DBAPIError) else error)
    return words.strip().partition("\n")[0].rstrip(".") or type(error).__name__
