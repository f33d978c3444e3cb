"""A player's mean loss a move. It has no luck in it, so it needs far fewer games than a score."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from facedown import catalog
from facedown.bots.evidence import mean_and_margin
from facedown.coach.situations import MoveContext, move_contexts
from facedown.core.record import RESIGN, Move, Record
from facedown.core.turn import Seat


class MeanLoss(NamedTuple):
    mean: float
    margin: float  # Half of its 95% interval.
    moves: int  # How many were judged.
    exact: bool


class Sample:
    """At most `size` of one player's moves, each as likely as any other to be among them."""

    def __init__(self, size: int, rng: Random) -> None:
        self._size = size
        self._rng = rng
        self._seen = 0
        self._kept: list[tuple[int, int, Record]] = []  # A move's game, its place, and the record.
        self._games = 0

    def add(self, record: Record, seat: Seat) -> None:
        self._games += 1
        moves = (entry for entry in record.entries if isinstance(entry, Move))
        for place, move in enumerate(moves):
            if move.seat != seat or move.move == RESIGN:
                continue
            self._seen += 1
            if len(self._kept) < self._size:
                self._kept.append((self._games, place, record))
            elif (slot := self._rng.randrange(self._seen)) < self._size:
                self._kept[slot] = (self._games, place, record)

    def judge(self, progress: Callable[[int, int], None]) -> MeanLoss | None:
        """None if fewer than two of the moves can be judged."""
        verdicts = []
        current, played = 0, list[MoveContext]()
        for done, (game, place, record) in enumerate(sorted(self._kept, key=lambda x: x[:2])):
            if game != current:
                current, played = game, move_contexts(record)
            context = played[place]
            verdicts.append(catalog.coach(record.game).judge(context.scene, context.move))
            progress(done + 1, len(self._kept))
        losses = [verdict.loss for verdict in verdicts if verdict.loss is not None]
        if len(losses) < 2:
            return None
        return MeanLoss(*mean_and_margin(losses), len(losses), all(x.exact for x in verdicts))
