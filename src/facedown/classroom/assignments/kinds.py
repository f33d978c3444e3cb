"""The kinds of assignment. To add one, subclass `BaseTask`, list it in `Task`, and see kinds.js."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field

from facedown import registry
from facedown.classroom.assignments.attempts import Attempt, Verdict, unearned
from facedown.engine.game import AnyGame
from facedown.engine.schemas import Seat
from facedown.http.schemas import Body
from facedown.i18n import N_

MOST_GAMES = 100
_LEVELS = list(registry.AGENTS)
_POINTS = {"won": 1, "tied": 0.5, "lost": 0}


class Progress(NamedTuple):
    """One student's games for one assignment, the earliest first."""

    judged: Sequence[tuple[Attempt, Verdict]]
    needed: int

    def having(self, *verdicts: Verdict) -> list[Attempt]:
        return [attempt for attempt, verdict in self.judged if verdict in verdicts]

    @property
    def counted(self) -> int:
        return min(self.needed, len(self.having(Verdict.COUNTS)))

    @property
    def is_done(self) -> bool:
        return self.counted == self.needed


class Mark(NamedTuple):
    """A student's cell in one of the gradebook's columns."""

    label: str  # Marked with `N_`.
    value: float | None
    is_loss: bool = False
    is_pending: bool = False  # Whether a review that is under way may change it.


class BaseTask(Body):
    """What an assignment asks for."""

    is_shared: ClassVar[bool] = False  # Whether everyone has one attempt at the same luck.

    opponent: str = Field(description="The built-in agent that Play seats the student against.")
    seat: Seat | None = Field(0, ge=0, le=1, description="The student's. Null allows either.")

    @property
    def needed(self) -> int:
        """How many games must count."""
        return 1

    def check(self, game: AnyGame) -> None:
        """Raises BadInput if this cannot be asked in that game."""
        registry.agent(game.name, self.opponent)

    def admits_guest(self, was_in_class: bool) -> bool:
        """Whether a guest may play, given whether they were in the class when it was set."""
        return True

    @abstractmethod
    def judge(self, attempt: Attempt) -> Verdict:
        """For a game that was played to the end, in time, under the right rules, and fairly."""

    @abstractmethod
    def marks(self, progress: Progress) -> list[Mark]:
        """The same columns for every student."""


class BeatLevel(BaseTask):
    """Win a game against `opponent`, or against a stronger level."""

    kind: Literal["beat"]

    def judge(self, attempt: Attempt) -> Verdict:
        # A game's own agent has no place among the levels.
        is_level = self.opponent in _LEVELS
        strong_enough = _LEVELS[_LEVELS.index(self.opponent) :] if is_level else [self.opponent]
        if attempt.opponent not in strong_enough:
            return Verdict.OTHER_OPPONENT
        return Verdict.COUNTS if attempt.outcome == "won" else Verdict.NOT_WON

    def marks(self, progress: Progress) -> list[Mark]:
        return [Mark(N_("Done"), int(progress.is_done))]


class LowLoss(BaseTask):
    """Play `games` games against anybody, each with a mean loss a move of at most `loss`."""

    kind: Literal["loss"]
    games: int = Field(ge=1, le=MOST_GAMES)
    loss: float = Field(ge=0, allow_inf_nan=False, description="In the unit of a review's losses.")

    @property
    def needed(self) -> int:
        return self.games

    def check(self, game: AnyGame) -> None:
        super().check(game)
        registry.unprepared_coach(game.name)

    def judge(self, attempt: Attempt) -> Verdict:
        # Even where help is allowed, a loss over part of a game proves nothing.
        if verdict := unearned(attempt):
            return verdict
        if attempt.loss is None:
            return Verdict.REVIEWING if attempt.is_pending else Verdict.NOT_JUDGED
        return Verdict.COUNTS if attempt.loss <= self.loss else Verdict.HIGH_LOSS

    def marks(self, progress: Progress) -> list[Mark]:
        is_pending = not progress.is_done and bool(progress.having(Verdict.REVIEWING))
        return [
            Mark(N_("Done"), None if is_pending else int(progress.is_done), is_pending=is_pending),
            Mark(N_("Games that count"), progress.counted),
        ]


class SharedDeal(BaseTask):
    """Play one game, with the same luck and the same secrets as every classmate."""

    is_shared: ClassVar[bool] = True

    kind: Literal["deal"]
    seat: Seat = Field(0, ge=0, le=1)
    guests: bool = Field(False, description="Whether the guests who are in the class now may play.")

    def admits_guest(self, was_in_class: bool) -> bool:
        # A student with the join code could make a guest, and see the deal before their attempt.
        return self.guests and was_in_class

    def judge(self, attempt: Attempt) -> Verdict:
        return Verdict.COUNTS

    def marks(self, progress: Progress) -> list[Mark]:
        first = next(iter(progress.having(Verdict.COUNTS, Verdict.CUT_SHORT)), None)
        # A game that was left, or ended by the server, earns nothing even if it is called a tie.
        points = first and (_POINTS[str(first.outcome)] if progress.is_done else 0)
        is_pending = bool(first and first.awaits_review)
        return [
            Mark(N_("Result"), points),
            Mark(N_("Loss a move"), first and first.whole_loss, True, is_pending),
        ]


Task = Annotated[BeatLevel | LowLoss | SharedDeal, Field(discriminator="kind")]
