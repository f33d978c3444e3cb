"""A game's specification: everything that it offers to the rest of the program."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from facedown.engine.agent import Agent
from facedown.engine.automaton import Automaton
from facedown.engine.coach import AnyCoach
from facedown.engine.expert import Expert
from facedown.engine.game import AnyGame, Editor
from facedown.engine.presenter import Presenter
from facedown.engine.puzzles import AnyPuzzler
from facedown.engine.tutorial import Tutorial
from facedown.i18n import N_
from facedown.text import label_of

if TYPE_CHECKING:  # It imports NumPy, which a game at the terminal should not wait for.
    from facedown.engine.encoding import AnyEncoding


@dataclass(frozen=True)
class GameSpec:
    """A game's file or package has one, named `GAME`. What it leaves out gets a default."""

    game: type[AnyGame]
    _: KW_ONLY
    title: str = ""  # By default it is made from the game's name.
    blurb: str = ""  # By default, the first line of the game's docstring.
    seats: tuple[str, str] = (N_("First seat"), N_("Second seat"))  # What it means to take each.
    # Given the game: other labels for the seats, if its options make `seats` untrue.
    roles: Callable[[Any], tuple[str, str] | None] = lambda game: None
    score: str = ""  # What the scores count. Without it, they are not shown.
    presenter: Presenter[Any, Any] = field(default_factory=Presenter)
    board: str | Path | None = None  # The folder of its own board.js, relative to the game's file.
    starters: Path | None = None  # The folder of its choose.py.txt and the like, for new-bot.
    agents: Mapping[str, Agent] = field(default_factory=dict)
    # The mean score against the levels, in percent, that is graded 100. By default, the expert's.
    top_score: float | None = None
    daily_options: Mapping[str, object] = field(default_factory=dict)  # For the daily challenge.
    # Each of these four may be given as "module:NAME", to be imported when it is first needed.
    expert: Expert[Any, Any] | str | None = None
    coach: AnyCoach | str | None = None
    puzzles: AnyPuzzler | str | None = None
    encoding: "type[AnyEncoding] | str | None" = None
    tutorial: Tutorial | None = None  # Without one, a newcomer is offered the rules.
    # Given the game and a mover's view: the editor for that move, if it has one.
    editor: Callable[[Any, Any], Editor[Any] | None] = lambda game, view: None
    controllers: tuple[Automaton[Any], ...] = ()  # The automata of its editor and agents.

    def __post_init__(self) -> None:
        summary = (self.game.__doc__ or "").strip().partition("\n")[0]
        object.__setattr__(self, "title", self.title or label_of(self.game.name))
        object.__setattr__(self, "blurb", self.blurb or summary)
