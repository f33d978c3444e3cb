"""What can be wrong with input. Every message is a full sentence that a player can act on."""


class BadInput(Exception):
    """Input was refused and nothing changed."""


class BadOptions(BadInput):
    """No game can be played with this name or these options."""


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
