"""A player's progress at one game: results, best scores, and loss a move over time."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from facedown import registry
from facedown.coach import schemas
from facedown.coach.grades import amount
from facedown.coach.review import describe_scale
from facedown.engine.game import AnyGame
from facedown.engine.list_option import is_list_id
from facedown.engine.options import Choice, Numbers, Switch
from facedown.engine.turn import Result, Seat
from facedown.i18n import _, join_list, labelled

# The next level is suggested after this many wins in so many games at one level.
WINS_TO_MOVE_UP, RECENT_GAMES = 3, 5
_ID_SHOWN = 8  # Digits of a list's id: enough to tell one player's apart.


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
    def outcome(self) -> schemas.Outcome:
        if self.result.winner is None:
            return "tied"
        return "won" if self.result.winner == self.seat else "lost"


def summarise(games: Sequence[GameSummary]) -> schemas.GameProgress:
    """The games are of one kind, earliest first, and there is at least one."""
    name = games[0].game.name
    scale = registry.unprepared_coach(name).scale
    met = {played.opponent for played in games}
    opponents = [x for x in (*registry.agents(name), None) if x in met]
    score = scale.score or registry.spec(name).score
    return {
        "game": name,
        "title": _(registry.spec(name).title),
        "scale": describe_scale(scale),
        "score": _(score) if score else "",
        **_tally(games),
        "levels": [
            {"agent": agent, **_tally([x for x in games if x.opponent == agent])}
            for agent in opponents
        ],
        "best": _best_scores(games) if score else [],
        "history": [
            {
                "id": played.id,
                "when": played.when,
                "agent": played.opponent,
                "outcome": played.outcome,
                "loss": played.loss,
                "loss_text": None if played.loss is None else amount(played.loss, scale),
            }
            for played in games
        ],
        "next_level": next_level(games),
    }


def next_level(games: Sequence[GameSummary]) -> str | None:
    """The agent to try after the last of these games, if that was one win of several."""
    if not games:
        return None
    levels = registry.levels(games[-1].game.name)
    if games[-1].outcome != "won" or games[-1].opponent not in levels[:-1]:
        return None
    level = str(games[-1].opponent)
    recent = [played for played in games if played.opponent == level][-RECENT_GAMES:]
    return levels[levels.index(level) + 1] if _tally(recent)["won"] >= WINS_TO_MOVE_UP else None


def _tally(games: Sequence[GameSummary]) -> schemas.Tally:
    counts = Counter(played.outcome for played in games)
    return {"won": counts["won"], "tied": counts["tied"], "lost": counts["lost"]}


def _best_scores(games: Sequence[GameSummary]) -> list[schemas.BestScore]:
    """One for each set of options, as scores under different rules cannot be compared."""
    coach = registry.unprepared_coach(games[0].game.name)
    sign = 1 if coach.scale.low_is_best else -1
    best: dict[str, schemas.BestScore] = {}
    for played in games:
        score = None if played.cut_short else coach.score(played.game, played.seat, played.result)
        rules = variant(played.game)
        if score is not None and (rules not in best or sign * score < sign * best[rules]["score"]):
            best[rules] = {
                "rules": rules,
                "score": score,
                "when": played.when,
                "id": played.id,
            }
    return list(best.values())


def variant(game: AnyGame) -> str:
    """The preset's name and whichever options differ from it, as a form labels them."""
    preset = next((x for x in game.schema.presets if x.name == game.preset), None)
    usual = game.schema.read({"preset": preset.name} if preset else {})
    changes = [
        labelled(_(field.label), _setting(field, value))
        for field in game.schema.fields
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
