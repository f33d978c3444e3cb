"""Why a request at a table is refused, beyond what the rules refuse."""

from facedown.core.errors import BadInput


class UnknownToken(BadInput):
    """The caller is nobody that we know."""


class NoSuchTable(BadInput):
    """No table has this id."""


class Forbidden(BadInput):
    """This needs a seat at the table, and the caller has none."""


class NoHints(BadInput):
    """The table does not allow hints."""


class InvalidState(BadInput):
    """The request is too early or too late for the table as it stands."""


class DamagedTable(BadInput):
    """What is stored for this table is not a game that the rules allow."""


class WrongPassword(BadInput):
    """No account has this student id and this password."""


class RateLimited(BadInput):
    """A limit on how often or how many was reached."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after
