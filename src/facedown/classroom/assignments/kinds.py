"""The kinds of assignment. To add one, subclass `BaseTask`, list it in `Task`, and see kinds.js."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from facedown import registry
from facedown.bots.limits import MOVE_SECONDS, Limits
from facedown.classroom.assignments.attempts import Attempt, Verdict, unearned
from facedown.classroom.homework.versions import Standing
from facedown.coach.puzzles import DIFFICULTIES
from facedown.engine.game import AnyGame
from facedown.engine.puzzles import Difficulty
from facedown.engine.schemas import Seat
from facedown.errors import Forbidden
from facedown.http.schemas import Body
from facedown.i18n import N_, _

if TYPE_CHECKING:  # Grading is slow to import, and most servers never need it.
    from facedown.feedback.schemas import Score
    from facedown.grading.grades import Rule, Threshold

MOST_GAMES = 100
MOST_PUZZLES = 20
_LEVELS = list(registry.AGENTS)
_POINTS = {"won": 1, "tied": 0.5, "lost": 0}


class Progress(NamedTuple):
    """One student's games for one assignment, the earliest first, or their bot or puzzles."""

    judged: Sequence[tuple[Attempt, Verdict]]
    needed: int
    bot: Standing | None = None
    puzzles: Sequence[bool | None] = ()  # Whether each was solved. None if it was not tried.

    def having(self, *verdicts: Verdict) -> list[Attempt]:
        return [attempt for attempt, verdict in self.judged if verdict in verdicts]

    @property
    def counted(self) -> int:
        if self.bot:
            return int(self.bot.counting is not None)
        if self.puzzles:
            return sum(result is not None for result in self.puzzles)
        return min(self.needed, len(self.having(Verdict.COUNTS)))

    @property
    def is_done(self) -> bool:
        return self.counted == self.needed


class Mark(NamedTuple):
    """A student's cell in one of the gradebook's columns."""

    label: str  # Marked with `N_`.
    value: float | None
    is_loss: bool = False
    is_pending: bool = False  # Whether work that is under way may change it.


class Guest(NamedTuple):
    """A student without an account."""

    joined: float
    among_accounts: bool  # Whether any classmate has one.


class BaseTask(Body):
    """What an assignment asks for."""

    is_shared: ClassVar[bool] = False  # Whether everyone has one attempt at the same luck.
    has_seed: ClassVar[bool] = False

    @property
    def needed(self) -> int:
        """How many games, bots or puzzles must count."""
        return 1

    @property
    def agents(self) -> list[str]:
        """Those that the game must have."""
        return []

    def check(self, game: AnyGame) -> None:
        """Raises BadInput if this cannot be asked in that game."""
        for name in self.agents:
            registry.agent(game.name, name)

    def labels(self, game: str) -> list[str]:
        """Those of its terms that only the server can put into words."""
        return []

    def with_defaults(self, game: AnyGame) -> Self:
        """As it is stored, so that a later release cannot change what was asked."""
        return self

    def check_guest(self, guest: Guest, created: float) -> None:
        """Raises Forbidden if the guest may not do an assignment that was set at that time."""

    @abstractmethod
    def marks(self, progress: Progress) -> list[Mark]:
        """The same columns for every student."""


class GameTask(BaseTask):
    """Asks for games that the student plays."""

    opponent: str = Field(description="The built-in agent that Play seats the student against.")
    seat: Seat | None = Field(0, ge=0, le=1, description="The student's. Null allows either.")

    @property
    def agents(self) -> list[str]:
        return [self.opponent]

    @abstractmethod
    def judge(self, attempt: Attempt) -> Verdict:
        """For a game that was played to the end, in time, under the right rules, and fairly."""


class BeatLevel(GameTask):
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


class LowLoss(GameTask):
    """Play `games` games against any person or level, each with a loss a move of at most `loss`."""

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


class SharedDeal(GameTask):
    """Play one game, with the same luck and the same secrets as every classmate."""

    is_shared: ClassVar[bool] = True
    has_seed: ClassVar[bool] = True

    kind: Literal["deal"]
    seat: Seat = Field(0, ge=0, le=1)
    guests: bool = Field(False, description="Whether the guests who are in the class now may play.")

    def check_guest(self, guest: Guest, created: float) -> None:
        # A student with the join code could make a guest, and see the deal before their attempt.
        if not self.guests or guest.joined > created:
            raise Forbidden(_("Sign in to play this deal. Your teacher can give you an account."))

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


class GradeThreshold(Body):
    """A bot that scores at least `score` percent against the level gets at least the grade."""

    level: str
    score: float = Field(50, allow_inf_nan=False)
    grade: float = Field(allow_inf_nan=False)


Thresholds = Annotated[list[GradeThreshold], Field(max_length=20)]


class BotTask(BaseTask):
    """Upload a bot, which is graded against the built-in levels on luck that stays secret."""

    has_seed: ClassVar[bool] = True

    kind: Literal["bot"]
    move_seconds: float = Field(MOVE_SECONDS, ge=0.1, le=MOVE_SECONDS)
    games: int = Field(
        0, ge=0, le=1000, multiple_of=2, description="Against each level. 0 is the game's default."
    )
    thresholds: Thresholds = Field([], description="With none, the default grade is given.")
    ladder: bool = True
    # The scale of the default grade, which the server measures before it grades the first bot.
    anchors: SkipJsonSchema[tuple[str, float | None, str, float] | None] = None

    @property
    def limits(self) -> Limits:
        return Limits(self.move_seconds)

    @property
    def agents(self) -> list[str]:
        return [x.level for x in self.thresholds]

    def check(self, game: AnyGame) -> None:
        self.check_thresholds(game.name)

    def with_defaults(self, game: AnyGame) -> Self:
        from facedown.grading.jobs import default_games

        return self.model_copy(update={"games": self.games or default_games(game), "anchors": None})

    def check_thresholds(self, game: str) -> None:
        from facedown.grading.grades import check_thresholds

        check_thresholds(game, self._thresholds())

    def grade(self, scores: Sequence["Score"]) -> float:
        from facedown.grading.grades import grade

        rule = self._rule()
        assert rule, "no bot is graded before the anchors are measured"
        return grade(scores, rule)

    def explanation(self) -> str:
        from facedown.grading.grades import explanation

        return explanation(self._rule())

    def marks(self, progress: Progress) -> list[Mark]:
        bot = progress.bot
        is_pending = bool(bot and bot.is_pending)
        return [Mark(N_("Grade out of 100"), bot and bot.grade, is_pending=is_pending)]

    def _rule(self) -> "Rule | None":
        from facedown.grading.grades import Anchors

        return self._thresholds() or (self.anchors and Anchors(*self.anchors))

    def _thresholds(self) -> list["Threshold"]:
        from facedown.grading.grades import Threshold

        return [Threshold(x.level, x.score, x.grade) for x in self.thresholds]


class PuzzleTask(BaseTask):
    """Asks for one attempt at each of some puzzles, which are stored beside the assignment."""

    has_seed: ClassVar[bool] = True  # Of the puzzles, and of each student's disguises.

    def check_guest(self, guest: Guest, created: float) -> None:
        # A student could make a guest to see the answers. A class of guests has no other way in.
        if guest.among_accounts and guest.joined > created:
            message = _("Sign in to try these puzzles. Your teacher can give you an account.")
            raise Forbidden(message)

    def marks(self, progress: Progress) -> list[Mark]:
        solved = sum(map(bool, progress.puzzles)) if progress.counted else None
        return [Mark(N_("Puzzles solved"), solved)]


class PuzzleSet(PuzzleTask):
    """Solve `count` puzzles. A theme or a difficulty that is left out is drawn for each."""

    kind: Literal["puzzles"]
    count: int = Field(ge=1, le=MOST_PUZZLES)
    theme: str | None = None
    difficulty: Literal["easy", "medium", "hard"] | None = None

    @property
    def needed(self) -> int:
        return self.count

    def check(self, game: AnyGame) -> None:
        registry.unprepared_puzzler(game.name)

    def labels(self, game: str) -> list[str]:
        is_offered = game in registry.names() and registry.has_puzzles(game)
        themes = registry.unprepared_puzzler(game).themes if is_offered else {}
        theme = self.theme and themes.get(self.theme)
        difficulty = self.difficulty and DIFFICULTIES[Difficulty(self.difficulty)]
        return [_(label) for label in (theme, difficulty) if label]


class ReplayPosition(PuzzleTask):
    """Find the best move in one position. It comes with a record, and so has a route of its own."""

    kind: Literal["position"]


_Requested = BeatLevel | LowLoss | SharedDeal | BotTask | PuzzleSet
NewTask = Annotated[_Requested, Field(discriminator="kind")]
Task = Annotated[_Requested | ReplayPosition, Field(discriminator="kind")]
