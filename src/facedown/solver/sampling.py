"""Monte Carlo CFR, for a game whose tree is too large: it learns from one sampled game at a time.

This is outcome sampling (Lanctot and others, 2009), with each move's mean payoff as a baseline
that lowers the variance (Schmid and others, 2019). Regrets are not divided by the chance of the
learner's own earlier moves, since in a long game a few samples would then outweigh all the rest.
"""

import math
from collections.abc import Callable
from operator import mul
from random import Random
from typing import NamedTuple

from facedown.engine.game import AnyGame
from facedown.engine.turn import Chance, Over, Seat
from facedown.solver.nodes import moves_at, payoff_at
from facedown.solver.policy import RARE, Choice, view_key
from facedown.solver.tree import DEEPEST, Forgetting, History

LONGEST_GAME = 1000  # Moves and chance outcomes. A game that is cut off there has the payoff 0.
_MOST_BYTES = 200_000_000  # For the table of views, by the two estimates below.
_BYTES_A_VIEW = 800
_BYTES_A_MOVE = 250
_MOST_EXPLORATION = 0.6
_EXPLORATIONS_A_GAME = 2
_VIEWS_CHECKED = 2000  # For forgetting.


class _Entry:
    """What has been learnt about one view."""

    __slots__ = ("means", "mix_sums", "moves", "regrets", "tries")

    def __init__(self, moves: list[str]) -> None:
        self.moves = moves
        self.regrets = [0.0] * len(moves)
        self.mix_sums = [0.0] * len(moves)
        self.means = [0.0] * len(moves)  # Of the mover's payoff.
        self.tries = [0] * len(moves)

    def choice(self, stake: float) -> Choice:
        """A move that was never tried is given the mean of the others."""
        usual = sum(map(mul, self.means, self.tries)) / max(1, sum(self.tries))
        values = [x if tried else usual for x, tried in zip(self.means, self.tries, strict=True)]
        mix = _proportional(self.mix_sums if any(self.mix_sums) else self.regrets)
        return _without_rare_mistakes(Choice(self.moves, mix, values, self.tries.copy()), stake)


class _Step(NamedTuple):
    seat: Seat
    entry: _Entry
    mix: list[float]
    played: int
    chance: float  # With which that move was drawn.


# Given the mover and its view's entry: its mix, and the chances with which to draw its move.
_Chooser = Callable[[Seat, _Entry], tuple[list[float], list[float]]]


class Sampler:
    """Its luck has a fixed seed, so the same number of games gives the same strategy."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.games = 0
        self.work = 0.0  # About one for each move or chance outcome.
        self.payoffs = math.inf, -math.inf
        self.forgetting: Forgetting | None = None  # The shortest example that was met.
        self._rng = Random(0)
        self._tables: tuple[dict[str, _Entry], ...] = ({}, {})
        self._bytes = 0
        self._decisions = 0
        self._first_met: dict[tuple[Seat, str], tuple[int, History]] = {}

    def learn(self) -> None:
        """Play one game in which one seat explores, and then update that seat's regrets."""
        self.games += 1
        learner = self.games % 2
        decisions = (self._decisions + 1) / self.games
        exploration = min(_MOST_EXPLORATION, _EXPLORATIONS_A_GAME / decisions)

        def choose(seat: Seat, entry: _Entry) -> tuple[list[float], list[float]]:
            mix = _proportional(entry.regrets)
            if seat != learner:
                return mix, mix
            return mix, [x + exploration * (1 / len(mix) - x) for x in mix]

        steps, payoff = self._play(choose, may_add=True)
        value = -payoff if learner else payoff
        for step in reversed(steps):
            if step.seat == learner:
                self._decisions += 1
                value = self._update(step, value)
            else:  # Later games count for more, in the average and in the regrets.
                pairs = zip(step.entry.mix_sums, step.mix, strict=True)
                step.entry.mix_sums = [total + self.games * x for total, x in pairs]

    def trial(self) -> float:
        """Seat 0's payoff in one game of the average strategy against itself."""

        def choose(seat: Seat, entry: _Entry) -> tuple[list[float], list[float]]:
            mix = entry.choice(self._stake).probabilities
            return mix, mix

        return self._play(choose, may_add=False)[1]

    def choices(self) -> tuple[dict[str, Choice], ...]:
        return tuple(
            {view: entry.choice(self._stake) for view, entry in table.items() if any(entry.tries)}
            for table in self._tables
        )

    @property
    def _stake(self) -> float:
        return (self.payoffs[1] - self.payoffs[0]) / 2

    def _update(self, step: _Step, after: float) -> float:
        """Given an estimate of the payoff after the move, return one of the payoff before it."""
        entry, played = step.entry, step.played
        values, surprise = entry.means.copy(), after - entry.means[played]
        values[played] += surprise / step.chance
        before: float = sum(map(mul, step.mix, values))
        pairs = zip(entry.regrets, values, strict=True)
        entry.regrets = [regret + self.games * (value - before) for regret, value in pairs]
        entry.tries[played] += 1
        entry.means[played] += surprise * 2 / (entry.tries[played] + 1)
        return before

    def _play(self, choose: _Chooser, *, may_add: bool) -> tuple[list[_Step], float]:
        game, rng, state = self.game, self._rng, self.game.start()
        steps: list[_Step] = []
        history: list[tuple[Seat | None, str]] = []
        memories = [0, 0]  # A hash of each seat's earlier views and moves.
        # One new view for each seat, so that the table fills with those that are met most.
        adding = [may_add and self._bytes < _MOST_BYTES] * 2
        turn = game.turn(state)
        while not isinstance(turn, Over) and len(history) < LONGEST_GAME:
            if isinstance(turn, Chance):
                seat, text = None, turn.draw(rng)
            else:
                seat = turn.seats[0]
                view = game.view(state, seat)
                key = view_key(view)
                self._check_memory(seat, key, memories[seat], history)
                entry = self._tables[seat].get(key)
                moves = moves_at(game, view) if entry is None else entry.moves
                if entry is None and adding[seat]:
                    adding[seat] = False
                    entry = self._tables[seat][key] = _Entry(moves)
                    self._bytes += len(key) + _BYTES_A_VIEW + _BYTES_A_MOVE * len(moves)
                if entry is None:
                    text = rng.choice(moves)
                else:
                    mix, chances = choose(seat, entry)
                    played = rng.choices(range(len(moves)), chances)[0]
                    steps.append(_Step(seat, entry, mix, played, chances[played]))
                    text = moves[played]
                memories[seat] = hash((memories[seat], key, text))
                self.work += len(moves) / 20 + len(key) / 1000
            history.append((seat, text))
            state = game.apply(state, seat, text)
            turn = game.turn(state)

        payoff = payoff_at(game, state) if isinstance(turn, Over) else 0.0
        self.work += 1 + len(history)
        self.payoffs = min(self.payoffs[0], payoff), max(self.payoffs[1], payoff)
        return steps, payoff

    def _check_memory(
        self, seat: Seat, view: str, memory: int, history: list[tuple[Seat | None, str]]
    ) -> None:
        shortest = DEEPEST if self.forgetting is None else max(map(len, self.forgetting.histories))
        if len(history) >= shortest:
            return
        first = self._first_met.get((seat, view))
        if first is None:
            if len(self._first_met) < _VIEWS_CHECKED:
                self._first_met[seat, view] = memory, tuple(history)
        elif first[0] != memory and len(first[1]) < shortest:
            self.forgetting = Forgetting(seat, view, (first[1], tuple(history)))
        elif len(history) < len(first[1]):
            self._first_met[seat, view] = memory, tuple(history)


def _without_rare_mistakes(choice: Choice, stake: float) -> Choice:
    """They are left from the first games, and the coach would blame the expert for them."""
    mix, top = choice.probabilities.copy(), max(choice.values)
    for move, margin in enumerate(choice.margins(stake)):
        if mix[move] < RARE and top - choice.values[move] > margin:
            mix[choice.values.index(top)] += mix[move]
            mix[move] = 0.0
    return choice._replace(probabilities=mix)


def _proportional(weights: list[float]) -> list[float]:
    """A mix that follows the positive weights, or an even one if there are none."""
    positive = [max(x, 0.0) for x in weights]
    total = sum(positive)
    return [x / total for x in positive] if total else [1 / len(weights)] * len(weights)
