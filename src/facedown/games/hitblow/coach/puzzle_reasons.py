"""Explains a Hit & Blow puzzle: the steps that leave one code, or how two guesses compare."""

from collections.abc import Iterator

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.coach import deduction, endgame
from facedown.games.hitblow.coach.hints import how_many
from facedown.games.hitblow.coach.knowledge import Knowledge
from facedown.games.hitblow.coach.reasons import blame, last_chance
from facedown.games.hitblow.coach.wording import Wording
from facedown.games.hitblow.rules import Code, Codes
from facedown.kit.coach import Bars, Cell, Grid
from facedown.kit.text import _, format_number, join_list, join_sentences, labelled, ngettext


def task(knowledge: Knowledge, best: Code) -> str:
    if knowledge.count == 1:
        return _("The answers so far are enough to work out the code. Find it.")
    if endgame.solve(knowledge).cost(best).missed:
        aim = _("Which guess gives the best chance of finding the code before the tries run out?")
    else:
        aim = _("Which guess finds the code soonest on average, and surely in time?")
    return join_sentences([how_many(knowledge), aim])


def explain(
    knowledge: Knowledge, wording: Wording, best: Code, tempting: Code
) -> tuple[str, Grid | Bars]:
    if knowledge.count == 1:
        return join_sentences(_steps(knowledge, wording)), _crossed_out(knowledge)
    sentences = [
        _("These codes fit: {codes}.").format(codes=join_list(knowledge.candidates)),
        _idea(knowledge, best),
        _comparison(knowledge, best, tempting),
    ]
    return join_sentences(sentences), _answers(knowledge, [best, tempting])


def refute(knowledge: Knowledge, wording: Wording, best: Code, code: Code) -> str:
    _kind, fault = blame(knowledge, wording, code, best, risky=False)
    if knowledge.count == 1:
        return fault
    return join_sentences([fault, _comparison(knowledge, best, code)])


def _steps(knowledge: Knowledge, wording: Wording) -> Iterator[str]:
    steps, codes = deduction.deduce(knowledge), knowledge.codes
    before = Candidates(codes, ())
    yield _("Cross out what each answer forbids, and start with the one that says the most.")
    for number, (guesses, left) in enumerate(steps, 1):
        if len(guesses) == 1:
            step = _("Step {step} uses guess {numbers}.")
        else:
            step = _("Step {step} combines guesses {numbers}.")
        yield step.format(step=number, numbers=join_list(str(x + 1) for x in guesses))
        if len(left) == 1:
            yield _("That leaves only {code}.").format(code=left[0])
        else:
            yield from _learnt(codes, wording, before, left)
        before = left


def _learnt(codes: Codes, wording: Wording, before: Candidates, after: Candidates) -> list[str]:
    absent, present = (
        [x for x in codes.symbols if len(after.holding(x)) == 0 < len(before.holding(x))],
        [x for x in codes.symbols if _all_hold(after, x) and not _all_hold(before, x)],
    )
    facts = [
        (_("Ruled out: {symbols}."), absent),
        (_("Sure to be in the code: {symbols}."), present),
    ]
    told = [fact.format(symbols=wording.symbols(symbols)) for fact, symbols in facts if symbols]
    if (pattern := _pattern(after)) != _pattern(before):
        told.append(_("The code must look like {pattern}.").format(pattern=pattern))
    return told or [_narrowest(codes, wording, before, after)]


def _narrowest(codes: Codes, wording: Wording, before: Candidates, after: Candidates) -> str:
    """The symbol that has the fewest places left, of those that have just lost one."""

    def places(fitting: Candidates, symbol: str) -> list[str]:
        return [str(x + 1) for x in range(codes.length) if fitting.placing(symbol, x)]

    narrowed = [x for x in codes.symbols if places(after, x) != places(before, x)]
    if not narrowed:
        return _("That shows how many times a symbol can appear.")
    symbol = min(narrowed, key=lambda x: len(places(after, x)))
    left = places(after, symbol)
    message = ngettext(
        "{symbol} can only be in place {places}.",
        "{symbol} can only be in places {places}.",
        len(left),
    )
    return message.format(symbol=wording.symbol(symbol), places=join_list(left))


def _all_hold(fitting: Candidates, symbol: str) -> bool:
    return len(fitting.holding(symbol)) == len(fitting)


def _pattern(fitting: Candidates) -> str:
    """Such as 7_2_, with the symbols whose places are certain."""
    return "".join(
        symbol if len(fitting.placing(symbol, place)) == len(fitting) else "_"
        for place, symbol in enumerate(fitting[0])
    )


def _crossed_out(knowledge: Knowledge) -> Grid:
    steps, symbols = deduction.deduce(knowledge), knowledge.codes.symbols
    places = range(knowledge.codes.length)

    def cell(symbol: str, place: int) -> Cell:
        survived = sum(bool(step.left.placing(symbol, place)) for step in steps)
        if survived == len(steps):
            return Cell(share=1, text="✓", move=None)
        return Cell(share=0, text=str(survived + 1), move=None)

    return Grid(
        kind="grid",
        caption=_("The step that crosses each symbol out of each place. ✓ is what is left."),
        columns=list(symbols),
        rows=[_("Place {place}").format(place=place + 1) for place in places],
        cells=[[cell(symbol, place) for symbol in symbols] for place in places],
    )


def _idea(knowledge: Knowledge, best: Code) -> str:
    answers = len(knowledge.candidates.split(best))
    if knowledge.tries == 1:
        return last_chance(knowledge)
    if answers == knowledge.count and knowledge.fits(best):
        idea = _("{best} may be right at once, and if not, its answer shows which code is.")
    elif answers == knowledge.count:
        idea = _("{best} cannot be the code, but each of them gives it a different answer.")
    elif knowledge.fits(best):
        idea = _("{best} may be right at once, and splits them into groups: {sizes}.")
    else:
        idea = _("{best} cannot be the code, but splits them into small groups: {sizes}.")
    sizes = sorted(knowledge.candidates.split(best).values(), reverse=True)
    return idea.format(best=best, sizes=" + ".join(map(str, sizes)))


def _comparison(knowledge: Knowledge, best: Code, other: Code) -> str:
    solved, count = endgame.solve(knowledge), knowledge.count
    least, more = solved.cost(best), solved.cost(other)
    if more.missed:
        message = ngettext(
            "The code is found in time in {better} of {count} case with {best}, "
            "and in only {worse} with {other}.",
            "The code is found in time in {better} of {count} cases with {best}, "
            "and in only {worse} with {other}.",
            count,
        )
        better, worse = (str(count - cost.missed) for cost in (least, more))
    else:
        message = _(
            "The average number of guesses is {better} with {best}, and {worse} with {other}."
        )
        better, worse = (format_number(cost.guesses / count, ".2f") for cost in (least, more))
    return message.format(best=best, other=other, better=better, worse=worse, count=count)


def _answers(knowledge: Knowledge, guesses: list[Code]) -> Bars:
    groups = {
        given: knowledge.candidates & Candidates(knowledge.codes, [given])
        for guess in guesses
        for given in knowledge.candidates.split(guess)
    }
    return Bars(
        kind="bars",
        caption=_("The codes that each answer leaves. 1+2 is one in place and two out of place."),
        bars=[
            {
                "label": labelled(guess, f"{hits}+{near}"),
                "share": len(left) / knowledge.count,
                "text": join_list(left),
            }
            for (guess, hits, near), left in groups.items()
        ],
    )
