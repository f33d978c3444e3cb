"""A bot's games, the feedback that is made from them, and the facts that a page adds."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from facedown import jsonl, registry
from facedown.bots.logs import MoveLogs
from facedown.bots.series import Played
from facedown.coach.schemas import GradedMove
from facedown.engine.record import Record, entry_from_json
from facedown.engine.replay import excerpt, replay
from facedown.engine.turn import Seat


class BotGame(NamedTuple):
    """A finished game, from the side of the bot that the feedback is for."""

    record: str  # Of an `excerpt`, as a tournament stores it.
    seat: Seat
    score: float  # 1 for a win, and a half for a tie.
    logs: MoveLogs

    @classmethod
    def of(cls, played: Played, seat: Seat) -> "BotGame":
        score = played.score if seat == played.seat else 1 - played.score
        return cls(excerpt(played.match.record).text(), seat, score, played.logs[seat])


def read_record(text: str) -> Record:
    """A record of our own, so its moves are not checked."""
    header, *lines = text.removesuffix("\n").split("\n")
    record = replay(header.encode(), registry.open_game, source="").record
    record.entries = [entry_from_json(jsonl.load(line)) for line in lines]
    return record


class Loss(TypedDict):
    """The mean loss of the moves that were judged."""

    mean: float
    margin: float  # Half of its 95% interval.
    moves: int
    exact: bool
    total: NotRequired[float]  # Feedback that was stored without it has the mean times the moves.


class Kind(TypedDict):
    """A kind of mistake, with how many of the judged moves were of it and their total loss."""

    id: str
    count: int
    loss: float


class Cause(TypedDict):
    """A cause of forfeits, with the turn line and the log of the first one."""

    why: str
    count: int
    turn_line: str | None  # None if the bot was never asked.
    log: str


class ShownGame(TypedDict):
    number: int  # Its place among the bot's games, from 1.
    record: str
    seat: Seat
    faults: list[GradedMove]  # The bot's moves that lost something.


class CostlyMove(ShownGame):
    """Its record ends with the move, which is its only fault."""

    turn_line: str
    log: str


class LostGame(ShownGame):
    best: list[int]  # The steps of the bot's moves that lost nothing.
    logs: dict[str, str]  # By step.


class Feedback(TypedDict):
    """Plain JSON. It has no seed, and only those rows of a secret list that were met."""

    format: int
    language: str  # Of the coach's sentences.
    games: int
    losses: int  # Forfeits included.
    forfeits: int
    causes: list[Cause]  # The commonest first.
    loss: Loss | None  # None without a coach, or with fewer than two moves to judge.
    grades: dict[str, int]  # How many of the judged moves got each grade.
    kinds: list[Kind]
    costliest: list[CostlyMove]
    replays: list[LostGame]


class Score(NamedTuple):
    """The bot's share of the points against one opponent, with its 95% interval."""

    opponent: str  # A built-in agent is given by its name in commands.
    score: float
    low: float
    high: float
    games: int


class Facts(NamedTuple):
    """What the caller puts on the page. Its texts are in the current language."""

    title: str  # The student's or the bot's name.
    game: str  # The game's name in the registry.
    grade: float | None = None  # From 0 to 100.
    explanation: str = ""  # Of the grade.
    scores: Sequence[Score] = ()
    notes: Sequence[str] = ()  # Sentences under the title, such as that the bot was late.
    problem: str = ""  # Why the bot played no games, or what stopped it.
    output: str = ""  # With a problem: a compiler's message or a log, shown as it was written.
