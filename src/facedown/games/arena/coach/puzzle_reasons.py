"""What an Arena puzzle asks, and why its answer is right."""

from facedown.games.arena import agents
from facedown.games.arena.coach import evaluation, puzzle_themes, reasons, wording
from facedown.games.arena.coach.evaluation import (
    ArenaContext,
    ChallengeEvaluation,
    RoundEvaluation,
)
from facedown.games.arena.coach.puzzle_themes import RoundPuzzle
from facedown.games.arena.coach.wording import LABELS, percent
from facedown.games.arena.rules import Strategy, next_recovery
from facedown.kit.coach import Bars
from facedown.kit.text import N_, _, join_sentences

_MERITS = {
    Strategy.ATTACK: N_("An attack lands unless they defend, and only their attack can hurt you."),
    Strategy.DEFEND: N_("A defence heals if they attack or defend, and only a feint can hurt you."),
    Strategy.FEINT: N_("A feint is riskier than an attack, but it hurts a defender double."),
    Strategy.MANEUVER: N_("A maneuver is as safe as an attack, and there is no hurry to win."),
}
_CONTRASTS = {
    puzzle_themes.RACE: N_("It is a close call: if their life were {life}, {other} would be best."),
    puzzle_themes.LAST_LIFE: N_(
        "At 1 life they defend half of the time and seldom attack. "
        "At 2 life, {other} would be best."
    ),
    puzzle_themes.PENALTY: N_("The penalty decides: with no skill lowered, {other} would be best."),
    puzzle_themes.WOUNDS: N_(
        "This victory brings a new level, which heals all wounds. "
        "If wounds carried over, {other} would be best."
    ),
}
_CARRY_OVER = N_(
    "Your wounds carry over to the next fight. If only this one counted, {other} would be best."
)


def round_task(context: ArenaContext) -> str:
    if puzzle_themes.is_last_fight(context):
        aim = _("Which strategy gives you the best chance to win this fight?")
    else:
        aim = _("Which strategy gives you the best chance to survive all the fights left?")
    habits = _(
        "The adversary attacks {attack} of the time, defends {defend}, feints {feint} and "
        "maneuvers {maneuver}."
    )
    wounded = _("At 1 life, it attacks only {attack} of the time and defends {defend}.")
    return join_sentences(
        [
            aim,
            habits.format(**_shares(agents.USUAL_MIX)),
            wounded.format(**_shares(agents.WOUNDED_MIX)),
        ]
    )


def call_task() -> str:
    return _(
        "Call an adversary from your book, or let the crowd pick. Which gives you the best chance "
        "to survive all the fights left, against Classic's habits?"
    )


def why_best(puzzle: RoundPuzzle) -> str:
    context, found, decisive = puzzle.context, puzzle.evaluation, None
    if contrast := puzzle.contrast:
        carries = puzzle.theme == puzzle_themes.WOUNDS and puzzle_themes.wounds_carry_over(context)
        decisive = _(_CARRY_OVER if carries else _CONTRASTS[contrast.theme]).format(
            other=_(LABELS[puzzle.tempting]), life=contrast.evaluation.rival.life
        )
    figures = [_this_round(found, strategy) for strategy in (found.best, puzzle.tempting)]
    return join_sentences([decisive, _(_MERITS[found.best]), *figures])


def why_worse(context: ArenaContext, found: RoundEvaluation, strategy: Strategy) -> str:
    if puzzle_themes.wounds_carry_over(context):
        worths = _("{worse} is worth {b} and {better} {a}, where winning unhurt is 100%.")
    else:
        worths = _("The chance to win this fight is {b} after {worse}, and {a} after {better}.")
    worths = worths.format(
        better=_(LABELS[found.best]),
        worse=_(LABELS[strategy]),
        a=percent(found.worths[found.best]),
        b=percent(found.worths[strategy]),
    )
    return join_sentences([_this_round(found, strategy), worths])


def why_worse_call(found: ChallengeEvaluation, move: str) -> str:
    if move not in found.worths:
        return _("That adversary is not in this game's book, and the task is to choose from it.")
    return reasons.why_challenge(found, found.best, move)


def round_picture(context: ArenaContext, found: RoundEvaluation) -> Bars:
    if puzzle_themes.wounds_carry_over(context):
        return evaluation.worths_picture(context, found)
    caption = _("Chance to win this fight, with best play after this round.")
    return wording.bars(context.game.bestiary, caption, {str(x): found.worths[x] for x in Strategy})


def _this_round(found: RoundEvaluation, strategy: Strategy) -> str:
    """What the strategy is played for, and what it risks."""
    odds, own = found.odds(strategy), found.own
    attacks, defends, *_others = found.their_mix
    if strategy is Strategy.DEFEND and own.life < own.max_life:
        sentence = _("In this round, {move} heals you {heals} of the time and loses {loses}.")
    elif odds.weakens and next_recovery(found.round) > found.round + 1:
        sentence = _("In this round, {move} weakens them {weakens} of the time and loses {loses}.")
    elif odds.wins:
        sentence = _("In this round, {move} wins the fight {wins} of the time and loses {loses}.")
    elif odds.loses:
        sentence = _("In this round, {move} cannot win the fight, and loses {loses} of the time.")
    else:
        sentence = _("On average {move} changes your life by {own}, and theirs by {theirs}.")
    return sentence.format(
        move=_(LABELS[strategy]),
        wins=percent(odds.wins),
        heals=percent((attacks + defends) * (1 - 0.5**own.defence)),
        weakens=percent(odds.weakens),
        loses=percent(odds.loses),
        own=reasons.life_change(odds.own_life),
        theirs=reasons.life_change(odds.their_life),
    )


def _shares(mix: tuple[int, ...]) -> dict[str, str]:
    return {x.value: percent(share / sum(mix)) for x, share in zip(Strategy, mix, strict=True)}
