"""`facedown solve hitblow`: the solver's outcome, as facts and as sentences."""

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.rules import Codes
from facedown.games.hitblow.solver import strategy
from facedown.games.hitblow.solver.strategy import worst
from facedown.games.hitblow.solver.workspace import IMPOSSIBLE, NO_LIMIT
from facedown.kit import BadInput, Json
from facedown.kit.expert import Solution, Task
from facedown.kit.text import _, format_number, ngettext


def solve(codes: Codes, task: Task) -> Solution:
    count = len(Candidates(codes, ()))
    if count > strategy.MOST_CODES:
        message = ngettext(
            "This game has {count} code, and at most {most} can be solved from nothing. "
            "Shorten the code or use fewer symbols, or try advise.",
            "This game has {count} codes, and at most {most} can be solved from nothing. "
            "Shorten the code or use fewer symbols, or try advise.",
            count,
        )
        raise BadInput(message.format(count=count, most=strategy.MOST_CODES))

    def report(status: strategy.Status) -> None:
        if status.total == IMPOSSIBLE:
            what = _("Looking for a strategy")
        elif status.proving:
            what = _("Trying every guess against a total of {total}")
        else:
            what = _("Improving on a total of {total}")
        task.progress(what.format(total=status.total), status.done, status.size)

    task.progress(_("Preparing the solver"), 0, None)
    tries = NO_LIMIT if task.within is None else min(task.within, NO_LIMIT)
    tree, total, least = strategy.solve(codes, tries, report, task.seconds)
    facts: Json = {"total": None, "worst": None, "codes": count, "mean": None}
    facts["proven"] = least >= total
    if least < total:
        facts["lower_bound"] = least
    if tree is None:
        return Solution(facts, [_no_strategy(tries, proven=least >= total)])

    facts |= {"total": total, "worst": worst(tree), "mean": round(total / count, 6)}
    found = ngettext(
        "The strategy totals {total} guess over all the secrets ({codes}): {mean} a game.",
        "The strategy totals {total} guesses over all the secrets ({codes}): {mean} a game.",
        total,
    )
    longest = _("It opens with {guess}, and its longest game takes {worst}.")
    if least < total:
        verdict = _("The search was stopped. No strategy totals less than {lower_bound}.")
    elif task.within is None:
        verdict = _("It is proven that no strategy totals less.")
    else:
        verdict = _("It is proven that no strategy with a worst case of {within} totals less.")
    mean = format_number(facts["mean"], ".3f")
    words = facts | {"guess": tree["guess"], "within": task.within, "mean": mean}
    sentences = [sentence.format(**words) for sentence in (found, longest, verdict)]
    return Solution(facts, sentences, dict(tree) if task.export else None)


def _no_strategy(tries: int, proven: bool) -> str:
    if not proven:
        return _("The search was stopped before it found a strategy. Give it more seconds.")
    message = ngettext(
        "No strategy finds every secret within {count} guess.",
        "No strategy finds every secret within {count} guesses.",
        tries,
    )
    return message.format(count=tries)
