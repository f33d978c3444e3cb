"""Reviews a game: a grade and the luck for each move, and each player's worst moves."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from facedown import registry
from facedown.coach import schemas
from facedown.coach.grades import FAULTS, Grade, amount, grade
from facedown.coach.kinds import default_kind, kind_label
from facedown.coach.move_context import MoveContext, move_contexts
from facedown.engine.coach import AnyCoach, Scale, Verdict
from facedown.engine.match import Match
from facedown.engine.record import RESIGN, Move, Record
from facedown.engine.turn import SEATS, Seat
from facedown.errors import BadRecord, IllegalMove
from facedown.i18n import _, pgettext

MOMENTS = 3


def review(
    record: Record,
    progress: Callable[[int, int], None] | None = None,
    *,
    seats: Collection[Seat] = SEATS,
) -> schemas.Review:
    """Grade the moves of the given `seats`."""
    coach = registry.coach(record.game)
    wanted = [played for played in move_contexts(record) if played.seat in seats]
    moves = []
    for played in wanted:
        moves.append(graded(coach, played))
        if progress is not None:
            progress(len(moves), len(wanted))
    return {
        "game": record.game.name,
        "players": list(record.names),
        "scale": describe_scale(coach.scale),
        "moves": moves,
        "moments": [_moments(moves, seat) for seat in SEATS],
        "seats": [_summary([x for x in moves if x["seat"] == seat], coach.scale) for seat in SEATS],
    }


class SkillAndLuck(NamedTuple):
    """One seat's review in brief. It names no move, so it tells no secret."""

    loss: float | None = None  # For a move. None if there was none to measure, and so is the luck.
    luck: float | None = None
    exact: bool = True
    grades: str = ""  # For each judged move, its grade's index in `Grade` as a digit.


def skill_and_luck(found: schemas.Review, seat: Seat) -> SkillAndLuck:
    moves, summary = [x for x in found["moves"] if x["seat"] == seat], found["seats"][seat]
    has_luck = any(move["luck"] is not None for move in moves)
    luck = summary["luck"] / len(_counted(moves)) if has_luck else None
    grades = "".join(str(list(Grade).index(Grade(x["grade"]))) for x in moves if x["grade"])
    return SkillAndLuck(summary["mean_loss"], luck, summary["exact"], grades)


def before(record: Record, step: int) -> tuple[Match, Move]:
    """The match as it stood before a move, and that move."""
    match, left = Match(record.game, record.players), step
    for entry in record.entries:
        if isinstance(entry, Move) and (left := left - 1) == 0:
            return match, entry
        match.replay(entry)
    raise BadRecord(_("This record has no move {number}.").format(number=step))


def retry(record: Record, step: int, text: str) -> schemas.GradedMove:
    """The grade that another move would have had. How it would have turned out is not told."""
    match, old = before(record, step)
    move = match.read(old.seat, text)
    if move == RESIGN:
        raise IllegalMove(_("A resignation is not graded."))
    played = replace(move_contexts(record)[step - 1], move=move, after=None, stand_in=None)
    return graded(registry.coach(record.game), played)


def describe_scale(scale: Scale) -> schemas.Scale:
    return {
        "unit": _(scale.unit),
        "standing": _(scale.standing),
        "percent": scale.percent,
        "standing_percent": scale.standing_percent,
    }


def graded(coach: AnyCoach, played: MoveContext) -> schemas.GradedMove:
    """The verdict on a move, in words. It has luck only if `played.after` is known."""
    context, move, scale = played.context, played.move, coach.scale_for(played.context.game)
    if move == RESIGN:
        verdict = Verdict(best=None, loss=None, exact=True, why=_("A resignation is not graded."))
    elif played.stand_in:
        why = _("The computer made this move, so it is not graded.")
        verdict = Verdict(best=None, loss=None, exact=True, why=why)
    else:
        verdict = coach.judge(context, move)
    best, loss, exact = verdict.best, verdict.loss, verdict.exact
    mark = None if loss is None else grade(loss, scale)
    kind = (verdict.kind or default_kind(move, best)) if loss else None
    luck = _luck(coach, played)
    return {
        "step": played.step,
        "seat": played.seat,
        "move": move,
        "said": pgettext("a move", "Resign") if move == RESIGN else coach.show(context.game, move),
        "best": best,
        "loss": loss,
        "exact": exact,
        "why": verdict.why,
        "kind": kind,
        "kind_text": kind and kind_label(context.game.name, kind),
        "standing": verdict.standing,
        "picture": verdict.picture,
        "best_said": best and coach.show(context.game, best),
        "loss_text": None if loss is None else amount(loss, scale, exact=exact),
        "grade": None if mark is None else mark.value,
        "grade_text": mark and mark.label,
        "luck": luck,
        "luck_text": None if luck is None else amount(luck, scale, exact=exact, signed=True),
        "weight": verdict.weight,
    }


def weights(judged: Sequence[schemas.GradedMove]) -> list[int]:
    """A mean loss is the whole loss over the sum of these. If no move has any, all count alike."""
    given = [move.get("weight", 1) for move in judged]
    return given if any(given) else [1] * len(given)


def _luck(coach: AnyCoach, played: MoveContext) -> float | None:
    if played.after is None:
        return None
    if played.payoff is None:
        return coach.luck(played.context, played.move, played.after)
    return coach.final_luck(played.context, played.move, played.after, played.payoff)


def _moments(moves: list[schemas.GradedMove], seat: Seat) -> list[int]:
    faults = [at for at, x in enumerate(moves) if x["seat"] == seat and x["grade"] in FAULTS]
    return sorted(faults, key=lambda at: -(moves[at]["loss"] or 0))[:MOMENTS]


def _counted(moves: list[schemas.GradedMove]) -> list[schemas.GradedMove]:
    """A forced move has luck but no grade. A secret or a resignation has neither."""
    return [move for move in moves if move["loss"] is not None or move["luck"] is not None]


def _summary(moves: list[schemas.GradedMove], scale: Scale) -> schemas.SeatSummary:
    judged = [move for move in moves if move["loss"] is not None]
    loss = sum(move["loss"] for move in moves if move["loss"] is not None)
    weight, counted = sum(weights(judged)), _counted(moves)
    luck = sum(move["luck"] or 0 for move in counted)
    exact = all(move["exact"] for move in judged)
    if judged:
        exact_luck = all(move["exact"] for move in counted)
        sentence = (
            _("Best moves: {best} of {count}. Loss a move: {loss}. Luck a move: {luck}.")
            if any(move["luck"] is not None for move in moves)
            else _("Best moves: {best} of {count}. Loss a move: {loss}.")
        ).format(
            best=sum(not move["loss"] for move in judged),
            count=len(judged),
            loss=amount(loss / weight, scale, exact=exact),
            luck=amount(luck / len(counted), scale, exact=exact_luck, signed=True),
        )
    else:
        sentence = _("There was no choice to judge.")
    return {
        "judged": len(judged),
        "loss": loss,
        "weight": weight,
        "mean_loss": loss / weight if judged else None,
        "luck": luck,
        "exact": exact,
        "summary": sentence,
    }
