"""What `facedown solve` says about a game that the general solver has solved."""

import json
import time

from facedown.engine.expert import Solution, Task
from facedown.engine.game import AnyGame
from facedown.i18n import _
from facedown.jsonl import Json
from facedown.solver import cache
from facedown.solver.policy import Policy
from facedown.solver.solving import Solved, solved
from facedown.solver.tree import DEEPEST, MOST_HISTORIES, Forgetting, History
from facedown.text import printable

SOLVE_TAKES = frozenset({"seconds", "export", "keep"})


def solve(game: AnyGame, task: Task) -> Solution:
    start = time.monotonic()
    found = solved(game, task.seconds, task.progress)
    policy, seconds = found.policy, time.monotonic() - start
    if task.keep:
        cache.keep(game, policy)
    elif task.seconds is None:  # What a clock has stopped would not be the same on another day.
        cache.offer(game, policy)

    facts = {
        "value": policy.value,
        "exploitability": policy.exploitability,
        "exact": policy.exact,
        "error": found.error,
        "histories": found.histories,
        "views": [len(table) for table in policy.choices],
        "iterations": found.iterations,
        "seconds": round(seconds, 2),
        "forgets": None if found.forgetting is None else _example(found.forgetting),
    }
    sentences = _exact(found) if policy.exact else _estimate(found)
    if found.forgetting is not None:
        sentences += _forgetting(found.forgetting, policy)
    return Solution(facts, sentences, _strategy(game, policy) if task.export else None)


def _exact(found: Solved) -> list[str]:
    policy = found.policy
    value = _("With best play by both, seat 0 expects {value}, give or take {error}.")
    exploitability = _("Exploitability: {number}, the mean of what the two best responses gain.")
    size = _("Histories: {histories}. Views: {views}. Iterations: {iterations}.")
    views = sum(map(len, policy.choices))
    return [
        value.format(value=_decimal(policy.value), error=_decimal(found.error)),
        exploitability.format(number=_decimal(policy.exploitability or 0)),
        size.format(histories=found.histories, views=views, iterations=found.iterations),
    ]


def _estimate(found: Solved) -> list[str]:
    if found.out_of_time:
        cause = _("Time ran out before the tree was built, so this is an estimate from sampling.")
    else:
        cause = _(
            "The tree is too large, so this is an estimate from sampling. "
            "The limits are {histories} histories and a depth of {depth}."
        ).format(histories=MOST_HISTORIES, depth=DEEPEST)
    value = _(
        "When the learnt strategy plays itself, seat 0 gets about {value}, with a standard error "
        "of {error}. Best play may differ more, and the exploitability is unknown."
    )
    size = _("Sampled games: {games}. Views: {views}.")
    return [
        cause,
        value.format(value=_decimal(found.policy.value, 3), error=_decimal(found.error, 3)),
        size.format(games=found.iterations, views=sum(map(len, found.policy.choices))),
    ]


def _forgetting(example: Forgetting, policy: Policy) -> list[str]:
    problem = _(
        "The view forgets what seat {seat} saw or did. "
        "The seat could tell these two games apart, yet in both its view is now {view}:"
    )
    sentences = [
        problem.format(seat=example.seat, view=printable(example.view)),
        *(f"  {_in_words(history)}" for history in example.histories),
    ]
    if policy.exact:
        meaning = _(
            "The value is for players who remember. The strategy uses the view alone, and its "
            "exploitability is against a player who remembers."
        )
        sentences.append(meaning)
    return [*sentences, _("If what was forgotten matters, keep it in the view.")]


def _in_words(history: History) -> str:
    def mover(seat: int | None) -> str:
        return _("chance") if seat is None else _("seat {seat}").format(seat=seat)

    steps = (f"{mover(seat)}: {printable(text)}" for seat, text in history)
    return " → ".join((_("the start"), *steps))


def _decimal(number: float, places: int = 6) -> str:
    return f"{number:z.{places}f}"


def _example(example: Forgetting) -> Json:
    histories = [
        [{"chance": text} if seat is None else {"seat": seat, "move": text} for seat, text in x]
        for x in example.histories
    ]
    return {"seat": example.seat, "view": json.loads(example.view), "histories": histories}


def _strategy(game: AnyGame, policy: Policy) -> Json:
    rows = [
        {
            "seat": seat,
            "view": json.loads(view),
            "mix": dict(zip(choice.moves, choice.probabilities, strict=True)),
            "values": dict(zip(choice.moves, choice.values, strict=True)),
        }
        for seat, table in enumerate(policy.choices)
        for view, choice in table.items()
    ]
    return {
        "strategy_for": game.name,
        "version": game.version,
        "options": game.options,
        "value": policy.value,
        "exploitability": policy.exploitability,
        "exact": policy.exact,
        "views": rows,
    }
