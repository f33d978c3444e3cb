"""A player's progress at one game: results, best scores, and loss a move over time."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from facedown import catalog
from facedown.coach.grades import amount
from facedown.coach.review import describe_scale
from facedown.engine.game import AnyGame
from facedown.engine.list_option import is_list_id
from facedown.engine.options import Choice, Numbers, Switch
from facedown.engine.turn import Result, Seat
from facedown.i18n import _, join_list, labelled
from facedown.jsonl import Json

Outcome = Literal["won", "tied", "lost"]

# The next level is suggested after this many wins in so many games at one level.
WINS_TO_MOVE_UP, RECENT_GAMES = 3, 5
_ID_SHOWN = 8  # Digits of a roster's id: enough to tell one player's apart.


class GameSummary(NamedTuple):
    """One finished game, from one player's side."""

    game: AnyGame
    seat: Seat
    result: Result
    when: float  # Seconds since 1970.
    opponent: str | None  # A built-in agent, or None for anybody else.
    cut_short: bool  # By a resignation or from outside, so that its score proves nothing.
    loss: float | None = None  # The mean for a move: a review's `mean_loss`.
    id: str | None = None  # Its table, if it has one.

    @property
    def outcome(self) -> Outcome:
        if self.result.winner is None:
            return "tied"
        return "won" if self.result.winner == self.seat else "lost"


def summarise(game_summaries: Sequence[GameSummary]) -> Json:
    """The outings are of one game, earliest first, and there is at least one."""
    name = game_summaries[0].game.name
    scale = catalog.unprepared_coach(name).scale
    opponents = [x for x in (*catalog.AGENTS, None) if any(y.opponent == x for y in game_summaries)]
    return {
        "game": name,
        "title": _(catalog.listing(name).title),
        "scale": describe_scale(scale),
        "score": _(scale.score),
        **_tally(game_summaries),
        "levels": [
            {"agent": agent, **_tally([x for x in game_summaries if x.opponent == agent])}
            for agent in opponents
        ],
        "best": _best_scores(game_summaries),
        "history": [
            {
                "id": game_summary.id,
                "when": game_summary.when,
                "agent": game_summary.opponent,
                "outcome": game_summary.outcome,
                "loss": game_summary.loss,
                "loss_text": None
                if game_summary.loss is None
                else amount(game_summary.loss, scale),
            }
            for game_summary in game_summaries
        ],
        "next_level": next_level(game_summaries),
    }


def next_level(game_summaries: Sequence[GameSummary]) -> str | None:
    """The agent to try after the last of these games, if that was one win of several."""
    ladder = list(catalog.AGENTS)
    if (
        not game_summaries
        or game_summaries[-1].outcome != "won"
        or game_summaries[-1].opponent not in ladder[:-1]
    ):
        return None
    level = str(game_summaries[-1].opponent)
    recent = [game_summary for game_summary in game_summaries if game_summary.opponent == level][
        -RECENT_GAMES:
    ]
    return ladder[ladder.index(level) + 1] if _tally(recent)["won"] >= WINS_TO_MOVE_UP else None


def _tally(game_summaries: Sequence[GameSummary]) -> dict[str, int]:
    counts = Counter(game_summary.outcome for game_summary in game_summaries)
    return {"won": counts["won"], "tied": counts["tied"], "lost": counts["lost"]}


def _best_scores(game_summaries: Sequence[GameSummary]) -> list[Json]:
    """One for each set of options, as scores under different rules cannot be compared."""
    coach = catalog.unprepared_coach(game_summaries[0].game.name)
    sign = 1 if coach.scale.low_is_best else -1
    best: dict[str, Json] = {}
    for game_summary in game_summaries:
        score = (
            None
            if game_summary.cut_short
            else coach.score(game_summary.game, game_summary.seat, game_summary.result)
        )
        rules = variant(game_summary.game)
        if score is not None and (rules not in best or sign * score < sign * best[rules]["score"]):
            best[rules] = {
                "rules": rules,
                "score": score,
                "when": game_summary.when,
                "id": game_summary.id,
            }
    return list(best.values())


def variant(game: AnyGame) -> str:
    """The preset's name and whichever options differ from it, as a form labels them."""
    preset = next((x for x in game.sheet.presets if x.name == game.preset), None)
    usual = game.sheet.read({"preset": preset.name} if preset else {})
    changes = [
        labelled(_(field.label), _setting(field, value))
        for field in game.sheet.fields
        if (value := game.options.get(field.name)) != usual.get(field.name)
    ]
    # Not commas, as a setting may itself be a list.
    return " · ".join([*([_(preset.label)] if preset else []), *changes]) or _("Usual rules")


def _setting(field: object, value: Any) -> str:
    match field:
        case Choice():
            return _(field.choices[value])
        case Switch():
            return _("yes") if value else _("no")
        case Numbers():
            return join_list(value)
    return value[:_ID_SHOWN] if is_list_id(value) else str(value)
