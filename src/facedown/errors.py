"""Errors in input. Every message is a full sentence that a player can act on."""


class BadInput(Exception):
    """Input was refused and nothing changed."""


class BadOptions(BadInput):
    """No game can be played with this name or these options."""


class UnknownGame(BadOptions):
    """No game of this name is built in, installed or loaded."""


class BadGame(BadInput):
    """A game's file or package cannot be loaded."""


class OtherRules(BadInput):
    """Something was played under another version of its game's rules."""


class BadRecord(BadInput):
    """A record is damaged, or breaks the rules."""


class BadPosition(BadInput):
    """A view from outside is malformed, or cannot occur in play."""


class UnreadableMove(BadInput):
    """The text is not a move of this game."""


class IllegalMove(BadInput):
    """The text is a move, but the rules do not allow it here."""


class OutOfTurn(IllegalMove):
    """The seat is not to move, or the game is over."""


class UnknownToken(BadInput):
    """The token is missing, unknown or expired."""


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


class SuspendedTable(DamagedTable):
    """The table's game is not loaded, or has other rules now. It goes on when they are back."""


class WrongPassword(BadInput):
    """No account has this student id and this password."""


class RateLimited(BadInput):
    """A limit on how often or how many was reached."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after
