from collections.abc import Sequence
from typing import TypeVar

from facedown.engine.turn import Seat

Secret = TypeVar("Secret")


def hide_others(by_seat: Sequence[Secret], seat: Seat | None) -> list[Secret | None]:
    """For a view: the seat's own secret, and None for the other's. A spectator sees neither.

    >>> hide_others(["K", "J"], 1), hide_others(["K", "J"], None)
    ([None, 'J'], [None, None])
    """
    return [secret if owner == seat else None for owner, secret in enumerate(by_seat)]
