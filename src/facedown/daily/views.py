"""A day's results as JSON: the table, and the line to share."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, inf
from statistics import fmean

from facedown import registry
from facedown.coach.grades import amount
from facedown.coach.schemas import Outcome
from facedown.daily import schemas
from facedown.daily.models import Challenge, Entry
from facedown.daily.performance import SEAT, Performance
from facedown.engine.coach import Scale
from facedown.i18n import _, labelled

ROWS_SHOWN = 20
_OUTCOMES: tuple[Outcome, ...] = ("won", "tied", "lost")
_EMBLEMS = {"won": "🏆", "tied": "🤝", "lost": "🏳️"}
_SQUARES = "🟩🟩🟨🟧🟥"  # For each grade, the best first.
_MOST_SQUARES = 10


def scale_of(game: str) -> Scale | None:
    return registry.unprepared_coach(game).scale if registry.has_coach(game) else None


def score(game: str, played: Performance) -> schemas.DailyScore:
    scale = scale_of(game)

    def text(value: float | None, *, signed: bool = False) -> str | None:
        # A loss over part of a game proves nothing.
        if scale is None or value is None or played.cut_short:
            return None
        return amount(value, scale, exact=played.exact, signed=signed)

    return {
        "outcome": _outcome(played),
        "cut_short": played.cut_short,
        "score": played.score if registry.spec(game).score else None,
        "loss_text": text(played.loss),
        "luck_text": text(played.luck, signed=True),
    }


def table_rows(game: str, entries: Sequence[Entry], player_id: str) -> list[schemas.DailyRow]:
    """The first rows of the day's table, and the player's own."""
    rows: list[schemas.DailyRow] = []
    place, previous = 0, None
    for number, entry in enumerate(sorted(entries, key=lambda x: (_rank(x), x.finished)), 1):
        if _rank(entry) != previous:
            place, previous = number, _rank(entry)
        is_own = entry.player_id == player_id
        if number <= ROWS_SHOWN or is_own:
            rows.append(
                {
                    **score(game, entry.performance),
                    "place": None if entry.performance.cut_short or entry.is_pending else place,
                    "name": entry.name,
                    "guest": entry.is_guest,
                    "own": is_own,
                }
            )
    return rows


def share_line(challenge: Challenge, played: Performance, streak: int) -> str:
    """Such as `🟩🟨🟩🟩 · Facedown · Hit & Blow · 2030-05-31 · 🏆 Guesses made: 4 · 🔥3`."""
    spec, result = registry.spec(challenge.game), _EMBLEMS[_outcome(played)]
    if spec.score:
        result += " " + labelled(_(spec.score), str(played.score))
    parts = _squares(played.grades), "Facedown", _(spec.title), challenge.day, result
    return " · ".join(filter(None, (*parts, f"🔥{streak}" if streak > 1 else "")))


def _outcome(played: Performance) -> Outcome:
    return "tied" if played.winner is None else "won" if played.winner == SEAT else "lost"


def _rank(entry: Entry) -> tuple[float, ...]:
    """Skill decides, and not the score, which luck or a look at the secret would make.

    Of two equal losses, the one over more moves has shown more.
    """
    played = entry.performance
    loss = inf if played.loss is None else round(played.loss, 9)
    return played.cut_short, loss, -len(played.grades), _OUTCOMES.index(_outcome(played))


def _squares(grades: str) -> str:
    """A square for each move, or in a long game for each run of moves."""
    count = min(len(grades), _MOST_SQUARES)
    ends = [len(grades) * (at + 1) // count for at in range(count)]
    runs = (grades[start:end] for start, end in pairwise([0, *ends]))
    return "".join(_SQUARES[ceil(fmean(map(int, run)))] for run in runs)
