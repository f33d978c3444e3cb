"""What must hold at each position of a game, and for each move."""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from random import Random
from typing import Any, cast

from facedown.engine.agent import Agent, Turn
from facedown.engine.automaton import Signal, State
from facedown.engine.expert import LazyExpert
from facedown.engine.game import AnyGame
from facedown.engine.interpreter import BrokenTable
from facedown.engine.match import Match
from facedown.engine.record import RESIGN, ChanceOutcome, Ending, Entry, Move
from facedown.engine.spec import GameSpec
from facedown.engine.trace import Did, Moved, Note, Trace
from facedown.engine.turn import SEATS, Chance, Over, Seat, Waiting
from facedown.errors import IllegalMove, UnreadableMove
from facedown.i18n import _, join_list
from facedown.testing import values
from facedown.testing.findings import Broken, Findings, defined_at, raised_at
from facedown.testing.purity import require_pure, require_pure_set_up
from facedown.testing.report import viewer_name
from facedown.testing.tables import Tables
from facedown.text import quote

VIEWERS = (*SEATS, None)
NAMES = ("A", "B")

_AGENT_SECONDS = 10
_LONGEST_STEP = 20_000  # Notes in the trace of one move.
_SAMPLES = 4  # Of the moves that a game does not list.
_FIRST_POSITIONS, _OF_EACH_KIND = 40, 2  # How many get the slow checks.
_LONG_GAME = 12


class _BoundedTrace(list[Note]):
    def append(self, note: Note) -> None:
        super().append(note)
        if len(self) > _LONGEST_STEP:
            states = dict.fromkeys(x.source for x in self[-100:] if isinstance(x, Moved))
            message = _(
                "The game never ends: AT_ONCE rows go round and round through {states}, and "
                "nobody gets a turn."
            )
            raise Broken("endless", message.format(states=join_list(sorted(states))))


class Rules:
    """Plays a game's moves, and turns all that goes wrong into faults."""

    def __init__(self, spec: GameSpec, game: AnyGame, findings: Findings, rng: Random) -> None:
        self.spec, self.game, self.findings, self.rng = spec, game, findings, rng
        self.lists_all_moves = True
        self._tables = Tables(spec, findings)
        self._seen = Counter[Hashable]()

    def start(self) -> Match | None:
        with self.findings.at(None, ()):
            require_pure_set_up(self.game)
            try:
                return Match(self.game, NAMES, trace=[])
            except (LookupError, TypeError) as error:
                self._explain(error, None, (), [])
        return None

    def step(self, match: Match, entry: Entry) -> Match | None:
        """A new match with one more entry, whose trace is of that entry alone. None on a fault."""
        with self.findings.at(match, (entry,)):
            if self._is_new("step", _kind(match)):
                require_pure(match, lambda x: self._outcome(x, entry))
            after = self._after(match, entry)
            if after and self._is_new("rows", _rows(after)):
                require_pure(match, lambda x: self._outcome(x, entry))
            return after
        return None

    def entries(self, match: Match) -> list[Entry]:
        """All that can happen next, or a sample of the moves that are not listed."""
        with self.findings.at(match):
            if isinstance(match.turn, Chance):
                values.check_chance(match.turn, self._slot(match.state))
                return list(map(ChanceOutcome, match.turn.probabilities()))
            return [Move(seat, move) for seat in match.to_move for move in self._moves(match, seat)]
        return []

    def check(self, match: Match, *, thoroughly: bool = False) -> bool:
        """Check one position. Returns False if the game cannot go on from it."""
        if isinstance(match.turn, Chance):  # Chance is drawn at once, so nobody sees this one.
            return True
        sound = False
        with self.findings.at(match):
            self._check_position(match)
            sound = True
        if sound and (self._is_new("position", _kind(match)) or thoroughly):
            with self.findings.at(match):
                require_pure(match, self._readings)
                self._check_screens(match)
            self._check_interruptions(match)
            for seat in match.to_move:
                for name, agent in self.spec.agents.items():
                    if not isinstance(agent, LazyExpert):  # It may take minutes to prepare.
                        with self.findings.at(match, seconds=_AGENT_SECONDS):
                            self._ask(match, seat, name, agent)
        return sound

    def _is_new(self, check: str, kind: Hashable) -> bool:
        self._seen.update([check, (check, kind)])
        return self._seen[check] <= _FIRST_POSITIONS or self._seen[check, kind] <= _OF_EACH_KIND

    def _outcome(self, match: Match, entry: Entry) -> object:
        after = self._after(match, entry)
        return after and (after.state, after.turn)

    def _after(self, match: Match, entry: Entry) -> Match | None:
        after, trace = match.fork(), _BoundedTrace()
        after.trace = trace
        try:
            after.replay(entry)
        except (UnreadableMove, IllegalMove) as error:
            message = _("The move {move} is listed by `legal`, but it is refused: {cause}")
            refusal = message.format(move=quote(seat_and_text(entry)[1]), cause=error)
            raise Broken("refused", refusal, raised_at(error)) from None
        except (AttributeError, BrokenTable, LookupError, TypeError) as error:
            self._explain(error, match, (entry,), trace)
            return None
        if (played := after.record.entries[-1]) != entry:
            message = _("The move {move} is listed by `legal`, but `parse` reads it as {other}.")
            refusal = message.format(
                move=quote(seat_and_text(entry)[1]), other=quote(seat_and_text(played)[1])
            )
            raise Broken("refused", refusal, defined_at(self.game.parse))
        if after.state.data is None and match.state.data is not None:
            self._require_data(match, entry)
        self._tables.note_step(match, entry, trace)
        return after

    def _explain(
        self, error: Exception, match: Match | None, more: tuple[Entry, ...], trace: Trace
    ) -> None:
        """Raise the cause of a step's error, unless that is a known fault of the tables."""
        if match and trace:
            self._require_data(match, more[0])
        if raised_at(error):
            raise error
        if self._tables.explain((*(match.record.entries if match else ()), *more), trace):
            return
        if not isinstance(error, BrokenTable):
            self._check_slot(self._state_after(match, more))
        raise error

    def _state_after(self, match: Match | None, more: tuple[Entry, ...]) -> State[Any]:
        if match is None:
            return self.game.start()
        return self.game.apply(match.state, *seat_and_text(more[0]))

    def _require_data(self, match: Match, entry: Entry) -> None:
        """An action that forgets `return` makes later code crash, far from the cause."""
        if isinstance(entry, Ending) or match.state.data is None:
            return
        trace: Trace = _BoundedTrace()
        with suppress(Exception):
            self.game.apply(match.state, *seat_and_text(entry), trace)
        data = match.state.data
        for action in (note.action for note in trace if isinstance(note, Did)):
            if (data := action.run(data, cast(Signal, trace[0]))) is None:
                message = _("The action {action} returns None. It must return the new data.")
                raise Broken("action", message.format(action=action.id), defined_at(action.run))

    def _slot(self, state: State[Any]) -> Any:
        *_outer, (automaton, name) = self.game.flow.along(state.path)
        return automaton.slots.get(name)

    def _check_slot(self, state: State[Any]) -> None:
        if state.phase not in self.game.flow.ends:
            values.check_slot(state, self._slot(state))

    def _moves(self, match: Match, seat: Seat) -> list[str]:
        moves: Any = match.legal(seat)
        if moves is None and "random" in self.spec.agents:
            self.lists_all_moves = False
            agent = self.spec.agents["random"]
            moves = [self._ask(match, seat, "random", agent) for _sample in range(_SAMPLES)]
            return [move for move in dict.fromkeys(moves) if move != RESIGN]
        return values.checked_moves(self.game, moves, seat)

    def _ask(self, match: Match, seat: Seat, name: str, agent: Agent) -> str:
        answer: object = agent(Turn(self.game, seat, match.view(seat), self.rng))
        try:
            if isinstance(answer, str):
                return match.read(seat, answer)
        except (UnreadableMove, IllegalMove):
            pass
        message = _("The agent {agent} answers {value} for {seat}, which is not a legal move.")
        message = message.format(agent=name, value=values.shown(answer), seat=viewer_name(seat))
        raise Broken("agent", message, defined_at(agent), name)

    def _check_position(self, match: Match) -> None:
        if isinstance(match.turn, Waiting) and match.state.held is None:
            self._check_slot(match.state)
        for seat in VIEWERS:
            try:
                view = match.shared_view(seat)
            except Exception as error:
                if seat is not None:
                    raise
                message = _(
                    "The view crashes for a spectator, whose seat is None: {error}. "
                    "kit.hide_others(values, seat) allows for that."
                ).format(error=f"{type(error).__name__}: {error}")
                raise Broken("crash", message, raised_at(error), raised_at(error)) from None
            values.check_json(self.game, view)
        values.check_scores(self.game, match.state.data)
        if isinstance(match.turn, Over) and match.state.stopped is None:
            values.check_result(
                self.game, match.turn.result.winner, self.game.payoff(match.state.data)
            )

    def _readings(self, match: Match) -> object:
        legal = [self.game.legal(match.view(seat)) for seat in match.to_move]
        views = [match.view(seat) for seat in VIEWERS]
        # What is not a list is another fault, and a generator never equals another.
        legal = [x for x in legal if isinstance(x, list | tuple)]
        return views, legal, self.game.turn(match.state), self.game.scores(match.state.data)

    def _check_screens(self, match: Match) -> None:
        presenter = self.spec.presenter
        values.check_json(self.game, self.game.reveal(match.state))
        presenter.rules(self.game)
        for seat in VIEWERS:
            view = match.view(seat)
            values.check_copied(self.game, view, match.view(seat))
            context = match.context(seat, NAMES)
            presenter.news(context)
            presenter.draw(context)
            presenter.describe(context, fully=True)
            if seat in match.to_move:
                presenter.prompt(context)
                values.check_sent_view(self.game, view)

    def _check_interruptions(self, match: Match) -> None:
        for entry in (Move(0, RESIGN), Ending("abandoned", None)) if match.to_move else ():
            with self.findings.at(match, (entry,)):
                if after := self._after(match, entry):
                    self._check_position(after)
                    self._check_screens(after)


def _kind(match: Match) -> Hashable:
    return match.state.path, min(len(match.record.entries), _LONG_GAME)


def _rows(match: Match) -> Hashable:
    return frozenset(note.row for note in match.trace or () if isinstance(note, Moved))


def seat_and_text(entry: Entry) -> tuple[Seat | None, str]:
    if isinstance(entry, ChanceOutcome):
        return None, entry.chance
    return entry.seat, entry.move if isinstance(entry, Move) else entry.end
