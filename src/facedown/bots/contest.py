"""Two players' series, with all that can be said about it."""

from collections.abc import Callable
from dataclasses import asdict

from facedown import catalog
from facedown.bots.evidence import SeriesStats
from facedown.bots.scrutiny import MeanLoss, Sample
from facedown.bots.series import Played, Tally
from facedown.coach.grades import amount
from facedown.core.game import AnyGame
from facedown.core.jsonl import Json
from facedown.core.language import _, format_number, ngettext
from facedown.core.luck import make_rng
from facedown.core.turn import other


class SeriesReport:
    def __init__(self, game: AnyGame, *, judged: int, sequential: bool, seed: int | None) -> None:
        self._game = game
        self._sequential = sequential
        self._tally = Tally()
        self._stats = SeriesStats()
        self._samples = [Sample(judged, make_rng(seed, "sample", side)) for side in "ab"]
        self._losses: list[MeanLoss | None] = [None, None]

    @property
    def is_decided(self) -> bool:
        return self._sequential and self._stats.is_decided()

    def add(self, played: Played) -> None:
        self._tally.add(played)
        self._stats.add(played.score)
        for sample, seat in zip(self._samples, (played.seat, other(played.seat)), strict=True):
            sample.add(played.match.record, seat)

    def judge(self, progress: Callable[[int, int], None]) -> None:
        self._losses = [sample.judge(progress) for sample in self._samples]

    def to_json(self) -> Json:
        tally, stats = self._tally, self._stats
        games = tally.wins + tally.ties + tally.losses
        score = (tally.wins + tally.ties / 2) / games
        low, high = stats.interval_at_any_time() if self._sequential else stats.interval()
        return {
            "game": self._game.name,
            "games": games,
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
            score.format(score=format_number(facts["score"], ".1%"), low=low, high=high),
            _("These games do not show which is stronger.")
            if stronger is None
            else _("The stronger is {name}.").format(name=stronger),
            *(self._tell(name, x) for name, x in zip((a, b), self._losses, strict=True) if x),
        ]

    def _tell(self, name: str, loss: MeanLoss) -> str:
        scale = catalog.unprepared_coach(self._game.name).scale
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
