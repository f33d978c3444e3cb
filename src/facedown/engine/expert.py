"""The interface of a game's expert. It is imported lazily, since Numba is slow to import."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any, ClassVar, Generic, NamedTuple, TypeGuard

from facedown.engine.agent import Agent, AnyTurn, SomeGame, Turn
from facedown.engine.game import AnyGame, Position
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.jsonl import Json

_OPTIONS_REMEMBERED = 64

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

    @abstractmethod
    def move(self, turn: Turn[SomeGame, Position]) -> str: ...

    @abstractmethod
    def advise(self, turn: Turn[SomeGame, Position]) -> Json:
        """An advice line: `move`, `exact` and the game's own keys. Raises BadPosition."""

    def solve(self, game: SomeGame, task: Task) -> Solution:
        raise BadInput(_("This game is too large to be solved from nothing. Try advise."))


class LazyExpert:
    """An agent that imports a module's `EXPERT` when it is first asked to play."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._ready_for: deque[Json] = deque(maxlen=_OPTIONS_REMEMBERED)

    @cached_property
    def expert(self) -> Expert[Any, Any]:
        found: Expert[Any, Any] = import_module(self._module).EXPERT
        return found

    def is_ready(self, game: AnyGame) -> bool:
        return game.options in tuple(self._ready_for)  # A copy, as other threads add to it.

    def prepare(self, game: AnyGame) -> None:
        if not self.is_ready(game):
            from facedown.jit import compile_lock  # A sandboxed bot's copy of Facedown has none.

            expert = self.expert  # Imported first, as other processes need not wait for that.
            with compile_lock(self._module):
                expert.prepare(game)
            self._ready_for.append(game.options)

    def __call__(self, turn: AnyTurn) -> str:
        self.prepare(turn.game)
        return self.expert.move(turn)


def must_prepare(agent: Agent, game: AnyGame) -> TypeGuard[LazyExpert]:
    return isinstance(agent, LazyExpert) and not agent.is_ready(game)


def preparing_notice() -> str:
    return _("The expert is preparing. The first time, this can take a minute.")
