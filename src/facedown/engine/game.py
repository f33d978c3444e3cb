"""The interface that a game implements. Moves and chance outcomes are text in its notation."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from facedown.engine.automaton import Automaton, Data, Event, Signal, State
from facedown.engine.interpreter import begin, step
from facedown.engine.list_option import AnyOptionList, missing_list, partial_list
from facedown.engine.options import OptionSheet
from facedown.engine.trace import Trace
from facedown.engine.turn import Chance, Over, Result, Seat, Waiting
from facedown.jsonl import Json

# The view keys that the bot protocol promises. `Game.view` adds to them what screens need.
Position = TypeVar("Position", bound=Mapping[str, object])


class Editor(Protocol[Data]):
    """A private draft in which a person builds one long move, a command at a time."""

    def start(self) -> State[Data]: ...

    def edit(
        self, draft: State[Data], command: str, rng: Random, trace: Trace | None = None
    ) -> State[Data]:
        """The draft after a command. Raises UnreadableMove or IllegalMove, with the cause."""

    def show(self, draft: State[Data]) -> Json:
        """All that a screen needs to draw the draft, and what may be done to it."""

    def move(self, draft: State[Data]) -> str | None:
        """The move, once the person has confirmed the draft."""


class Game(ABC, Generic[Data, Position]):
    """One game with its options chosen. It holds no state, does no I/O and draws no luck."""

    name: ClassVar[str]
    sheet: ClassVar[OptionSheet]
    flow: ClassVar[Automaton[Any]]

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        self.option_lists = self.sheet.lists_in(options or {})
        given = {**(options or {}), **self.option_lists}
        self.options = self.sheet.read(given)  # Public: an option list appears only as its id.
        self.preset = self.sheet.preset_of(given)

    @property
    def has_ids_only(self) -> bool:
        """Whether it has only the id of some option list, without the rows."""
        return any(
            x in self.options and x not in self.option_lists for x in self.sheet.list_options
        )

    @cached_property
    def discovery_key(self) -> str:
        """What a player's discoveries are filed under. Each option list has secrets of its own."""
        ids = (self.options[name] for name in self.sheet.list_options if name in self.options)
        return "-".join((self.name, *ids))

    def whole_options(self) -> Json:
        """The options with each list's rows, from which the game can be opened anywhere."""
        return self.options | {name: rows.to_json() for name, rows in self.option_lists.items()}

    def with_lists(self, option_lists: Mapping[str, AnyOptionList]) -> Self:
        if all(self.option_lists.get(name) is rows for name, rows in option_lists.items()):
            return self
        preset = {} if self.preset is None else {"preset": self.preset}
        return type(self)({**preset, **self.options, **self.option_lists, **option_lists})

    def excerpt(self, names: Collection[str]) -> Self:
        """The same game, with only the rows of these names in its option lists."""
        options = self.sheet.list_options
        return self.with_lists(
            {name: options[name].excerpt(rows, names) for name, rows in self.option_lists.items()}
        )

    def require_whole(self) -> None:
        """An excerpt can be replayed, but new luck would be drawn from too few rows."""
        for option_list in self.option_lists.values():
            if option_list.withheld:
                raise partial_list()

    def turn_options(self, view: Position) -> Json:
        """The options of a turn line. An option list must be cut to the rows that were met."""
        return self.whole_options()

    def as_seen_in(self, view: Position) -> Self:
        """For a remote agent that knows only a list's id: the game with the rows in its view."""
        return self

    def option_list(self, name: str) -> Any:
        """An option's contents, or None if it is not given. An id alone cannot be played."""
        if name in self.options and name not in self.option_lists:
            raise missing_list(name)
        return self.option_lists[name].contents if name in self.option_lists else None

    def start(self) -> State[Data]:
        return begin(self.flow, self.set_up())

    def turn(self, state: State[Data]) -> Waiting | Chance | Over:
        """What the game needs next. It is read from the tables, so it cannot disagree with them."""
        automaton, path = self.flow, state.path
        if path[0] in automaton.ends:
            return Over(self.result(state.data))
        for outer in path[:-1]:
            automaton = automaton.nested[outer]
        return automaton.slots[path[-1]](state.data)

    def apply(
        self, state: State[Data], seat: Seat | None, move: str, trace: Trace | None = None
    ) -> State[Data]:
        """The state after a checked move, or after a chance outcome if there is no seat."""
        return step(self.flow, state, Signal(self.event(state, seat, move), seat, move), trace)

    def reveal(self, state: State[Data]) -> Position:
        """A spectator's view with every secret in it, for replays. By default there are none."""
        return self.view(state, None)

    @abstractmethod
    def set_up(self) -> Data:
        """The data before the first move."""

    @abstractmethod
    def event(self, state: State[Data], seat: Seat | None, move: str) -> Event:
        """Which event of the tables a move or a chance outcome is."""

    @abstractmethod
    def result(self, data: Data) -> Result:
        """The winner and the scores, once the top automaton has ended."""

    @abstractmethod
    def view(self, state: State[Data], seat: Seat | None) -> Position:
        """All that a seat knows, as JSON. With no seat, only what both seats know."""

    @abstractmethod
    def read_view(self, view: Json) -> Position:
        """A mover's view that came from outside. Raises BadPosition, with the cause."""

    @abstractmethod
    def parse(self, view: Position, text: str) -> str:
        """Typed text as a move in the notation. Raises UnreadableMove or IllegalMove."""

    @abstractmethod
    def check(self, view: Position, move: str) -> None:
        """Raises IllegalMove. It sees only the mover's view, so a refusal gives nothing away."""

    @abstractmethod
    def legal(self, view: Position) -> list[str] | None:
        """The moves of a seat that is to move, or None if they are not to be listed."""


AnyGame = Game[Any, Any]
