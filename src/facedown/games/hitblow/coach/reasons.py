"""Why a guess is good or poor, in sentences that can be checked against the answers."""

from typing import TypeVar

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.coach import kinds
from facedown.games.hitblow.coach.knowledge import Knowledge
from facedown.games.hitblow.coach.wording import Wording
from facedown.games.hitblow.rules import Code, answer
from facedown.kit.text import _, format_number, join_sentences, ngettext

Idea = TypeVar("Idea")
Proof = tuple[int, ...]  # Guesses, counted from 0.
Fault = tuple[str, str]  # A kind of mistake, and the words that explain it.


def praise(knowledge: Knowledge, code: Code) -> str:
    count, most = knowledge.count, max(knowledge.candidates.split(code).values())
    if count == 1:
        return _("This is the only code that fits every answer.")
    if knowledge.all_guesses_alike:
        return _("Nothing is known yet, so every first guess is as good as any other.")
    if knowledge.chances == 1 or count == 2:
        message = _("This fits every answer, so it has a 1 in {count} chance. No guess has more.")
        return message.format(count=count)
    if not knowledge.guesses:
        return _at_most(count, most)
    if not knowledge.fits(code):
        kind = _("This cannot be the code, but it is a good question to ask.")
    else:
        kind = _("This fits every answer, so it could be the code.")
    return join_sentences([kind, _at_most(count, most)])


def blame(knowledge: Knowledge, wording: Wording, code: Code, best: Code, *, risky: bool) -> Fault:
    """For a guess that loses against `best`."""
    earlier = [guess.code for guess in knowledge.guesses]
    if code in earlier:
        message = _("This repeats guess {number}, so its answer is already known.")
        return kinds.KNOWN_ANSWER, message.format(number=earlier.index(code) + 1)
    flaw = None if knowledge.fits(code) else _flaw(knowledge, wording, code, best)
    kind, cost = _cost(knowledge, code, best, risky)
    return (flaw[0], join_sentences([flaw[1], cost])) if flaw else (kind, cost)


def last_chance(knowledge: Knowledge) -> str:
    if knowledge.tries == 1:
        return _("On the last try, only a code that fits every answer is any use.")
    return _("The other racer has just one code left, so only a code that fits is likely to help.")


def _at_most(count: int, most: int) -> str:
    if most == 1:
        message = ngettext(
            "Its answer settles which of the {count} code is right.",
            "Its answer settles which of the {count} codes is right.",
            count,
        )
    else:
        message = ngettext(
            "Whatever its answer, it leaves at most {most} of the {count} code.",
            "Whatever its answer, it leaves at most {most} of the {count} codes.",
            count,
        )
    return message.format(count=count, most=most)


def _flaw(knowledge: Knowledge, wording: Wording, code: Code, best: Code) -> Fault | None:
    """Why the guess cannot be right, unless the best guess has the same kind of flaw."""
    everything = Candidates(knowledge.codes, ())
    if not set(best) & set(knowledge.absent):
        absent = (symbol for symbol in knowledge.absent if symbol in code)
        if found := _plainest(knowledge, {symbol: everything.holding(symbol) for symbol in absent}):
            symbol, proof = found
            one = _("{symbol} cannot be in the code: guess {first} ruled it out.")
            two = _("{symbol} cannot be in the code: guesses {first} and {last} ruled it out.")
            return kinds.RULED_OUT, _cite(proof, one, two, symbol=wording.symbol(symbol))
    if not knowledge.fits(best):
        return None
    if misplaced := _plainest(
        knowledge, {at: everything.placing(x, at) for at, x in enumerate(code)}
    ):
        place, proof = misplaced
        one = _("{symbol} cannot be in place {place}: guess {first} ruled that out.")
        two = _("{symbol} cannot be in place {place}: guesses {first} and {last} ruled that out.")
        symbol = wording.symbol(code[place])
        return kinds.CANNOT_BE_CODE, _cite(proof, one, two, symbol=symbol, place=place + 1)
    return kinds.CANNOT_BE_CODE, _clash(knowledge, wording, code)


def _plainest(knowledge: Knowledge, ideas: dict[Idea, Candidates]) -> tuple[Idea, Proof] | None:
    """The idea that the fewest answers rule out. A chain of more than two is too hard to check."""
    proofs = [
        (idea, knowledge.ruling_out(codes))
        for idea, codes in ideas.items()
        if not codes & knowledge.candidates
    ]
    short = (found for found in proofs if len(found[1]) <= 2)
    return min(short, key=lambda found: len(found[1]), default=None)


def _cite(proof: Proof, one: str, two: str, **facts: object) -> str:
    message = one if len(proof) == 1 else two
    return message.format(first=proof[0] + 1, last=proof[-1] + 1, **facts)


def _clash(knowledge: Knowledge, wording: Wording, code: Code) -> str:
    guess = next(guess for guess in knowledge.guesses if answer(code, guess.code) != guess)
    message = _("If this were the code, guess {number} would have got {would}. It got {got}.")
    return message.format(
        number=knowledge.guesses.index(guess) + 1,
        would=wording.unmistakably(answer(code, guess.code)),
        got=wording.unmistakably(guess),
    )


def _cost(knowledge: Knowledge, code: Code, best: Code, risky: bool) -> Fault:
    if knowledge.count == 1:
        return kinds.CANNOT_BE_CODE, _("Only {best} fits every answer.").format(best=best)
    if knowledge.chances == 1:
        return kinds.CANNOT_BE_CODE, last_chance(knowledge)
    own, better = (list(knowledge.candidates.split(x).values()) for x in (code, best))
    if len(own) == 1:
        why = _("Every code that is left gives this guess the same answer, so it tells nothing.")
        return kinds.KNOWN_ANSWER, why
    if knowledge.chances == 2 and len(own) < len(better):
        message = ngettext(
            "With one try after it, this finds the code in {own} of {count} case at best. "
            "{best} finds it in {better}.",
            "With one try after it, this finds the code in {own} of {count} cases at best. "
            "{best} finds it in {better}.",
            knowledge.count,
        )
        why = message.format(own=len(own), better=len(better), count=knowledge.count, best=best)
        return kinds.TOO_SLOW, why
    if risky:
        message = _(
            "After this the tries can run out. After {best}, good play is sure to be in time."
        )
        return kinds.TOO_SLOW, message.format(best=best)
    if poorer := _poorer_split(own, better, best):
        return kinds.TELLS_LESS, poorer
    return kinds.HARD_REST, _no_poorer_split(knowledge, code, best)


def _poorer_split(own: list[int], better: list[int], best: Code) -> str | None:
    count = sum(own)
    left, fewer = (round(sum(size * size for size in sizes) / count, 1) for sizes in (own, better))
    if max(own) > max(better) and left >= fewer:
        message = ngettext(
            "This can leave {own} of the {count} code, and {best} leaves at most {better}.",
            "This can leave {own} of the {count} codes, and {best} leaves at most {better}.",
            count,
        )
        return message.format(own=max(own), better=max(better), count=count, best=best)
    if len(own) < len(better):
        message = ngettext(
            "This can get only {own} answer. {best} can get {better}, so it tells more.",
            "This can get only {own} different answers. {best} can get {better}, so it tells more.",
            len(own),
        )
        return message.format(own=len(own), better=len(better), best=best)
    if left > fewer:
        message = ngettext(
            "On average this leaves {own} of the {count} code, and {best} leaves {better}.",
            "On average this leaves {own} of the {count} codes, and {best} leaves {better}.",
            count,
        )
        return message.format(
            own=format_number(left, ".1f"),
            better=format_number(fewer, ".1f"),
            count=count,
            best=best,
        )
    return None


def _no_poorer_split(knowledge: Knowledge, code: Code, best: Code) -> str:
    if knowledge.fits(best) and not knowledge.fits(code):
        message = _("{best} has a 1 in {count} chance of being right at once.")
    else:
        message = _(
            "This narrows things down well, but what {best} leaves is easier to tell apart."
        )
    return message.format(best=best, count=knowledge.count)
