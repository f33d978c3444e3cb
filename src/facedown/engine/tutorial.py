"""A game's guided first minute: a script, and one person's way through it by the real rules."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from facedown.engine.game import AnyGame
from facedown.engine.match import Match
from facedown.engine.record import RESIGN, ChanceOutcome, Move
from facedown.engine.turn import Chance, Seat
from facedown.errors import BadRecord, IllegalMove, OutOfTurn, UnreadableMove
from facedown.i18n import N_, _

# A move of the other seat or a chance event, or a function that chooses one.
Scripted = Move | ChanceOutcome | Callable[[Match], Move | ChanceOutcome]


@dataclass(frozen=True)
class Step:
    """A sentence or two, and the move that the newcomer then makes."""

    text: str  # It names the move, for whoever cannot see the mark. `{move}` is replaced by it.
    move: str
    _: KW_ONLY
    then: Sequence[Scripted] = ()  # All that happens before the newcomer's next move.
    accepts: Callable[[str], bool] = lambda move: False  # Other moves that will do.
    retry: str = N_("That is a legal move too, but for now try the marked one.")
    # CSS selectors on the board: the first that matches is marked. By default, the move's control.
    marks: Sequence[str] = ()

    @property
    def selectors(self) -> list[str]:
        move = json.dumps(self.move, ensure_ascii=False)
        return list(self.marks) or [f"[data-move={move}], button[value={move}]"]


@dataclass(frozen=True)
class Tutorial:
    """The script. Its texts are marked with `N_`, and are translated when they are shown."""

    steps: Sequence[Step]
    ending: str
    _: KW_ONLY
    options: Mapping[str, object] = field(default_factory=dict)
    seat: Seat = 0
    opening: Sequence[Scripted] = ()  # All that happens before the newcomer's first move.


class GuidedGame:
    """A match that follows a script. A script that the rules refuse raises BadRecord."""

    def __init__(self, game: AnyGame, tutorial: Tutorial) -> None:
        self.tutorial = tutorial
        own, other = _("Newcomer"), _("Coach")
        self.match = Match(game, (own, other) if tutorial.seat == 0 else (other, own))
        self.moves: list[str] = []  # The newcomer's.
        # The match after the newcomer's latest move, and after each move that followed it.
        self.positions: list[Match] = []
        self._follow(tutorial.opening)

    @property
    def step(self) -> Step | None:
        """What is asked now, or None at the end."""
        steps, done = self.tutorial.steps, len(self.moves)
        return steps[done] if done < len(steps) else None

    def play(self, text: str) -> None:
        """Make the newcomer's move. One that the step does not accept raises IllegalMove."""
        if (step := self.step) is None:
            raise OutOfTurn(_("The game is over."))
        move = self.match.read(self.tutorial.seat, text)
        if move == RESIGN or not (move == step.move or step.accepts(move)):
            raise IllegalMove(_(step.retry))
        self.moves.append(move)
        self.match.replay(Move(self.tutorial.seat, move))
        self._follow(step.then)

    def _follow(self, script: Sequence[Scripted]) -> None:
        self.positions = []
        for line in script:
            entry = line(self.match) if callable(line) else line
            if isinstance(entry, Move) and self.moves:
                self.positions.append(self.match.fork())
            try:
                self.match.replay(entry)
            except (IllegalMove, UnreadableMove) as error:
                raise self._broken(str(error)) from None
        self.positions.append(self.match.fork())
        if isinstance(self.match.turn, Chance):
            raise self._broken(_("A chance event is due here, not a move."))
        if self.step and self.tutorial.seat not in self.match.to_move:
            raise self._broken(_("It is not this seat's turn."))

    def _broken(self, cause: str) -> BadRecord:
        message = _("The script does not fit the rules after step {number}. {cause}")
        return BadRecord(message.format(number=len(self.moves), cause=cause))
