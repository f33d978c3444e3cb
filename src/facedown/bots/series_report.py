"""Runs a series and reports on it: the score, its confidence interval and mean loss a move."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from math import exp, log, sqrt
from random import Random
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from facedown import registry
from facedown.bots.callbacks import SILENT, Callbacks
from facedown.bots.player import ComputerPlayer
from facedown.bots.series import Played, Tally, series
from facedown.bots.stakes import Stakes, stake_of, weighted
from facedown.coach.grades import amount
from facedown.coach.move_context import MoveContext, move_contexts
from facedown.coach.review import graded, weights
from facedown.coach.schemas import GradedMove
from facedown.engine.agent import make_rng
from facedown.engine.expert import Unsolvable
from facedown.engine.game import AnyGame
from facedown.engine.record import RESIGN, Move, Record
from facedown.engine.replay import excerpt
from facedown.engine.turn import Seat, other
from facedown.i18n import _, format_number, ngettext
from facedown.jsonl import Json

_RISK = 0.05
_Z = NormalDist().inv_cdf(1 - _RISK / 2)
_STAKES = (0.05, 0.1, 0.2, 0.4, 0.7, 0.95)  # Small stakes detect small differences.
_STEPS = 1000

Interval = tuple[float, float]


class SeriesStats:
    """Statistics of the first player's score. The unit is a round, as its games share luck."""

    def __init__(self) -> None:
        self._rounds: Counter[float] = Counter()
        self._first_half: float | None = None

    def add(self, score: float) -> None:
        if self._first_half is None:
            self._first_half = score
        else:
            self._rounds[(self._first_half + score) / 2] += 1
            self._first_half = None

    def interval(self) -> Interval:
        """A 95% interval for the true score, if the number of games was fixed beforehand."""
        # Two games each way, after Agresti and Coull, keep a clean sweep from looking certain.
        return _clipped(*mean_and_margin([*self._rounds.elements(), 0, 1]))

    def is_decided(self) -> bool:
        """Between equal players this ever comes true in at most 1 series of 20, however long."""
        return self._refutes(0.5)

    def interval_at_any_time(self) -> Interval:
        """A wider 95% interval, which stays valid when the series is stopped early."""
        left = [x / _STEPS for x in range(1, _STEPS) if not self._refutes(x / _STEPS)]
        if not left:  # So long a sweep that even a score of 1 in `_STEPS` against it is refuted.
            left = [fmean(self._rounds.elements())]
        return max(left[0] - 1 / _STEPS, 0), min(left[-1] + 1 / _STEPS, 1)

    def _refutes(self, score: float) -> bool:
        """A sequential test by betting: whether the rounds so far rule out this true score.

        Each stake is bet on every round, that the true score is higher or that it is lower. If it
        is neither, the mean wealth is a martingale, and by Ville's inequality it reaches 1 / risk
        with a chance of at most the risk.
        """
        bets = [bet for stake in _STAKES for bet in (stake / score, -stake / (1 - score))]
        growths = (
            sum(count * log(1 + bet * (seen - score)) for seen, count in self._rounds.items())
            for bet in bets
        )
        enough = log(len(bets) / _RISK) + 1  # One such bet decides, and more would overflow.
        return fmean(exp(min(growth, enough)) for growth in growths) >= 1 / _RISK


def mean_and_margin(values: Sequence[float]) -> tuple[float, float]:
    """The mean, and half the width of its 95% interval. It needs two values."""
    return fmean(values), _Z * stdev(values) / sqrt(len(values))


def _clipped(middle: float, margin: float) -> Interval:
    return max(middle - margin, 0), min(middle + margin, 1)


class MeanLoss(NamedTuple):
    mean: float
    margin: float  # Half of its 95% interval.
    moves: int  # How many were judged.
    exact: bool


class Judged(NamedTuple):
    game: int  # Counted from 0.
    move: GradedMove  # Without its picture and its luck.


class Sample:
    """A reservoir sample: at most `size` of one player's moves, each equally likely."""

    def __init__(self, size: int, rng: Random) -> None:
        self._size = size
        self._rng = rng
        self._seen = 0
        self._kept: list[tuple[int, int, Record]] = []  # A move's game, its place, and the record.
        self._games = 0
        self.judged: list[Judged] = []  # Those that `judge` could put a loss on.

    def add(self, record: Record, seat: Seat) -> None:
        moves = (entry for entry in record.entries if isinstance(entry, Move))
        for place, move in enumerate(moves):
            if move.seat != seat or move.move == RESIGN:
                continue
            self._seen += 1
            if len(self._kept) < self._size:
                self._kept.append((self._games, place, record))
            elif (slot := self._rng.randrange(self._seen)) < self._size:
                self._kept[slot] = (self._games, place, record)
        self._games += 1

    def judge(self, progress: Callable[[int, int], None]) -> MeanLoss | None:
        """None if fewer than two of the moves can be judged."""
        self.judged = []
        current, played = None, list[MoveContext]()
        for done, (game, place, record) in enumerate(sorted(self._kept, key=lambda x: x[:2])):
            if game != current:
                current, played = game, move_contexts(record)
            move = graded(registry.coach(record.game), replace(played[place], after=None))
            if move["loss"] is not None:
                self.judged.append(Judged(game, move | {"picture": None}))
            progress(done + 1, len(self._kept))
        return mean_loss(self.judged)


def mean_loss(judged: Sequence[Judged]) -> MeanLoss | None:
    """The moves of one game are alike, so the margin is the cluster-robust one if that is wider."""
    losses = [move["loss"] or 0.0 for _game, move in judged]
    if len(losses) < 2:
        return None
    counts = weights([move for _game, move in judged])
    mean = sum(losses) / sum(counts)
    residuals = [loss - mean * count for loss, count in zip(losses, counts, strict=True)]
    margin = mean_and_margin(residuals)[1] * len(losses) / sum(counts)
    excess: defaultdict[int, float] = defaultdict(float)
    for each, residual in zip(judged, residuals, strict=True):
        excess[each.game] += residual
    if len(excess) > 1:
        margin = max(margin, mean_and_margin([*excess.values()])[1] * len(excess) / sum(counts))
    return MeanLoss(mean, margin, len(losses), all(move["exact"] for _game, move in judged))


class SeriesReport:
    """Collects the games of a series, and gives the result as JSON or as sentences."""

    def __init__(self, game: AnyGame, *, judged: int, sequential: bool, seed: int | None) -> None:
        self._game = game
        self._sequential = sequential
        self._tally = Tally()
        self._scores: list[tuple[float, float | None]] = []  # Each with its game's stake.
        self._seen_stakes: set[float | None] = set()
        self._stakes = Stakes()
        self._stats = SeriesStats()
        self.samples = [Sample(judged, make_rng(seed, "sample", side)) for side in "ab"]
        self._losses: list[MeanLoss | None] = [None, None]

    @property
    def is_decided(self) -> bool:
        return self._sequential and self._stats.is_decided()

    def add(self, played: Played) -> None:
        self._tally.add(played)
        self._add_score(played.score, stake_of(played.match))
        record = excerpt(played.match.record)  # No player knew the rest of a secret list.
        for sample, seat in zip(self.samples, (played.seat, other(played.seat)), strict=True):
            sample.add(record, seat)

    def _add_score(self, score: float, stake: float | None) -> None:
        self._scores.append((score, stake))
        self._seen_stakes.add(stake)
        before, self._stakes = self._stakes, Stakes.of(self._seen_stakes)
        uncounted = self._scores[-1:]
        if self._stakes.highest != before.highest:  # That changes the earlier games' weights.
            uncounted, self._stats = self._scores, SeriesStats()
        for each in uncounted:
            self._stats.add(self._weighted(*each))

    def _weighted(self, score: float, stake: float | None) -> float:
        return weighted(score, self._stakes.weight(stake))

    def judge(self, progress: Callable[[int, int], None]) -> None:
        self._losses = [sample.judge(progress) for sample in self.samples]

    def to_json(self) -> Json:
        tally, stats = self._tally, self._stats
        score = fmean(self._weighted(*each) for each in self._scores)
        low, high = stats.interval_at_any_time() if self._sequential else stats.interval()
        return {
            "game": self._game.name,
            "games": len(self._scores),
            **asdict(tally),
            "score": score,
            "interval": [min(low, score), max(high, score)],
            "stronger": "a" if low >= 0.5 else "b" if high <= 0.5 else None,
            "loss": [loss and loss._asdict() for loss in self._losses],
        }

    def sentences(self, a: str, b: str) -> list[str]:
        facts = self.to_json()
        low, high = (format_number(end, ".1%") for end in facts["interval"])
        results = _(
            "{a} against {b}: won {wins}, tied {ties}, lost {losses} ({forfeits} forfeited)"
        )
        score = _("Score: {score}, with a 95% interval from {low} to {high}.")
        stronger = {"a": a, "b": b}.get(facts["stronger"])
        return [
            results.format(a=a, b=b, **facts),
            *self._stakes.describe(),
            score.format(score=format_number(facts["score"], ".1%"), low=low, high=high),
            _("These games do not show which is stronger.")
            if stronger is None
            else _("The stronger is {name}.").format(name=stronger),
            *(
                self._describe_loss(name, x)
                for name, x in zip((a, b), self._losses, strict=True)
                if x
            ),
        ]

    def _describe_loss(self, name: str, loss: MeanLoss) -> str:
        scale = registry.unprepared_coach(self._game.name).scale
        message = ngettext(
            "{name} loses {loss} ± {margin} a move, over {count} move ({unit}).",
            "{name} loses {loss} ± {margin} a move, over {count} moves ({unit}).",
            loss.moves,
        )
        return message.format(
            name=name,
            loss=amount(loss.mean, scale, exact=loss.exact, finer=True),
            margin=amount(loss.margin, scale, finer=True),
            count=loss.moves,
            unit=_(scale.unit),
        )


def play_series(
    game: AnyGame,
    first: ComputerPlayer,
    second: ComputerPlayer,
    games: int,
    *,
    seed: int | None = None,
    judged: int | None = None,
    until_decided: bool = False,
    callbacks: Callbacks = SILENT,
    keep: Callable[[Played], None] | None = None,
) -> SeriesReport:
    """Play a series, then have the coach judge a sample of `judged` moves of each player.

    By default the sample is as large as the game's coach can judge quickly. `keep` is given
    each game as it ends.
    """
    if judged is None:
        has_coach = registry.has_coach(game.name)
        judged = registry.unprepared_coach(game.name).quick_verdicts if has_coach else 0
    report = SeriesReport(game, judged=judged, sequential=until_decided, seed=seed)
    callbacks.prepare(first.agent, game)
    callbacks.prepare(second.agent, game)
    with closing(series(game, first, second, games, seed)) as playing, callbacks.progress() as show:
        for number, played in enumerate(playing, 1):
            report.add(played)
            if keep:
                keep(played)
            show(_("Playing"), number, games)
            if (ending := played.forfeit) and ending.seat is not None:
                name = played.match.record.players[ending.seat]
                message = _("Game {number}: {name} forfeits. {cause}")
                callbacks.say(message.format(number=number, name=name, cause=ending.why))
            if report.is_decided:
                break
    if judged:
        try:
            callbacks.prepare(registry.expert(game.name), game)
            with callbacks.progress() as show:
                report.judge(lambda done, total: show(_("Reviewing"), done, total))
        except Unsolvable as error:  # The score stands without the coach.
            callbacks.say(str(error))
    return report
