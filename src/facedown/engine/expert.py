"""The interface of a game's expert. It is imported lazily, since Numba is slow to import."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic, NamedTuple, TypeGuard, TypeVar, cast

from facedown.engine.agent import Agent, AnyTurn, SomeGame, Turn, random_move
from facedown.engine.game import AnyGame, Position
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.jsonl import Json

_OPTIONS_REMEMBERED = 64

Thing = TypeVar("Thing")

# What is being done in words, then how much of it is done and how much there is, if that is known.
Progress = Callable[[str, float, float | None], None]


@dataclass(frozen=True, kw_only=True)
class Task:
    """What `facedown solve` is asked for. A field that is None was not given."""

    progress: Progress = lambda what, done, total: None
    say: Callable[[str], None] = lambda sentence: None  # For what must not scroll by unseen.
    seconds: float | None = None  # Stop then, with the best answer so far.
    within: int | None = None  # The most moves that a strategy may ever need.
    aim: str | None = None
    export: bool | None = None
    keep: bool | None = None  # Store the whole solution, for the expert to use.


class Unsolvable(BadInput):
    """The expert cannot be prepared for this game, in this process or any other."""


class Solution(NamedTuple):
    facts: Json
    sentences: list[str]
    strategy: Json | None = None  # For `Task.export`.


class Expert(ABC, Generic[SomeGame, Position]):
    """A game's strongest player, which can also explain and solve positions."""

    solve_takes: ClassVar[frozenset[str]] = frozenset()  # The optional fields of a Task.

    @abstractmethod
    def prepare(self, game: SomeGame) -> None:
        """Compile and load all that these options need, so that every answer after it is quick."""

    def answers_unprepared(self, game: SomeGame) -> bool:
        """Whether moves and hints may be asked for before `prepare`, inside `without_compiling`.

        A move must be the same as after it. What raises NotCompiled is asked for again later.
        """
        return False

    @abstractmethod
    def move(self, turn: Turn[SomeGame, Position]) -> str: ...

    @abstractmethod
    def advise(self, turn: Turn[SomeGame, Position]) -> Json:
        """An advice line: `move`, `exact` and the game's own keys. Raises BadPosition."""

    def solve(self, game: SomeGame, task: Task) -> Solution:
        raise BadInput(_("This game is too large to be solved from nothing. Try advise."))


def resolve(given: Thing | str) -> Thing:
    """A part of a game, imported now if it was named as "module:NAME"."""
    return cast(Thing, resolve_name(given)) if isinstance(given, str) else given


class LazyExpert:
    """An agent that gets an expert ready when it is first asked to play."""

    def __init__(self, expert: Expert[Any, Any] | str) -> None:
        """The expert may be named as "module:NAME", and is then imported only when it is used."""
        self._given = expert
        self._ready_for: deque[tuple[type[AnyGame], Json]] = deque(maxlen=_OPTIONS_REMEMBERED)

    @cached_property
    def expert(self) -> Expert[Any, Any]:
        return resolve(self._given)

    def is_ready(self, game: AnyGame) -> bool:
        # An edited game has a new class. The deque is copied, as other threads add to it.
        return (type(game), game.options) in tuple(self._ready_for)

    def prepare(self, game: AnyGame) -> None:
        """Inside `without_compiling` it does nothing, as the expert then answers unprepared."""
        if self.is_ready(game):
            return
        from facedown.jit import cache, may_compile  # A sandboxed bot's copy of Facedown has none.

        if may_compile():
            expert = self.expert  # Imported first, as other processes need not wait for that.
            with cache.compile_lock(game.name):
                expert.prepare(game)
            self._ready_for.append((type(game), game.options))

    def __call__(self, turn: AnyTurn) -> str:
        self.prepare(turn.game)
        return self.expert.move(turn)


class SlippingExpert(LazyExpert):
    """A weaker level, which makes a share of its moves at random. It is ready with its expert."""

    def __init__(self, strongest: LazyExpert, slips: float) -> None:
        super().__init__(strongest._given)
        self._ready_for = strongest._ready_for
        self.slips = slips

    def __call__(self, turn: AnyTurn) -> str:
        move = super().__call__(turn)  # Always, so that an unsolvable game fails every time.
        return random_move(turn) if turn.rng.random() < self.slips else move


def must_prepare(agent: Agent, game: AnyGame) -> TypeGuard[LazyExpert]:
    return isinstance(agent, LazyExpert) and not agent.is_ready(game)


def preparing_notice() -> str:
    return _("The expert is preparing. The first time, this can take a minute.")
