"""Visits a game's positions: breadth first, for the shortest games, and then in random games."""

import time
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from operator import itemgetter
from random import Random

from facedown.engine.game import AnyGame
from facedown.engine.match import Match
from facedown.engine.record import ChanceOutcome, Entry, Move
from facedown.engine.spec import GameSpec
from facedown.engine.turn import Chance
from facedown.i18n import _
from facedown.testing.findings import Findings
from facedown.testing.knowledge import Knowledge
from facedown.testing.purity import snapshot
from facedown.testing.report import Fault, Report
from facedown.testing.rules import Rules
from facedown.testing.secrets import Secrets
from facedown.text import quote

POSITIONS = 3000
LONGEST_GAME = 2000  # Moves and chance events. A longer game counts as endless.

# Slow rules get fewer positions: each of the two searches stops after so much processor time.
_SECONDS_A_POSITION = 0.004
_LEAST_SECONDS = 10
_THOROUGH_SHARE = 0.01  # Of the positions of random games.


class Search:
    def __init__(
        self, spec: GameSpec, game: AnyGame, findings: Findings, report: Report, seed: int
    ) -> None:
        self._findings, self._report, self._rng = findings, report, Random(seed)
        self._rules = Rules(spec, game, findings, self._rng)
        self._secrets, self._knowledge = Secrets(self._rules), Knowledge(spec)

    def run(self, positions: int) -> None:
        start = self._rules.start()
        if start is None or not self._visit(start):
            return
        seconds = max(_LEAST_SECONDS, positions * _SECONDS_A_POSITION)
        is_finished = self._breadth_first(start, positions, time.process_time() + seconds)
        if not (is_finished and self._rules.lists_all_moves):
            self._play_games(start, 2 * positions, time.process_time() + seconds)
        self._secrets.finish(positions // 2)
        self._report.knowledge = self._knowledge.rows()
        if self._findings.faults():  # Then the search has left out what lies beyond them.
            return
        self._report.exhaustive = is_finished and self._rules.lists_all_moves
        for key in self._knowledge.unknown_parts():
            message = _("The layout names {key}, but no view has that key.")
            self._findings.add(Fault("view", message.format(key=quote(key))), key)

    def _visit(self, match: Match, *, thoroughly: bool = False) -> bool:
        if sound := self._rules.check(match, thoroughly=thoroughly):
            self._knowledge.note(match)
        return sound

    def _breadth_first(self, start: Match, positions: int, deadline: float) -> bool:
        """Returns whether it came to the end of every game."""
        reached = {_key(start): start}
        moves: dict[Hashable, dict[Hashable, Entry]] = {}  # From a position, to each next one.
        sources: dict[Hashable, list[Hashable]] = defaultdict(list)
        queue = deque(reached)
        is_cut_short = False
        while queue and not is_cut_short:
            match = reached[key := queue.popleft()]
            entries = self._rules.entries(match)
            self._secrets.examine(match, entries)
            for entry in entries:
                if is_cut_short := len(reached) >= positions or time.process_time() > deadline:
                    break
                if (after := self._rules.step(match, entry)) is None:
                    continue
                found = _key(after)
                sources[found].append(key)
                if isinstance(entry, Move):
                    moves.setdefault(key, {}).setdefault(found, entry)
                if reached.setdefault(found, after) is after and self._visit(after):
                    queue.append(found)
            self._report.positions = len(reached)
        self._find_circle(reached, moves)
        if not is_cut_short and not self._findings.faults():
            self._find_trap(reached, sources)
        return not is_cut_short

    def _find_trap(
        self, reached: dict[Hashable, Match], sources: dict[Hashable, list[Hashable]]
    ) -> None:
        """A circle with chance in it is fair, as long as there is a way out of it."""
        ending = [key for key, match in reached.items() if match.result]
        traps = {key: match for key, match in reached.items() if not match.result}
        for key in ending:
            ending += [x for x in sources[key] if traps.pop(x, None)]
        for match in list(traps.values())[:1]:
            message = _("The game never ends: from here, no moves and no luck lead to an end.")
            self._findings.add(Fault("endless", message, tuple(match.record.entries)))

    def _find_circle(
        self, reached: dict[Hashable, Match], moves: dict[Hashable, dict[Hashable, Entry]]
    ) -> None:
        try:
            TopologicalSorter(moves).prepare()
        except CycleError as error:
            circle = error.args[1][:0:-1]
            first = min(circle, key=lambda key: len(reached[key].record.entries))
            place = circle.index(first)
            round_trip = [moves[x][y] for x, y in pairwise([*circle[place:], *circle[: place + 1]])]
            message = _(
                "The game may never end: the moves from number {number} on lead back to the same "
                "position, so they can be repeated for ever. Add a rule that ends it, such as a "
                "limit on rounds."
            )
            before = reached[first].record.entries
            game = (*before, *round_trip)
            self._findings.add(Fault("endless", message.format(number=len(before) + 1), game))

    def _play_games(self, start: Match, positions: int, deadline: float) -> None:
        """Two games of players who always take their first or last move, and then random ones."""
        for habit in (itemgetter(0), itemgetter(-1)):
            self._play(start, habit, deadline, checked=False)
        while positions > 0 and time.process_time() < deadline:
            self._report.random_games += 1
            positions -= self._play(start, self._rng.choice, deadline, checked=True)

    def _play(
        self,
        match: Match,
        choose: Callable[[Sequence[Entry]], Entry],
        deadline: float,
        *,
        checked: bool,
    ) -> int:
        """Play one game, and return how many positions it had."""
        for length in range(1, LONGEST_GAME + 1):
            if not (entries := self._rules.entries(match)) or time.process_time() > deadline:
                return length
            if checked:
                self._secrets.examine(match, entries)
            after = self._rules.step(match, self._next(match, entries, choose))
            thoroughly = self._rng.random() < _THOROUGH_SHARE
            if after is None or (checked and not self._visit(after, thoroughly=thoroughly)):
                return length
            match = after
        # Players who repeat themselves may hold up a game of luck for long, and it is still fair.
        has_luck = any(isinstance(x, ChanceOutcome) for x in match.record.entries[length // 2 :])
        is_known = any(fault.kind == "endless" for fault in self._findings.faults())
        if (checked or not has_luck) and not is_known:
            message = _(
                "The game never ends: it is still going on after {count} moves and chance events. "
                "Add a rule that ends it, or look at the guard that should."
            ).format(count=LONGEST_GAME)
            self._findings.add(Fault("endless", message, tuple(match.record.entries)))
        return LONGEST_GAME

    def _next(
        self, match: Match, entries: list[Entry], choose: Callable[[Sequence[Entry]], Entry]
    ) -> Entry:
        if isinstance(match.turn, Chance):
            return ChanceOutcome(match.turn.draw(self._rng))
        return choose(entries)


def _key(match: Match) -> Hashable:
    try:
        hash(match.state)
    except TypeError:
        return snapshot(match.state)
    return match.state
