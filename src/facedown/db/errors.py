"""The ways in which a read or a write can fail."""

from sqlalchemy.exc import DBAPIError, IntegrityError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

_DEADLOCK = "40P01"  # PostgreSQL's SQLSTATE code.


class StoreFailure(Exception):
    """The database did not do what was asked. A write is all or nothing."""


class Conflict(StoreFailure):
    """A concurrent write came first: it broke a constraint for this one, or caused a deadlock."""


class NoConnection(StoreFailure):
    """The database cannot be reached. The message may name its address, so players never see it."""


class UnknownOutcome(StoreFailure):
    """The connection was lost during the commit, which may have succeeded or may yet succeed."""


def as_store_failure(error: Exception) -> StoreFailure:
    """Classifies an error by its type and its code, as its words differ by version and language."""
    if isinstance(error, StoreFailure):
        return error
    kind = NoConnection if isinstance(error, PoolTimeout) else StoreFailure
    if isinstance(error, DBAPIError):
        # SQLite's errors have no such attribute. For psycopg, None means that no server answered.
        code = getattr(error.orig, "sqlstate", "")
        if isinstance(error, IntegrityError) or code == _DEADLOCK:
            kind = Conflict
        elif error.connection_invalidated or (isinstance(error, OperationalError) and code is None):
            kind = NoConnection
    return kind(cause_of(error))


def not_attempted(failure: StoreFailure) -> StoreFailure:
    """The failure of a write that is given up because the one ahead of it timed out."""
    is_cut_off = isinstance(failure, NoConnection | UnknownOutcome)
    return (NoConnection if is_cut_off else StoreFailure)(str(failure))


def cause_of(error: Exception) -> str:
    """The driver's own words, without the statement and its values."""
    words = str(error.orig if isinstance(error, DBAPIError) else error)
    return words.strip().partition("\n")[0].rstrip(".") or type(error).__name__
