"""Hints for Hit & Blow: a nudge, then what the answers show, then a guess."""

from random import Random

from facedown.games.hitblow.coach import evaluation
from facedown.games.hitblow.coach.knowledge import Knowledge
from facedown.games.hitblow.coach.reasons import last_chance
from facedown.games.hitblow.coach.wording import Wording
from facedown.games.hitblow.expert import precomputed
from facedown.games.hitblow.rules import Code
from facedown.kit.coach import Hint
from facedown.kit.text import _, join_sentences, ngettext


def for_secret(knowledge: Knowledge, rng: Random) -> Hint:
    return Hint(
        nudge=_("Which code would the other player expect from you?"),
        reason=_("Habits and patterns can be guessed. A code drawn at random gives nothing away."),
        move=rng.choice(knowledge.candidates),
        exact=True,
    )


def for_guess(knowledge: Knowledge, wording: Wording, rng: Random | None = None) -> Hint:
    """With `rng` the opening varies, so that nobody can set a secret against it."""
    code, exact, _total = evaluation.advise(knowledge)
    if rng and not knowledge.guesses:
        code = precomputed.randomise_opening(code, knowledge.codes, rng)
    return Hint(
        nudge=_nudge(knowledge, wording),
        reason=join_sentences(
            [how_many(knowledge), *_known(knowledge, wording), *_aim(knowledge, code)]
        ),
        # The grid of a single code would spell the move out.
        picture=evaluation.picture(knowledge) if knowledge.count > 1 else None,
        move=code,
        exact=exact,
    )


def how_many(knowledge: Knowledge) -> str:
    if knowledge.guesses:
        message = ngettext(
            "{count} code fits the answers so far.",
            "{count} codes fit the answers so far.",
            knowledge.count,
        )
    else:
        message = ngettext(
            "{count} code is possible.", "{count} codes are possible.", knowledge.count
        )
    return message.format(count=knowledge.count)


def _nudge(knowledge: Knowledge, wording: Wording) -> str:
    if knowledge.count == 1:
        return _(
            "The answers so far are enough to work out the code. Check your idea against each."
        )
    if knowledge.rival_is_close:
        return _("Look at the other racer's answers. How much time is left?")
    if knowledge.tries == 1:
        return _("This is the last try. Check your idea against every answer before you guess.")
    if not knowledge.guesses:
        return _("A first guess is hardly ever right. What could its answer tell you?")
    if knowledge.count == 2:
        return _("Very few codes are left. Can you list them?")
    if knowledge.absent:
        return _("Something can be crossed out for good. Which answers show it?")
    if knowledge.present:
        return _("Something is sure to be in the code. Which answers show it?")
    message = _("Guess {number} got {answer}. What could you keep, move or change to learn why?")
    return message.format(
        number=len(knowledge.guesses), answer=wording.unmistakably(knowledge.guesses[-1])
    )


def _known(knowledge: Knowledge, wording: Wording) -> list[str]:
    facts = [
        (_("Sure to be in the code: {symbols}."), knowledge.present),
        (_("Ruled out: {symbols}."), knowledge.absent),
    ]
    # Where all symbols are always used, or one code is left, the first says nothing or too much.
    telling = facts if knowledge.guesses and knowledge.count > 1 else facts[1:]
    return [fact.format(symbols=wording.symbols(symbols)) for fact, symbols in telling if symbols]


def _aim(knowledge: Knowledge, code: Code) -> list[str]:
    if knowledge.count == 1:
        return []
    if knowledge.chances == 1:
        return [last_chance(knowledge)]
    if knowledge.count == 2:
        return [_("Guess either one: if it is wrong, the other is right.")]
    if not knowledge.guesses:
        kind = _opening(knowledge, code)
    elif knowledge.fits(code):
        kind = _("Look for a guess that fits every answer, and that splits those codes well.")
    else:
        kind = _("Look for a guess that cannot be the code, but tells those codes apart.")
    most = max(knowledge.candidates.split(code).values())
    leaves = ngettext(
        "Its answer will leave at most {count} code.",
        "Its answer will leave at most {count} codes.",
        most,
    )
    return [kind, leaves.format(count=most)]


def _opening(knowledge: Knowledge, code: Code) -> str:
    if knowledge.all_guesses_alike:
        return _("Nothing is known yet, so every first guess is as good as any other.")
    message = ngettext(
        "Only the pattern of a first guess matters: try one with {count} symbol.",
        "Only the pattern of a first guess matters: try one with {count} different symbols.",
        len(set(code)),
    )
    return message.format(count=len(set(code)))
