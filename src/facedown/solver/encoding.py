"""Observations and actions for any game that lists its legal moves, made from a survey of it."""

from zlib import crc32

import numpy as np

from facedown.engine.encoding import Encoding, Mask, Observation, Parts
from facedown.engine.game import AnyGame
from facedown.engine.turn import SEATS, Seat
from facedown.jsonl import Json
from facedown.solver.survey import Field, Leaf, leaves, natural_order, survey

_MOST_VALUES = 64  # Of a field that is one-hot.
_MOST_NUMBERS = 4096  # In an observation, before the checksum.
_CHECKSUM_BITS = np.arange(32)


class GeneralEncoding(Encoding[AnyGame, Json]):
    """An action is a move. An observation is the seat and then each field of the view, one-hot.

    A field with many numbers is scaled instead. Whatever else has no place of its own goes into
    a checksum at the end, so that views that differ in it still look different.
    """

    def __init__(self, game: AnyGame) -> None:
        super().__init__(game)
        found = survey(game)
        self.stake = found.stake
        self._numbers = {x: at for at, x in enumerate(sorted(found.moves, key=natural_order))}
        self.actions = max(len(self._numbers), 1)
        self._one_hot: dict[tuple[Field, Leaf], int] = {}
        self._scaled: dict[Field, tuple[int, float, float]] = {}  # Its place, lowest and highest.
        self._size, self._has_checksum = len(SEATS), not found.is_complete
        for field in sorted(found.values, key=lambda field: [*map(natural_order, field)]):
            self._add(field, found.values[field])
        self.shape = (self._size + self._has_checksum * len(_CHECKSUM_BITS),)

    def _add(self, field: Field, values: set[Leaf]) -> None:
        numbers = sorted(x for x in values if not isinstance(x, str))
        texts = sorted((x for x in values if isinstance(x, str)), key=natural_order)
        is_scaled = len(numbers) > _MOST_VALUES
        one_hot: list[Leaf] = [*texts] if is_scaled else [*numbers, *texts]
        width = len(one_hot) + 2 * is_scaled
        if len(texts) > _MOST_VALUES or self._size + width > _MOST_NUMBERS:
            self._has_checksum = True
            return
        self._one_hot |= {(field, x): at for at, x in enumerate(one_hot, self._size)}
        if is_scaled:
            self._scaled[field] = (self._size + len(one_hot), numbers[0], numbers[-1])
        self._size += width

    def observe(self, view: Json, seat: Seat, parts: Parts) -> Observation:
        observation, rest = np.zeros(self.shape, np.float32), []
        observation[seat] = 1
        for field, value in leaves(view):
            if (field, value) in self._one_hot:
                observation[self._one_hot[field, value]] = 1
                continue
            if field in self._scaled and not isinstance(value, str):
                at, low, high = self._scaled[field]
                observation[at : at + 2] = 1, min(max((value - low) / (high - low), 0), 1)
                if low <= value <= high:
                    continue
            rest.append(repr((field, value)))
        if rest and self._has_checksum:
            observation[self._size :] = crc32("".join(sorted(rest)).encode()) >> _CHECKSUM_BITS & 1
        return observation

    def mask(self, view: Json, parts: Parts) -> Mask:
        mask = np.zeros(self.actions, np.int8)
        mask[list(self._moves(view))] = 1
        return mask

    def spell(self, view: Json, parts: Parts) -> str:
        return self._moves(view)[parts[0]]

    def _moves(self, view: Json) -> dict[int, str]:
        """The legal moves by action. One that the survey missed borrows an action that is free."""
        legal = self.game.legal(view) or []
        moves = {self._numbers[move]: move for move in legal if move in self._numbers}
        missed = sorted(set(legal) - self._numbers.keys(), key=natural_order)
        free = (action for action in range(self.actions) if action not in moves)
        return moves | dict(zip(free, missed, strict=False))


ENCODING = GeneralEncoding
