"""The sentences of a Pig's Tail puzzle's answer: its idea, and an example of best play."""

from facedown.games.pigtail.coach.hints import ADVICE, risk_of_draw
from facedown.games.pigtail.coach.puzzle_themes import LAST_CARDS, RISK, TAKE_PILE, TOP_SUIT
from facedown.games.pigtail.coach.reasons import Reason
from facedown.games.pigtail.coach.wording import say
from facedown.games.pigtail.counts import Counts, size, suits_in
from facedown.games.pigtail.notation import DRAW, SIGNS
from facedown.games.pigtail.solver.endgame import Step
from facedown.kit.text import _, join_list, ngettext

LONGEST_EXAMPLE = 16  # Moves. Nobody follows a longer one.


def idea(theme: str | None, counts: Counts, best: str, tempting: str) -> list[str]:
    deck = join_list(f"{counts.deck[suit]} × {SIGNS[suit]}" for suit in suits_in(counts.deck))
    facts = [_("The deck holds {cards}.").format(cards=deck), risk_of_draw(counts)]
    if theme == TAKE_PILE:
        return [*facts, say(Reason.TAKES, counts, best), _(ADVICE[Reason.STOCKS])]
    if theme == RISK:
        return [*facts, _("Waiting is worse: your safe cards run out, and the pile only grows.")]
    if theme == LAST_CARDS and best == DRAW:
        return [*facts, _("Draw while it is safe, and keep your cards for when it is not.")]
    if theme == LAST_CARDS:
        return [*facts, _("Even so, it pays to wait, and let the other player draw first.")]
    if theme == TOP_SUIT and counts.deck[best] > counts.deck[tempting]:
        return [facts[0], _(ADVICE[Reason.THREATENS])]
    if theme == TOP_SUIT and counts.deck[tempting] and counts.lead < 0:
        return [facts[0], _("Keep the suit that you will need on top when the last card is drawn.")]
    if theme == TOP_SUIT:
        return [facts[0], _("Ask what each suit lets the other player do, and what it leaves you.")]
    return facts


def example(counts: Counts, steps: list[Step] | None) -> list[str]:
    if not steps or len(steps) > LONGEST_EXAMPLE:
        return []
    for suit, drawn in steps:
        counts = counts.after(suit, drawn=drawn)
    own, other = (counts.other, counts.own) if len(steps) % 2 else (counts.own, counts.other)
    moves = join_list(_said(step, is_own=at % 2 == 0) for at, step in enumerate(steps))
    ending = ngettext(
        "You then finish with {own} card against {other}.",
        "You then finish with {own} cards against {other}.",
        size(own),
    )
    return [
        _("Play could go: {moves}.").format(moves=moves),
        ending.format(own=size(own), other=size(other)),
    ]


def _said(step: Step, *, is_own: bool) -> str:
    if is_own:
        message = _("you draw {suit}") if step.drawn else _("you play {suit}")
    else:
        message = _("they draw {suit}") if step.drawn else _("they play {suit}")
    return message.format(suit=SIGNS[step.suit])
