"""Who plays whom next, as a pure function of the students who are waiting."""

from collections.abc import Iterable
from typing import NamedTuple

NEAR = 2  # Points. Students this close are paired at once.
ANYONE_AFTER = 5.0  # Seconds of waiting, after which any opponent will do.
COMPUTER_AFTER = 10.0


class Waiting(NamedTuple):
    id: str
    points: int = 0
    balance: int = 0  # Games in the first seat, less games in the second.
    last_opponent: str | None = None
    waited: float = 0


Pair = tuple[str | None, str | None]  # By seat. None is the computer.


def pair(waiting: Iterable[Waiting], *, others_playing: bool) -> list[Pair]:
    """The games to start now. Whoever has waited longest gets the nearest opponent.

    Two students meet twice in a row only if there is nobody else, waiting or playing.

    >>> pair([Waiting("a", 4, balance=1), Waiting("b", 0), Waiting("c", 4)], others_playing=False)
    [('c', 'a')]
    """
    queue = sorted(waiting, key=lambda student: -student.waited)
    may_repeat = len(queue) == 2 and not others_playing
    pairs: list[Pair] = []
    while queue:
        student = queue.pop(0)
        candidates = (
            other
            for other in queue
            if may_repeat or (_is_near(student, other) and not _just_met(student, other))
        )
        opponent = min(candidates, key=lambda other: _mismatch(student, other), default=None)
        if opponent:
            queue.remove(opponent)
            first, second = sorted((student, opponent), key=lambda each: each.balance)
            pairs.append((first.id, second.id))
        elif student.waited >= COMPUTER_AFTER:
            pairs.append((student.id, None) if student.balance <= 0 else (None, student.id))
    return pairs


def _is_near(student: Waiting, other: Waiting) -> bool:
    return student.waited >= ANYONE_AFTER or abs(student.points - other.points) <= NEAR


def _just_met(student: Waiting, other: Waiting) -> bool:
    return student.last_opponent == other.id or other.last_opponent == student.id


def _mismatch(student: Waiting, other: Waiting) -> tuple[int, int]:
    """The gap in points, and then how far both are owed the same seat."""
    return abs(student.points - other.points), abs(student.balance + other.balance)
