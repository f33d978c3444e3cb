"""The sentences that tell what has happened in a game, and how it ended."""

from dataclasses import replace
from typing import Any

from facedown import registry
from facedown.engine.match import Match
from facedown.engine.presenter import Presenter, Score, ViewContext
from facedown.engine.record import RESIGN, Ending, Entry, Move
from facedown.engine.turn import Seat
from facedown.i18n import N_, _
from facedown.replays.stand_ins import stand_in_totals

_ENDINGS = {
    "timeout": N_("{name} ran out of time."),
    "forfeit": N_("{name} forfeited the game."),
    "abandoned": N_("{name} left the game."),
}


class NewsFilter:
    """Drops news that was already printed, which a view repeats between two secret moves."""

    def __init__(self, presenter: Presenter[Any, Any]) -> None:
        self._presenter = presenter
        self._told: list[str] = []
        self._both_were_to_move = False

    def news(self, context: ViewContext[Any, Any]) -> list[str]:
        """The sentences to print. Call it after each move."""
        news = self._presenter.news(context)
        half_made = self._both_were_to_move and len(context.to_move) == 1
        fresh = [each for each in news if not (half_made and each in self._told)]
        self._told, self._both_were_to_move = news, len(context.to_move) == 2
        return fresh


def outcome(match: Match, names: tuple[str, str], you: Seat | None = None) -> list[str]:
    if match.result is None:
        return [_("The game is unfinished.")]
    winner, scores = match.result
    if winner is None:
        verdict = _("It is a tie.")
    elif winner == you:
        verdict = _("You win!")
    else:
        verdict = _("{name} wins.").format(name=names[winner])
    cause = interruption(match.record.entries[-1], names)
    return [*cause, verdict, *_tally(match, scores, names), *stand_in_totals(match.record, names)]


def _tally(match: Match, scores: tuple[int, int], names: tuple[str, str]) -> list[str]:
    if not (label := registry.spec(match.game.name).score):
        return []
    tally = _("{score}: {first} {first_score}, {second} {second_score}.").format(
        score=_(label),
        first=names[0],
        first_score=scores[0],
        second=names[1],
        second_score=scores[1],
    )
    return [tally]


def context_of(match: Match, seat: Seat | None, names: tuple[str, str]) -> ViewContext[Any, Any]:
    """With the score, until the game is over: from then on `outcome` tells it."""
    context, label = match.context(seat, names), registry.spec(match.game.name).score
    if not label or match.result is not None:
        return context
    return replace(context, score=Score(label, match.game.scores(match.state.data)))


def interruption(entry: Entry, names: tuple[str, str]) -> list[str]:
    """What to say about an entry that cut the game short, and nothing for any other."""
    if isinstance(entry, Move) and entry.move == RESIGN:
        return [_("{name} resigned.").format(name=names[entry.seat])]
    if not isinstance(entry, Ending):
        return []
    if entry.seat is None and entry.end == "timeout":
        what = _("Both players ran out of time.")
    elif entry.seat is None:
        what = _("The game was stopped.")
    else:
        what = _(_ENDINGS[entry.end]).format(name=names[entry.seat])
    return [what, entry.why] if entry.why else [what]
