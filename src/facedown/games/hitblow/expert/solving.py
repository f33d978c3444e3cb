"""`facedown solve hitblow`: the solver's outcome, as facts and as sentences."""

from math import inf

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.rules import Codes
from facedown.games.hitblow.solver import strategy
from facedown.games.hitblow.solver.workspace import IMPOSSIBLE, NO_LIMIT
from facedown.games.hitblow.tree import worst
from facedown.kit import BadInput, Json
from facedown.kit.expert import Solution, Task, free_memory
from facedown.kit.text import _, format_number, ngettext

# With more codes than this, a proof would take weeks, so the search has a time limit by default.
_MOST_CODES_UNTIMED = 10_000
_DEFAULT_SECONDS = 120
_OTHER_BYTES = 700_000_000  # For all but the table of answers.


def solve(codes: Codes, task: Task) -> Solution:
    count = len(Candidates(codes, ()))
    _check_size(count)
    seconds = inf if task.seconds is None else task.seconds
    if task.seconds is None and count > _MOST_CODES_UNTIMED:
        seconds = _DEFAULT_SECONDS
        message = _("This game is too large to prove, so the search stops as with --seconds {n}.")
        task.say(message.format(n=seconds))

    def report(status: strategy.Status) -> None:
        if status.total == IMPOSSIBLE:
            what = _("Looking for a strategy")
        elif status.proving:
            what = _("Trying every guess against a total of {total}")
        else:
            what = _("Improving on a total of {total}")
        task.progress(what.format(total=status.total), status.done, 1)

    task.progress(_("Preparing the solver"), 0, None)
    tries = NO_LIMIT if task.within is None else min(task.within, NO_LIMIT)
    tree, total, least = strategy.solve(codes, tries, report, seconds)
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


def _check_size(count: int) -> None:
    if count > strategy.MOST_CODES:
        message = ngettext(
            "This game has {count} code, and at most {most} can be solved from nothing. "
            "Shorten the code or use fewer symbols, or try advise.",
            "This game has {count} codes, and at most {most} can be solved from nothing. "
            "Shorten the code or use fewer symbols, or try advise.",
            count,
        )
        raise BadInput(message.format(count=count, most=strategy.MOST_CODES))
    if count > _MOST_CODES_UNTIMED and (need := count**2 + _OTHER_BYTES) > (free := free_memory()):
        message = _("This needs {need} GB of memory, and only {free} GB is free.")
        need_text, free_text = (format_number(size / 1e9, ".1f") for size in (need, free))
        raise BadInput(message.format(need=need_text, free=free_text))


def _no_strategy(tries: int, proven: bool) -> str:
    if not proven:
        return _("The search was stopped before it found a strategy. Give it more seconds.")
    message = ngettext(
        "No strategy finds every secret within {count} guess.",
        "No strategy finds every secret within {count} guesses.",
        tries,
    )
    return message.format(count=tries)
